//===- LoopHints.cpp - Telling the loop passes what we know ---------------===//
//
// Until it is lowered, a 16-bit operation looks like one instruction. These
// steps come before that, and change only metadata and attributes.
//
//===----------------------------------------------------------------------===//

#include "Extremes.h"
#include "Outline.h"
#include "clang-f16/Numerics/Elementary.h"
#include "clang-f16/Numerics/SanitizerChecks.h"
#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// The floats in the narrowest vector.
constexpr unsigned FewestLanes = 4;
/// With two vectors an iteration, a shorter loop spends its time in the
/// remainder.
constexpr unsigned LongLoop = 128;
/// Says that the loop's ban on unrolling is ours.
constexpr const char *KeptRolled = "f16.kept_rolled";

bool isScalarElementary(Instruction &I) {
  return I.getType()->is16bitFPTy() && isElementary(calledFunction(I));
}

/// By a pragma, or by -fno-unroll-loops.
bool userHasChosen(const Loop &L) {
  return hasUnrollTransformation(&L) != TM_Unspecified ||
         getOptionalIntLoopAttribute(&L, "llvm.loop.interleave.count") ||
         getOptionalIntLoopAttribute(&L, "llvm.loop.vectorize.width");
}

/// Whether the vectoriser will take \p I as it stands, and nothing is gained by
/// unrolling it first.
bool suitsVectoriser(Instruction &I, const Loop &L,
                     ScalarEvolution &Evolution) {
  if (I.getType()->isVectorTy() || I.isVolatile() || I.isAtomic())
    return false;
  if (auto *Call = dyn_cast<CallBase>(&I))
    return isTriviallyVectorizable(Call->getIntrinsicID()) || isGuard(I) ||
           isa<NoAliasScopeDeclInst>(Call) || isSanitizerCheck(I);
  Value *Address = getLoadStorePointerOperand(&I);
  if (!Address)
    return true;
  // Unrolled, a local array becomes registers, a table constants, and sums that
  // an outer loop keeps in memory are promoted.
  const Value *Object = getUnderlyingObject(Address);
  if (const auto *Table = dyn_cast<GlobalVariable>(Object);
      isa<AllocaInst>(Object) || (Table && Table->isConstant()))
    return false;
  if (L.isLoopInvariant(Address))
    return isa<LoadInst>(I);
  if (!isContiguous(I, L, Evolution))
    return false;
  const SCEV *Walk = Evolution.getSCEV(Address);
  const SCEV *Start = cast<SCEVAddRecExpr>(Walk)->getStart();
  // A window that slides, as a filter's does, is vectorised along the outer
  // loop.
  if (const auto *Slide = dyn_cast<SCEVAddRecExpr>(Start);
      Slide &&
      Slide->getStepRecurrence(Evolution) == Evolution.getElementSize(&I))
    return false;
  const bool IsUpdate = isa<StoreInst>(I) && anyIn(L, [&](Instruction &Other) {
                          return isa<LoadInst>(Other) &&
                                 Evolution.getSCEV(Other.getOperand(0)) == Walk;
                        });
  const Loop *Outer = L.getParentLoop();
  return !IsUpdate || (Outer && !Evolution.isLoopInvariant(Start, Outer));
}

/// Whether each value that \p L carries can be carried in a vector.
bool carriesOnlyReductions(Loop &L, ScalarEvolution &Evolution,
                           const Target &T) {
  SmallVector<Extreme, 2> Extremes = findExtremes(L, Evolution, T);
  const bool IsPure = !anyIn(L, IsaPred<StoreInst>);
  return all_of(L.getHeader()->phis(), [&](PHINode &Phi) {
    if (stepOf(&Phi, L, Evolution) || any_of(Extremes, [&](const Extreme &E) {
          return IsPure && is_contained(E.Carried, &Phi);
        }))
      return true;
    RecurrenceDescriptor Sum;
    return RecurrenceDescriptor::isReductionPHI(&Phi, &L, Sum) &&
           !Sum.hasExactFPMath();
  });
}

} // namespace

// Unrolled, a block of elements is left to the SLP vectoriser, which needs to
// know that nothing overlaps and does not look as deep as an expansion. Or
// worse, the loop around it is vectorised, across blocks.
void keepRolled(Loop &L, LoopStandardAnalysisResults &Results, Context &C) {
  const unsigned Iterations = Results.SE.getSmallConstantTripCount(&L);
  if (!L.isInnermost() || Iterations < FewestLanes || Iterations >= LongLoop ||
      !anyIn(L.isOutermost() ? L : *L.getParentLoop(), is16BitWork) ||
      !mayVectorise(L, C) || userHasChosen(L) ||
      Results.TTI.hasBranchDivergence() ||
      Results.TTI.getRegisterBitWidth(
          TargetTransformInfo::RGK_FixedWidthVector) < 32 * FewestLanes)
    return;
  // A loop that reads nothing fills a table, which unrolling makes constant.
  if (!anyIn(L, IsaPred<LoadInst>))
    return;
  if (anyIn(L, isScalarElementary))
    return L.setLoopAlreadyUnrolled();

  Function &F = *L.getHeader()->getParent();
  const Target &T = C.target(F);
  if (Iterations % 8 != 0 || L.getNumBlocks() != 1 || F.hasOptSize() ||
      !(T.is(Family::X86) || T.is(Family::AArch64)) ||
      anyIn(
          L,
          [&](Instruction &I) { return !suitsVectoriser(I, L, Results.SE); }) ||
      !carriesOnlyReductions(L, Results.SE, T))
    return;
  L.setLoopAlreadyUnrolled();
  addStringMetadataToLoop(&L, KeptRolled, 1);
}

bool hintLoops(Function &F, Context &C) {
  const bool IsX86 = C.target(F).is(Family::X86);
  for (Loop *L : C.Analyses->getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (findStringMetadataForLoop(L, KeptRolled))
      L->setLoopID(makePostTransformationMetadata(
          F.getContext(), L->getLoopID(), {"llvm.loop.unroll.", KeptRolled},
          {}));

    // The vectoriser interleaves only small loops. But a function is one chain
    // of steps, too long for a processor to see past it to the next
    // iteration's. A second function may be a second chain, and needs the
    // registers.
    SmallVector<Instruction *> Calls;
    for (BasicBlock *Block : L->blocks())
      for (Instruction &I : *Block)
        if (L->isInnermost() && isScalarElementary(I))
          Calls.push_back(&I);
    if (!IsX86 || Calls.size() != 1 || F.hasOptSize() || !mayVectorise(*L, C) ||
        userHasChosen(*L) ||
        isCommonFunction(*classify(*Calls[0]), mostCopiesInLoops(C), C))
      continue;
    unsigned Most = C.Analyses->getResult<ScalarEvolutionAnalysis>(F)
                        .getSmallConstantMaxTripCount(L);
    if (Most == 0 || Most >= LongLoop)
      addStringMetadataToLoop(L, "llvm.loop.interleave.count", 2);
  }
  return false;
}

// Before Ice Lake, 512-bit vectors slow the clock by more than they gain.
bool preferWideVectors(Function &F, Context &C) {
  if (!C.target(F).has("avx512vbmi2") || F.hasOptSize() ||
      F.hasFnAttribute("prefer-vector-width") ||
      none_of(C.Analyses->getResult<LoopAnalysis>(F),
              [](Loop *L) { return anyIn(*L, isScalarElementary); }))
    return false;
  F.addFnAttr("prefer-vector-width", "512");
  return true;
}

} // namespace f16::lowering
