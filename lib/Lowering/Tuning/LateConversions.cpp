//===- LateConversions.cpp - Conversions expanded after vectorising -------===//

#include "LateConversions.h"
#include "Placeholders.h"
#include "Tuning.h"
#include "clang-f16/Numerics/Emitter.h"

using namespace llvm;

namespace f16::lowering {
namespace {

constexpr Placeholders Conversions = {"f16.convert.", describeArithmetic};

bool isWidening(const Value *V) {
  return Conversions.has(*V) &&
         Conversions.roleOf(cast<CallInst>(*V)) == "widen";
}

void expandWidening(CallInst &Call, const Target &T) {
  IRBuilder<> B(&Call);
  numerics::Emitter E(B, T.machine(Half), Half, {});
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
  Call.replaceAllUsesWith(numerics::Emitter(B, T.machine(Half), Half, Flags)
                              .narrow(Call.getArgOperand(0)));
}

bool shadowCarriedHalves(Function &F, Context &C) {
  SmallVector<std::pair<Instruction *, PHINode *>> Widenings;
  for (BasicBlock &Block : F)
    for (PHINode &Phi : Block.phis())
      for (User *U : Phi.users())
        if (Phi.getType()->isIntegerTy(16) && isWidening(U))
          Widenings.emplace_back(cast<Instruction>(U), &Phi);
  return shadowPhis(Widenings, [&](IRBuilderBase &B, Value *Bits) {
    if (!Conversions.has(*Bits))
      return widenLater(B, Bits);
    return numerics::Emitter(B, C.target(F).machine(Half), Half, {})
        .roundInFloat(cast<CallInst>(Bits)->getArgOperand(0));
  });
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

} // namespace

void offerVectorConversions(Function &F, const Target &T,
                            FunctionAnalysisManager &Analyses) {
  Conversions.offerWidthsInLoops(F, T, Analyses);
}

Value *widenLater(IRBuilderBase &B, Value *Bits) {
  return Conversions.call(B, "widen", B.getFloatTy(), Bits);
}

Value *narrowLater(IRBuilderBase &B, Value *Float, FastMathFlags Flags) {
  return Conversions.call(B, Flags.noNaNs() ? "narrow_number" : "narrow",
                          B.getInt16Ty(), Float);
}

bool expandLateConversions(Module &M, Context &C) {
  bool Changed = false;
  for (Function &F : M)
    Changed |= shadowCarriedHalves(F, C);
  auto Expand = [&](Function &F, ArrayRef<CallInst *> Calls) {
    expandAll(Calls, C.target(F));
  };
  return Conversions.replaceAll(M, Expand) || Changed;
}

} // namespace f16::lowering
