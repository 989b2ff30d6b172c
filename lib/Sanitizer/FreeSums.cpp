//===- FreeSums.cpp - Checking a sum that may be reordered ----------------===//

#include "Steps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

class FreeSum {
public:
  FreeSum(PHINode &Phi, Loop &L) : Phi(Phi), L(L) {}

  /// Whether \p Phi is such a sum, and has checks.
  bool analyse() {
    const bool HasPragma =
        getBooleanLoopAttribute(&L, "llvm.loop.vectorize.enable") ||
        getIntLoopAttribute(&L, "llvm.loop.vectorize.width", 0) > 1;
    Steps.insert(&Phi);
    for (size_t Next = 0; Next < Steps.size(); ++Next)
      for (User *U : Steps[Next]->users()) {
        auto *I = cast<Instruction>(U);
        if (CheckCall::is(*I) && L.contains(I))
          Checks.insert(cast<CallInst>(I));
        else if (L.contains(I) && isStep(*I, HasPragma))
          Steps.insert(I);
        else if (L.contains(I))
          return false;
      }
    return !Checks.empty() && Steps.contains(total());
  }

  void checkTotal(Tables &All) {
    IRBuilder<> B(L.getLoopPreheader()->getTerminator());
    Value *Start = Phi.getIncomingValueForBlock(L.getLoopPreheader());
    const Number First = worstOf(B, Number::of(B, Start));
    B.SetInsertPoint(&Phi);
    PHINode *Carried = B.CreatePHI(B.getInt16Ty(), 2);
    Int Worst(B, Carried);
    for (CallInst *Call : Checks) {
      SmallVector<Number, 3> Terms = CheckCall(*Call, All).formula().Operands;
      erase_if(Terms, [&](const Number &N) { return Steps.contains(N.V); });
      Value *Here = worstIn(B, *Call, Terms);
      Worst = Worst.max(Int(B, Here));
    }
    Carried->addIncoming(First.V, L.getLoopPreheader());
    Carried->addIncoming(Worst, L.getLoopLatch());

    B.SetInsertPoint(L.getExitBlock()->getFirstInsertionPt());
    for (CallInst *Call : Checks) {
      const CheckCall Old(*Call, All);
      CheckKind Kind = Old.Kind;
      Kind.Looks &= DefaultChecks;
      if (Kind.Looks && L.isLoopInvariant(Old.context())) {
        B.SetCurrentDebugLocation(Call->getDebugLoc());
        Kind.Computes = {B, *findOperator("sum of a loop"),
                         Formula({Worst, NumberKind::Half})};
        CheckCall::create(B, All, Kind, Old.context(),
                          Number::of(B, total()).V);
        break;
      }
    }
    for (CallInst *Call : Checks)
      CheckCall(*Call, All).erase();
  }

private:
  Value *total() const {
    return Phi.getIncomingValueForBlock(L.getLoopLatch());
  }

  bool isStep(const Instruction &I, bool HasPragma) const {
    if (isa<FPExtInst, FPTruncInst, BitCastInst, SelectInst>(I))
      return true;
    if (isa<PHINode>(I))
      return &I == &Phi || I.getParent() != L.getHeader();
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    const bool Adds =
        Call ? is_contained({Intrinsic::fmuladd, Intrinsic::arithmetic_fence},
                            Call->getIntrinsicID())
             : is_contained({Instruction::FAdd, Instruction::FSub},
                            I.getOpcode());
    return Adds && (HasPragma || I.hasAllowReassoc() ||
                    (Call && Call->arg_size() == 1));
  }

  /// worstOf(Terms) if \p Call runs in this iteration, and else zero. It is
  /// there at the latch, where \p B is left.
  Value *worstIn(IRBuilder<> &B, CallInst &Call, ArrayRef<Number> Terms) {
    B.SetInsertPoint(&Call);
    Value *Worst = worstOf(B, Terms).V;
    B.SetInsertPoint(L.getLoopLatch()->getTerminator());
    if (Call.getParent() == L.getHeader())
      return Worst;
    SSAUpdater Paths;
    Paths.Initialize(B.getInt16Ty(), "");
    Paths.AddAvailableValue(L.getHeader(), B.getInt16(0));
    Paths.AddAvailableValue(Call.getParent(), Worst);
    return Paths.GetValueAtEndOfBlock(L.getLoopLatch());
  }

  PHINode &Phi;
  Loop &L;
  SetVector<Value *> Steps;
  SetVector<CallInst *> Checks;
};

} // namespace

void checkTotals(Loop &L, Tables &All) {
  SmallVector<PHINode *> Sums;
  for (PHINode &Phi : L.getHeader()->phis())
    if (Phi.getType()->is16bitFPTy())
      Sums.push_back(&Phi);
  for (PHINode *Phi : Sums)
    if (FreeSum Sum(*Phi, L); Sum.analyse())
      Sum.checkTotal(All);
}

} // namespace f16::sanitizer
