//===- Tuning.h - Steps that change only the speed --------------*- C++ -*-===//
//
// None of them changes a bit that the program may count on. Each returns
// whether it changed anything. One that hides work in placeholders has a twin,
// which must follow before the module is emitted.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_TUNING_TUNING_H
#define CLANG_F16_LOWERING_TUNING_TUNING_H

#include "../Context.h"

namespace f16::lowering {

/// Keeps a short loop of elementary functions for the vectoriser, and asks for
/// two vectors an iteration in a long one.
void registerLoopHints(llvm::PassBuilder &Builder);

/// Replaces the calls in loops of an elementary function that the module often
/// calls by placeholders, and later by calls of one copy for each width.
bool hideFunctions(llvm::Function &F, Context &C);
bool restoreFunctions(llvm::Module &M, Context &C);

/// Lets the vectoriser widen the terms of a sum that must stay in order.
bool hideOrderedSums(llvm::Function &F, Context &C);
bool restoreOrderedSums(llvm::Module &M, Context &C);

/// Lowers the operations in loops, so that the vectoriser sees what they cost.
bool expandInLoops(llvm::Function &F, Context &C);
/// Expands the conversions that it has left as placeholders.
bool expandLateConversions(llvm::Module &M, Context &C);

/// Divides the blocks that have very many operations, in a way that only a back
/// end should see.
bool splitLongBlocks(llvm::Function &F, Context &C);

/// In a module with very many operations, has those outside loops call one copy
/// of each long expansion.
bool shareExpansions(llvm::Module &M, Context &C);

/// Loads a scalar half for F16C without waiting for an unrelated register.
bool untieScalarLoads(llvm::Function &F, Context &C);

} // namespace f16::lowering

#endif
