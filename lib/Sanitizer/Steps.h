//===- Steps.h - The sanitizer's steps, in order ----------------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_STEPS_H
#define CLANG_F16_SANITIZER_STEPS_H

#include "Checks.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace f16::sanitizer {

/// Puts a check after each operation, with the operation's own place for its
/// context.
void insertChecks(llvm::Function &F, Tables &All);

/// Gives an argument for the context to each function with checks, here or in
/// its callees, that must know more of its caller: the user's line in library
/// code, and the kernel on a GPU.
void passContexts(llvm::Module &M, Tables &All);

/// Has the checks of \p F take bits, and lets the vectoriser take their loops.
void prepareLoops(llvm::Function &F, Tables &All,
                  llvm::FunctionAnalysisManager &Analyses);

/// A part of that: keeps checks from changing a sum that may be reordered. \p L
/// is in simplified form, and ends at its latch.
void separateFreeSums(llvm::Loop &L, Tables &All,
                      llvm::FunctionAnalysisManager &Analyses);

/// Replaces every check by code, and links in the runtime if that calls it.
void expandChecks(llvm::Module &M, Tables &All);

} // namespace f16::sanitizer

#endif
