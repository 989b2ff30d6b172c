//===- main.cpp - The clang-f16 program -----------------------------------===//

#include "clang-f16/Driver/Driver.h"
#include "clang-f16/Tooling/Commands.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/InitLLVM.h"

int main(int Argc, const char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  f16::initializeProcess();
  f16::initializeTargets();

  llvm::ArrayRef<const char *> Args(Argv, Argc);
  llvm::StringRef Command = Argc > 1 ? Args[1] : "";
  if (Command == "check")
    return f16::checkMain(Args.drop_front(2));
  if (Command == "lsp")
    return f16::lspMain(Args.drop_front(2));
  return f16::driverMain(Args);
}
