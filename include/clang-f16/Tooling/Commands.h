//===- Commands.h - The check and lsp subcommands ---------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_COMMANDS_H
#define CLANG_F16_TOOLING_COMMANDS_H

#include "llvm/ADT/ArrayRef.h"

namespace f16 {

/// Each takes the arguments after its own name and returns the exit status.
int checkMain(llvm::ArrayRef<const char *> Args);
int lspMain(llvm::ArrayRef<const char *> Args);

} // namespace f16

#endif
