//===- FloatSums.cpp - Carrying a free 16-bit sum in float ----------------===//
//
// Where a sum may be reordered, its roundings are not promised either. In float
// it is more exact, and a reduction that the vectoriser knows.
//
//===----------------------------------------------------------------------===//

#include "Loops.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

/// Whether \p Steps, all that depends on a phi in its loop, only add to it.
bool isSum(ArrayRef<Instruction *> Steps, const Loop &L, bool NeedsFlags) {
  Type *Narrow = Steps.front()->getType();
  auto IsStep = [&](Value *V) { return is_contained(Steps, V); };
  return all_of(drop_begin(Steps), [&](Instruction *I) {
    if (I->getType() != Narrow && !I->getType()->isFloatTy())
      return false;
    if (isa<PHINode>(I))
      return I->getParent() != L.getHeader() &&
             all_of(I->operand_values(), IsStep);
    if (isa<CastInst, SelectInst>(I))
      return !isa<BitCastInst>(I) &&
             all_of(drop_begin(I->operand_values()), IsStep);
    const bool Adds =
        match(I, m_FAdd(m_Value(), m_Value())) ||
        (match(I, m_FSub(m_Value(), m_Value())) && IsStep(I->getOperand(0))) ||
        (match(I, m_Intrinsic<Intrinsic::fmuladd>()) &&
         IsStep(I->getOperand(2)));
    return Adds && count_if(I->operand_values(), IsStep) == 1 &&
           (!NeedsFlags || I->hasAllowReassoc());
  });
}

class Carrier {
public:
  explicit Carrier(ArrayRef<Instruction *> Steps)
      : Steps(Steps), B(Steps.front()) {}
  void run(const Loop &L);

private:
  /// \p V in float, at a place ahead of \p User.
  Value *wide(Value *V, Instruction *User);

  ArrayRef<Instruction *> Steps;
  IRBuilder<> B;
  SmallDenseMap<Value *, Value *, 8> Done;
};

Value *Carrier::wide(Value *V, Instruction *User) {
  if (!is_contained(Steps, V)) {
    B.SetInsertPoint(User);
    return V->getType()->isFloatingPointTy() ? B.CreateFPExt(V, B.getFloatTy())
                                             : V;
  }
  if (Value *Known = Done.lookup(V))
    return Known;
  auto *Old = cast<Instruction>(V);
  if (isa<CastInst>(Old))
    return wide(Old->getOperand(0), User);
  Instruction *New = Old->clone();
  New->mutateType(B.getFloatTy());
  New->insertBefore(Old->getIterator());
  Done[V] = New;
  auto *Phi = dyn_cast<PHINode>(New);
  for (Use &Operand : drop_end(New->operands(), isa<CallInst>(New)))
    Operand = wide(Operand,
                   Phi ? Phi->getIncomingBlock(Operand)->getTerminator() : New);
  if (auto *Call = dyn_cast<CallInst>(New))
    Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
        Call->getModule(), Intrinsic::fmuladd, B.getFloatTy()));
  return New;
}

void Carrier::run(const Loop &L) {
  wide(Steps.front(), nullptr);
  for (Instruction *Step : Steps)
    for (User *U : make_early_inc_range(Step->users())) {
      if (L.contains(cast<Instruction>(U)))
        continue;
      auto *Exit = cast<PHINode>(U);
      Value *Sum = wide(Step, Step);
      PHINode *Total =
          PHINode::Create(B.getFloatTy(), 1, "", Exit->getIterator());
      Total->addIncoming(Sum, L.getLoopLatch());
      B.SetInsertPoint(Exit->getParent()->getFirstInsertionPt());
      Exit->replaceAllUsesWith(B.CreateFPTrunc(Total, Exit->getType()));
      Exit->eraseFromParent();
    }
  for (Instruction *Step : Steps)
    Step->dropAllReferences();
  for (Instruction *Step : Steps)
    Step->eraseFromParent();
}

} // namespace

bool carrySumsInFloat(Function &F, Context &C) {
  constexpr size_t MostSteps = 64;
  const Target &T = C.target(F);
  bool Changed = false;
  for (Loop *L : candidateLoops(F, C)) {
    if (L->getExitingBlock() != L->getLoopLatch())
      continue;
    for (PHINode &Phi : make_early_inc_range(L->getHeader()->phis())) {
      if (!Phi.getType()->is16bitFPTy())
        continue;
      const Format Fmt = *Format::of(Phi.getType());
      SmallVector<Instruction *> Steps = dependentsOf(Phi, *L);
      // A native sum has twice the lanes.
      const bool IsNative =
          T.trusts(op::Add, Fmt) && none_of(Steps, IsaPred<CastInst>);
      if (IsNative || (!Fmt.isHalf() && T.flushesFloat()) ||
          Steps.size() > MostSteps ||
          !is_contained(Steps,
                        Phi.getIncomingValueForBlock(L->getLoopLatch())) ||
          !isSum(Steps, *L, !pragmaAllowsReordering(*L)))
        continue;
      Carrier(Steps).run(*L);
      Changed = true;
    }
  }
  return Changed;
}

} // namespace f16::lowering
