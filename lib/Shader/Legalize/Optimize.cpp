//===- Optimize.cpp - The passes of LLVM's that keep a shader legal -------===//

#include "../Passes.h"
#include "Steps.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace f16::shader {

void promoteLocals(Function &F) {
  std::optional<DominatorTree> Dominators;
  // A local that holds another's address hides that one until it is promoted.
  while (true) {
    SmallVector<AllocaInst *> Locals;
    for (Instruction &I : F.front())
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        if (isAllocaPromotable(Local) &&
            !Local->getAllocatedType()->isAggregateType())
          Locals.push_back(Local);
    if (Locals.empty())
      return;
    PromoteMemToReg(Locals, Dominators ? *Dominators : Dominators.emplace(F));
  }
}

void scalarize(Context &C, Function &F) {
  runPasses(F, C.Analyses, ScalarizerPass());
}

void simplify(Context &C, Function &F) {
  constexpr unsigned MaxRounds = 8;
  foldInstructions(F);
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    if (F.size() > 1)
      runPasses(F, C.Analyses, SimplifyCFGPass());
    if (!foldInstructions(F))
      break;
  }
}

/// How many times to repeat the body of \p L; 0 to keep the loop.
static unsigned chooseCount(const Loop &L, ScalarEvolution &Evolution,
                            bool AlsoSmall, uint64_t &Budget) {
  constexpr unsigned MaxForcedCount = 1025, MaxSmallSize = 150;
  bool Forced = hasUnrollTransformation(&L) == TM_ForcedByUser;
  if (!Forced && (!AlsoSmall || !L.isInnermost() ||
                  hasUnrollTransformation(&L) == TM_SuppressedByUser))
    return 0;
  unsigned Count = Forced ? Evolution.getSmallConstantMaxTripCount(&L)
                          : Evolution.getSmallConstantTripCount(&L);
  uint64_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    Size += Block->size();
  // The count includes the last test of the condition, which runs no body.
  if (!Count || Size * Count > Budget ||
      (Forced ? Count > MaxForcedCount : Size * (Count - 1) > MaxSmallSize))
    return 0;
  Budget -= Size * Count;
  return Count;
}

static bool hasLoops(Function &F) {
  if (F.size() < 2)
    return false;
  return !LoopInfo(DominatorTree(F)).empty();
}

bool unrollLoops(Context &C, Function &F, bool AlsoSmall) {
  if (!hasLoops(F))
    return false;
  runPasses(F, C.Analyses, LoopSimplifyPass(), LCSSAPass());
  FunctionAnalysisManager &AM = C.Analyses;
  LoopInfo &Loops = AM.getResult<LoopAnalysis>(F);
  ScalarEvolution &Evolution = AM.getResult<ScalarEvolutionAnalysis>(F);
  uint64_t Budget =
      MaxInstructions - std::min(F.getInstructionCount(), MaxInstructions);
  bool Changed = false;
  SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (Loop *L : reverse(OuterFirst)) {
    UnrollLoopOptions Options{};
    Options.Count = chooseCount(*L, Evolution, AlsoSmall, Budget);
    if (Options.Count)
      Changed |=
          UnrollLoop(L, Options, &Loops, &Evolution,
                     &AM.getResult<DominatorTreeAnalysis>(F),
                     &AM.getResult<AssumptionAnalysis>(F),
                     &AM.getResult<TargetIRAnalysis>(F),
                     &AM.getResult<OptimizationRemarkEmitterAnalysis>(F),
                     /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
  }
  AM.clear();
  return Changed;
}

void optimize(Context &C, Function &F) {
  auto CleanUp = [&] {
    simplify(C, F);
    runPasses(F, C.Analyses, EarlyCSEPass(/*UseMemorySSA=*/true));
  };
  CleanUp();
  while (unrollLoops(C, F, /*AlsoSmall=*/C.Opts.OptLevel > 0)) {
    simplify(C, F);
    splitLocalVariables(C, F);
    CleanUp();
  }
  hoistConstantArrays(F);
  runPasses(F, C.Analyses, ADCEPass());
  CleanUp();
}

} // namespace f16::shader
