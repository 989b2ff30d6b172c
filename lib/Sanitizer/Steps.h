//===- Steps.h - The sanitizer's steps, in order ----------------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_STEPS_H
#define CLANG_F16_SANITIZER_STEPS_H

#include "Checks.h"

namespace f16::sanitizer {

/// Puts a check after each operation, with the operation's own place for its
/// context.
void insertChecks(llvm::Function &F, Tables &All);

/// Gives an argument for the context to each function with checks, here or in
/// its callees, that must know more of its caller: the user's line in library
/// code, and the kernel on a GPU.
void passContexts(llvm::Module &M, Tables &All);

/// Lets the vectoriser take the loops of \p F that have checks.
void prepareLoops(llvm::Function &F, Tables &All,
                  llvm::FunctionAnalysisManager &Analyses);

/// Replaces every check by code, and links in the runtime if that calls it.
void expandChecks(llvm::Module &M, Tables &All);

} // namespace f16::sanitizer

#endif
