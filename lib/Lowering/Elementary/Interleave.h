//===- Interleave.h - Two vectors a turn in loops with exp ------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_ELEMENTARY_INTERLEAVE_H
#define CLANG_F16_LOWERING_ELEMENTARY_INTERLEAVE_H

#include "llvm/IR/PassManager.h"

namespace f16 {

/// Asks the vectoriser to interleave the loops that have a 16-bit elementary
/// function, and so runs before those are lowered. On its own it interleaves
/// only short loops, but such a function is one chain of steps, too long for a
/// processor to see past it to the next turn's.
struct InterleaveElementaryPass
    : llvm::PassInfoMixin<InterleaveElementaryPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &Analyses);
};

} // namespace f16

#endif
