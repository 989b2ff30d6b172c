#include "clang-f16/Tooling/Commands.h"

int f16::checkMain(llvm::ArrayRef<const char *>) { return 2; }
int f16::lspMain(llvm::ArrayRef<const char *>) { return 2; }
