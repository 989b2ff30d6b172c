//===- dxc.cpp - The clang-f16-dxc program --------------------------------===//
//
// Loading Clang's and LLVM's shared libraries takes longer than compiling most
// shaders, so this program has its own copy of the parts that they need.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Driver/Driver.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/FrontendTool/Utils.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/InitLLVM.h"
#include <malloc.h>

// Only the jobs that this program hands on would call these two. The first
// would bring in the static analyser and Z3, and Polly is packaged apart.
std::unique_ptr<clang::FrontendAction>
clang::CreateFrontendAction(CompilerInstance &) {
  llvm::reportFatalInternalError("clang-f16-dxc lacks Clang's own actions");
}

llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  llvm::reportFatalInternalError("clang-f16-dxc lacks Clang's own pipeline");
}

int main(int Argc, const char **Argv) {
  // Room for a whole compilation: growing the heap in small steps is slow.
  mallopt(M_TOP_PAD, 16 << 20);
  llvm::InitLLVM Init(Argc, Argv);
  f16::initializeProcess();
  return f16::shadersOnlyMain(llvm::ArrayRef(Argv, Argc));
}
