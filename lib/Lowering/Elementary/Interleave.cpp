//===- Interleave.cpp - Two vectors a turn in loops with exp --------------===//

#include "Interleave.h"
#include "Elementary.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16 {
namespace {

/// A shorter loop would spend its time in the remainder.
constexpr unsigned FewestTurns = 128;

bool isScalarElementary(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && I.getType()->is16bitFPTy() &&
         isElementary(Call->getIntrinsicID());
}

/// A second function may be a second chain already, and needs the registers.
bool hasOneChain(const Loop &L) {
  size_t Count = 0;
  for (const BasicBlock *Block : L.blocks())
    Count += count_if(*Block, isScalarElementary);
  return Count == 1;
}

/// By a pragma, or by -fno-unroll-loops.
bool userHasChosen(const Loop &L) {
  return hasVectorizeTransformation(&L) != TM_Unspecified ||
         hasUnrollTransformation(&L) != TM_Unspecified ||
         getOptionalIntLoopAttribute(&L, "llvm.loop.interleave.count") ||
         getOptionalIntLoopAttribute(&L, "llvm.loop.vectorize.width");
}

} // namespace

PreservedAnalyses
InterleaveElementaryPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  // The gain was measured on x86 alone.
  if (!F.getParent()->getTargetTriple().isX86_64() || F.hasOptSize() ||
      none_of(instructions(F), isScalarElementary))
    return PreservedAnalyses::all();

  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (!L->isInnermost() || !hasOneChain(*L) || userHasChosen(*L))
      continue;
    unsigned MostTurns = Evolution.getSmallConstantMaxTripCount(L);
    if (MostTurns == 0 || MostTurns >= FewestTurns)
      addStringMetadataToLoop(L, "llvm.loop.interleave.count", 2);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

} // namespace f16
