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
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/IR/IRBuilder.h"

namespace f16::lowering {

/// Keeps a short loop of fixed length from being unrolled before the vectoriser
/// has seen it. It runs among LLVM's loop passes, not as a step.
void keepRolled(llvm::Loop &L, llvm::LoopStandardAnalysisResults &Results,
                Context &C);
/// Lifts that ban, and asks for two vectors an iteration of a function.
bool hintLoops(llvm::Function &F, Context &C);
/// Uses 512-bit vectors in a function whose loops call elementary functions.
bool preferWideVectors(llvm::Function &F, Context &C);

/// On plain x86-64, gives a function with 16-bit loops a second version.
bool retargetForDispatch(llvm::Function &F, Context &C);
bool splitVersions(llvm::Module &M, Context &C);
/// Whether \p F is the version for processors without AVX2.
bool isBaseline(const llvm::Function &F);
/// Whether the optimised body of \p F will serve for that version too.
bool willBeBaselineToo(const llvm::Function &F);

/// Finds minima, maxima and their indices on the bits, in loops that only read.
bool vectoriseExtremes(llvm::Function &F, Context &C);
/// Lets the vectoriser find minima and maxima in the other loops.
bool keyExtremes(llvm::Function &F, Context &C);
/// Skips ahead in a loop that stops at a NaN or an infinity.
bool vectoriseSearches(llvm::Function &F, Context &C);

/// Carries in float each 16-bit sum that may be reordered.
bool carrySumsInFloat(llvm::Function &F, Context &C);

/// Replaces the calls in loops of an elementary function by placeholders, which
/// are expanded once the width is known. If the module often calls the
/// function, they become calls of one copy for each width.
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

/// Takes vectors of pairs, such as complex numbers, apart and puts them
/// together in float, where AVX2 needs fewer shuffles.
bool convertPairs(llvm::Module &M, Context &C);

/// Has a float shadow each half that a scalar loop carries, for F16C.
bool shadowRecurrences(llvm::Function &F, Context &C);
/// Replaces each widening of a phi's bits by a phi of floats, whose incoming
/// values come from \p Widen.
bool shadowPhis(
    llvm::ArrayRef<std::pair<llvm::Instruction *, llvm::PHINode *>> Widenings,
    llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &, llvm::Value *)>
        Widen);

/// Keeps a scalar bfloat in a vector register while AArch64 widens it.
bool restoreWidenings(llvm::Module &M, Context &C);

/// Joins scattered elements four at a time in integer registers, which is
/// quicker than inserting each into a vector.
bool packGathers(llvm::Module &M, Context &C);

/// Loads a scalar half for F16C without waiting for an unrelated register.
bool untieScalarLoads(llvm::Function &F, Context &C);

/// Before a loop is unrolled. Gives a bare `#pragma unroll` a count where LLVM
/// would unroll much more than nvcc.
void unrollAsNvcc(llvm::Loop &L, llvm::ScalarEvolution &Evolution);

} // namespace f16::lowering

#endif
