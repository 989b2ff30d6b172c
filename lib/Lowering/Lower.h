//===- Lower.h - Lowering the operations of a function ----------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_LOWER_H
#define CLANG_F16_LOWERING_LOWER_H

#include "Context.h"

namespace f16::lowering {

/// The operations in \p F that \p T is not trusted with, each after those that
/// give it its operands.
llvm::SmallVector<Operation> findUntrusted(llvm::Function &F, const Target &T);

/// Replaces \p Work, which is in that order and all in one function.
void lower(llvm::ArrayRef<Operation> Work, const Target &T);

/// Replaces every operation in \p F that its target is not trusted with.
bool expandOperations(llvm::Function &F, Context &C);

/// Removes what the other steps have left unused in \p M: conversions, and the
/// declarations of intrinsics, whose types SPIR-V would declare.
bool removeLeftovers(llvm::Module &M, Context &C);

/// Removes the conversions between types that lowering has left unused.
/// Returns whether there were any.
bool removeDeadCasts(llvm::Function &F);

} // namespace f16::lowering

#endif
