#include "clang-f16/Driver/Driver.h"

int f16::dxcMain(llvm::ArrayRef<const char *>) { return 1; }
