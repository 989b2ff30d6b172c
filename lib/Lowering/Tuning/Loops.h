//===- Loops.h - Facts about loops that steps share -------------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_TUNING_LOOPS_H
#define CLANG_F16_LOWERING_TUNING_LOOPS_H

#include "Tuning.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace f16::lowering {

/// Whether any instruction of \p L satisfies \p Matches.
bool anyIn(const llvm::Loop &L,
           llvm::function_ref<bool(llvm::Instruction &)> Matches);

/// Whether \p I computes with a 16-bit value, and does not just move it.
bool is16BitWork(llvm::Instruction &I);

/// Whether a pragma on \p L allows its sums to be reordered.
bool pragmaAllowsReordering(const llvm::Loop &L);

/// Whether neither a pragma nor the command line keeps \p L scalar.
bool mayVectorise(const llvm::Loop &L, const Context &C);

/// Keeps the vectoriser and the unroller away from \p L.
void leaveAsItIs(llvm::Loop &L);
/// The same, as metadata for the latch of a new loop.
llvm::MDNode *finishedLoopID(llvm::LLVMContext &Context);

/// The constant step of \p V from one iteration of \p L to the next: in bytes,
/// for an address.
std::optional<int64_t> stepOf(llvm::Value *V, const llvm::Loop &L,
                              llvm::ScalarEvolution &Evolution);

/// Whether the load or store \p Access goes to the next element in each
/// iteration of \p L.
bool isContiguous(llvm::Instruction &Access, const llvm::Loop &L,
                  llvm::ScalarEvolution &Evolution);

/// Whether each access in \p L does that, or is to a fixed place.
bool isContiguous(const llvm::Loop &L, llvm::ScalarEvolution &Evolution);

/// The instructions of \p L that depend on \p Phi, which comes first.
llvm::SmallVector<llvm::Instruction *> dependentsOf(llvm::PHINode &Phi,
                                                    const llvm::Loop &L);

/// The innermost loops of \p F that do 16-bit work and may be vectorised. Each
/// is given a preheader and dedicated exits, and put in LCSSA form.
llvm::SmallVector<llvm::Loop *> candidateLoops(llvm::Function &F, Context &C);

} // namespace f16::lowering

#endif
