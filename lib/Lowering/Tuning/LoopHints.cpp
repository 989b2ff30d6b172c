//===- LoopHints.cpp - Telling the loop passes what exp costs -------------===//

#include "Tuning.h"
#include "clang-f16/Numerics/Elementary.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// The floats in the narrowest vector.
constexpr unsigned FewestLanes = 4;
/// With two vectors an iteration, a shorter loop spends its time in the
/// remainder.
constexpr unsigned LongLoop = 128;

bool isScalarElementary(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && I.getType()->is16bitFPTy() &&
         isElementary(Call->getIntrinsicID());
}

size_t countIn(const Loop &L, function_ref<bool(const Instruction &)> Matches) {
  size_t Count = 0;
  for (const BasicBlock *Block : L.blocks())
    Count += count_if(*Block, Matches);
  return Count;
}

/// By a pragma, or by -fno-unroll-loops.
bool userHasChosen(const Loop &L) {
  return hasVectorizeTransformation(&L) != TM_Unspecified ||
         hasUnrollTransformation(&L) != TM_Unspecified ||
         getOptionalIntLoopAttribute(&L, "llvm.loop.interleave.count") ||
         getOptionalIntLoopAttribute(&L, "llvm.loop.vectorize.width");
}

/// Keeps a short loop whole for the vectoriser. Unrolled, it would stay scalar:
/// the functions are deeper than the SLP vectoriser looks.
struct KeepRolledPass : PassInfoMixin<KeepRolledPass> {
  PreservedAnalyses run(Loop &L, LoopAnalysisManager &,
                        LoopStandardAnalysisResults &Results, LPMUpdater &) {
    if (!L.isInnermost() || !countIn(L, isScalarElementary) || userHasChosen(L))
      return PreservedAnalyses::all();
    const TargetTransformInfo &TTI = Results.TTI;
    bool HasVectors =
        !TTI.hasBranchDivergence() &&
        TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector) >=
            32 * FewestLanes;
    unsigned Iterations = Results.SE.getSmallConstantTripCount(&L);
    // A loop that reads nothing fills a table, which unrolling makes constant.
    if (HasVectors && Iterations >= FewestLanes && Iterations < LongLoop &&
        countIn(L, IsaPred<LoadInst>))
      L.setLoopAlreadyUnrolled();
    return PreservedAnalyses::all();
  }
};

/// Asks for two vectors an iteration. The vectoriser gives them only to small
/// loops, but a function is one chain of steps, too long for a processor to see
/// past it to the next iteration's.
struct InterleavePass : PassInfoMixin<InterleavePass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    // The gain was measured on x86 alone.
    if (!F.getParent()->getTargetTriple().isX86_64() || F.hasOptSize() ||
        none_of(instructions(F), isScalarElementary))
      return PreservedAnalyses::all();

    auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
      // A second function may be a second chain, and needs the registers.
      if (!L->isInnermost() || countIn(*L, isScalarElementary) != 1 ||
          userHasChosen(*L))
        continue;
      unsigned MostIterations = Evolution.getSmallConstantMaxTripCount(L);
      if (MostIterations == 0 || MostIterations >= LongLoop)
        addStringMetadataToLoop(L, "llvm.loop.interleave.count", 2);
    }
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  }
};

} // namespace

void registerLoopHints(PassBuilder &Builder) {
  Builder.registerLateLoopOptimizationsEPCallback(
      [](LoopPassManager &Passes, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() > 1)
          Passes.addPass(KeepRolledPass());
      });
  Builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level == OptimizationLevel::O3)
          Passes.addPass(InterleavePass());
      });
}

} // namespace f16::lowering
