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
#include "llvm/Support/Alignment.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/InitLLVM.h"
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

// Only the jobs that this program hands on would call these two. The first
// would bring in the static analyser and Z3, and Polly is packaged apart.
std::unique_ptr<clang::FrontendAction>
clang::CreateFrontendAction(CompilerInstance &) {
  llvm::reportFatalInternalError("clang-f16-dxc lacks Clang's own actions");
}

llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  llvm::reportFatalInternalError("clang-f16-dxc lacks Clang's own pipeline");
}

/// Makes room for a whole compilation, in huge pages: faulting in small ones
/// takes a twentieth of a typical shader's time. A refusal costs only that.
static void prepareHeap() {
  constexpr int Room = 16 << 20, HugePage = 2 << 20;
  // MADV_COLLAPSE, which older headers lack.
  constexpr int Collapse = 25;
  mallopt(M_TOP_PAD, Room);
  mallopt(M_MMAP_THRESHOLD, Room);
  sbrk(llvm::offsetToAlignedAddr(sbrk(0), llvm::Align(HugePage)));
  auto *Start = static_cast<char *>(sbrk(0));
  void *volatile Growth = malloc(HugePage);
  madvise(Start, static_cast<char *>(sbrk(0)) - Start, MADV_HUGEPAGE);
  // Growing the heap has already touched its first page.
  madvise(Start, HugePage, Collapse);
  free(Growth);
}

int main(int Argc, const char **Argv) {
  prepareHeap();
  llvm::InitLLVM Init(Argc, Argv);
  f16::initializeProcess();
  return f16::shadersOnlyMain(llvm::ArrayRef(Argv, Argc));
}
