//===- LateConversions.cpp - Conversions expanded after vectorising -------===//

#include "LateConversions.h"
#include "Expand/Emitter.h"
#include "Placeholders.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

void describeConversion(Function &F) {
  F.setDoesNotAccessMemory();
  F.setSpeculatable();
}

constexpr Placeholders Conversions = {"f16.convert.", describeConversion};

bool isWidening(const Value *V) {
  return Conversions.has(*V) &&
         Conversions.roleOf(cast<CallInst>(*V)) == "widen";
}

void expandWidening(CallInst &Call, const Target &T) {
  IRBuilder<> B(&Call);
  Emitter E(B, T, Half, {});
  Value *Bits = Call.getArgOperand(0);
  // A result that is only computed with need not leave float.
  bool Returns = Conversions.has(*Bits) && all_of(Bits->users(), isWidening);
  Call.replaceAllUsesWith(
      Returns ? E.roundInFloat(cast<CallInst>(Bits)->getArgOperand(0))
              : E.widen({B, Bits}));
}

void expandNarrowing(CallInst &Call, const Target &T) {
  IRBuilder<> B(&Call);
  FastMathFlags Flags;
  Flags.setNoNaNs(Conversions.roleOf(Call) == "narrow_number");
  Call.replaceAllUsesWith(
      Emitter(B, T, Half, Flags).narrow(Call.getArgOperand(0)));
}

void expandAll(ArrayRef<CallInst *> Calls, const Target &T) {
  SmallVector<CallInst *> Narrowings;
  for (CallInst *Call : Calls) {
    if (!isWidening(Call)) {
      Narrowings.push_back(Call);
      continue;
    }
    expandWidening(*Call, T);
    Call->eraseFromParent();
  }
  for (CallInst *Call : Narrowings) {
    if (!Call->use_empty())
      expandNarrowing(*Call, T);
    Call->eraseFromParent();
  }
}

/// Whether each access in \p L is to a fixed place, or to the next element.
bool isContiguous(const Loop &L, ScalarEvolution &Evolution) {
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      if (!Pointer || L.isLoopInvariant(Pointer))
        continue;
      const auto *Walk = dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Pointer));
      if (!Walk ||
          Walk->getStepRecurrence(Evolution) != Evolution.getElementSize(&I))
        return false;
    }
  return true;
}

// The vectoriser takes a call to cost the same at any width, and so picks the
// widest. That is right unless it must then gather lanes one by one.
SmallVector<unsigned, 4> chooseWidths(const Loop &L, const Target &T,
                                      ScalarEvolution &Evolution) {
  unsigned Floats = T.has("avx") ? 8 : 4;
  SmallVector<unsigned, 4> Widths = {Floats / 2, Floats};
  if (isContiguous(L, Evolution))
    Widths.push_back(2 * Floats);
  if (int Asked = getIntLoopAttribute(&L, "llvm.loop.vectorize.width", 0);
      Asked > 1 && !is_contained(Widths, unsigned(Asked)))
    Widths.push_back(Asked);
  return Widths;
}

} // namespace

void offerVectorConversions(const LoopInfo &Loops, const Target &T,
                            ScalarEvolution &Evolution) {
  for (Loop *L : Loops.getLoopsInPreorder()) {
    SmallVector<CallInst *> Calls;
    for (BasicBlock *Block : L->blocks())
      for (Instruction &I : *Block)
        if (Conversions.has(I) && Loops.getLoopFor(Block) == L)
          Calls.push_back(cast<CallInst>(&I));
    if (Calls.empty())
      continue;
    SmallVector<unsigned, 4> Widths = chooseWidths(*L, T, Evolution);
    for (CallInst *Call : Calls)
      Conversions.offerWidths(*Call, Widths);
    // The unroller would take the loop for a small one.
    if (hasUnrollTransformation(L) == TM_Unspecified)
      L->setLoopAlreadyUnrolled();
  }
}

Value *widenLater(IRBuilderBase &B, Value *Bits) {
  return Conversions.call(B, "widen", B.getFloatTy(), Bits);
}

Value *narrowLater(IRBuilderBase &B, Value *Float, FastMathFlags Flags) {
  return Conversions.call(B, Flags.noNaNs() ? "narrow_number" : "narrow",
                          B.getInt16Ty(), Float);
}

bool expandLateConversions(Module &M, Targets &Known) {
  auto Expand = [&](Function &F, ArrayRef<CallInst *> Calls) {
    expandAll(Calls, Known.of(F));
  };
  return Conversions.replaceAll(M, Expand);
}

} // namespace f16::lowering
