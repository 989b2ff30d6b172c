//===- Lower.cpp - Lowering the operations of a function ------------------===//

#include "Lower.h"
#include "Expand.h"
#include "Retype.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Numerics/OwnFunctions.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace f16::lowering {
namespace {

std::optional<Operation> untrusted(Instruction &I, const Target &T) {
  std::optional<Operation> Op = classify(I);
  return Op && !T.trusts(*Op) ? Op : std::nullopt;
}

class Lowering {
public:
  Lowering(LLVMContext &Context, const Target &T)
      : T(T), Builder(Context, ConstantFolder(),
                      IRBuilderCallbackInserter(
                          [this](Instruction *I) { Fresh.push_back(I); })) {}

  void replace(const Operation &Op);
  void completePhis() {
    for (PHINode *Phi : Phis)
      completePhi(*Phi);
  }

private:
  const Target &T;
  SmallVector<Instruction *> Fresh;
  SmallVector<PHINode *> Phis;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> Builder;
};

void Lowering::replace(const Operation &Op) {
  Value *New =
      Op.isMove() ? retypeMove(Builder, *Op.Inst) : expand(Builder, Op, T);
  F16_ASSERT(New->getType() == Op.Inst->getType(),
             "a replacement has the same type");
  SmallVector<Instruction *> Emitted = std::exchange(Fresh, {});
  if (isa<PHINode>(Op.Inst))
    Phis.push_back(cast<PHINode>(Emitted.front()));
  Op.Inst->replaceAllUsesWith(New);
  Op.Inst->eraseFromParent();
  // A retyped move emits nothing but integer moves and conversions.
  if (Op.isMove())
    return;
  for (Instruction *I : Emitted)
    if (std::optional<Operation> Simpler = untrusted(*I, T))
      replace(*Simpler);
}

} // namespace

SmallVector<Operation> findUntrusted(Function &F, const Target &T) {
  SmallVector<Operation> Found;
  if (none_of(instructions(F), [&](Instruction &I) { return untrusted(I, T); }))
    return Found;
  // Code that cannot run may use its own result, and has no order.
  EliminateUnreachableBlocks(F);
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if (std::optional<Operation> Op = untrusted(I, T))
        Found.push_back(*Op);
  return Found;
}

void lower(ArrayRef<Operation> Work, const Target &T) {
  if (Work.empty())
    return;
  Function &F = *Work.front().Inst->getFunction();
  Lowering L(F.getContext(), T);
  for (const Operation &Op : Work)
    L.replace(Op);
  L.completePhis();
  removeDeadCasts(F);
}

bool expandOperations(Function &F, Context &C) {
  const Target &T = C.target(F);
  SmallVector<Operation> Work = findUntrusted(F, T);
  for (const Operation &Op : Work)
    C.remark(Op);
  lower(Work, T);
  return !Work.empty();
}

bool removeLeftovers(Module &M, Context &) {
  bool Changed = false;
  for (Function &F : M)
    Changed |= removeDeadCasts(F);
  for (Function &F : make_early_inc_range(M))
    if (F.use_empty() && holds16Bits(F.getFunctionType()) &&
        (F.isIntrinsic() || declaredOwnFunction(F))) {
      F.eraseFromParent();
      Changed = true;
    }
  return Changed;
}

bool removeDeadCasts(Function &F) {
  SmallVector<WeakTrackingVH> Dead;
  for (Instruction &I : instructions(F)) {
    if (!isa<BitCastInst, InsertValueInst, ExtractValueInst>(I) ||
        !(holds16Bits(I.getType()) || holds16Bits(I.getOperand(0)->getType())))
      continue;
    IRBuilder<> B(&I);
    Value *Source = I.getOperand(0);
    if (isa<BitCastInst>(I) && isa<BitCastInst, Constant>(Source))
      I.replaceAllUsesWith(reinterpret(B, Source, I.getType()));
    else if (auto *Extract = dyn_cast<ExtractValueInst>(&I))
      if (Value *Part = FindInsertedValue(Source, Extract->getIndices()))
        I.replaceAllUsesWith(Part);
    if (I.use_empty())
      Dead.push_back(&I);
  }
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
}

} // namespace f16::lowering
