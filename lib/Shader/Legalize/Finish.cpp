//===- Finish.cpp - From the optimiser's form to legal form ---------------===//

#include "../Passes.h"
#include "Address.h"
#include "Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

namespace f16::shader {

static Value *lowerIntrinsic(IRBuilderBase &B, IntrinsicInst &Call,
                             bool Portable) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  Values A(Call.args());
  if (ID == Intrinsic::fptosi_sat)
    return B.CreateFPToSI(A[0], Call.getType());
  if (ID == Intrinsic::fptoui_sat)
    return B.CreateFPToUI(A[0], Call.getType());
  if (ID == Intrinsic::fmuladd && Portable)
    return B.CreateFAdd(B.CreateFMul(A[0], A[1]), A[2]);
  std::optional<Op> O = findOp(ID);
  return O ? createOp(B, *O, A) : nullptr;
}

/// Arithmetic and ordering on i1 go through i32.
static Value *lowerBoolean(IRBuilderBase &B, Instruction &I) {
  if (isa<TruncInst>(I) && I.getType()->isIntegerTy(1))
    return B.CreateIsNotNull(B.CreateAnd(I.getOperand(0), 1));
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (Compare ? Compare->isEquality()
              : !isa<BinaryOperator>(I) || I.isBitwiseLogicOp())
    return nullptr;
  if (!I.getOperand(0)->getType()->isIntegerTy(1))
    return nullptr;
  bool Signed = Compare && Compare->isSigned();
  Value *X = B.CreateIntCast(I.getOperand(0), B.getInt32Ty(), Signed);
  Value *Y = B.CreateIntCast(I.getOperand(1), B.getInt32Ty(), Signed);
  if (Compare)
    return B.CreateICmp(Compare->getPredicate(), X, Y);
  Value *Wide = B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), X, Y);
  return B.CreateIsNotNull(B.CreateAnd(Wide, 1));
}

/// Folding turns an element's address into a constant or drops its zeros.
static void restoreAddress(Instruction &I) {
  Use &Pointer = I.getOperandUse(isa<StoreInst>(I));
  Address At = getAddress(Pointer, I.getDataLayout());
  auto *T = dyn_cast_or_null<ArrayType>(getVariableType(At.Root));
  if (!T || T->getElementType() != getAccessedType(I))
    return;
  Linear Index = At.Offset.take(getSequence(T, I.getDataLayout())->Stride);
  if (!At.Offset.isZero())
    return;
  auto *Old = dyn_cast<GetElementPtrInst>(Pointer);
  if (Old && Old->getSourceElementType() == T && Old->getNumIndices() == 2 &&
      Old->getPointerOperand() == At.Root)
    return Old->setIsInBounds(true);
  IRBuilder<> B(&I);
  Pointer.set(B.Insert(GetElementPtrInst::CreateInBounds(
      T, At.Root, {B.getInt32(0), Index.emit(B)})));
}

/// Unrolling can put a constant index out of bounds under a condition that the
/// shader relies on never holding. Without a condition it is an error.
static bool isNeverReached(Instruction &I) {
  auto *Element = dyn_cast<GetElementPtrInst>(getAccessedPointer(I));
  if (!Element || Element->getNumIndices() != 2 ||
      I.getParent()->isEntryBlock() || !isa<LoadInst, StoreInst>(I))
    return false;
  auto *T = dyn_cast<ArrayType>(Element->getSourceElementType());
  auto *Index = dyn_cast<ConstantInt>(Element->getOperand(2));
  return T && Index && Index->uge(T->getNumElements());
}

static void finishInstruction(Context &C, Instruction &I) {
  IRBuilder<> B(&I);
  if (isa<FPMathOperator>(I))
    B.setFastMathFlags(I.getFastMathFlags());
  Type *Result = I.getFunction()->getReturnType();
  Value *Lowered = nullptr;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && Call->isAssumeLikeIntrinsic())
    return replaceInstruction(I, PoisonValue::get(I.getType()));
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    Lowered = lowerIntrinsic(B, *Call, C.Opts.Portable);
  else if (getOp(&I) == Op::Always)
    Lowered = createAlways(B);
  else if (getOp(&I) == Op::Divide)
    Lowered = B.CreateBinOp(
        Instruction::BinaryOps(getConstantOperand(cast<CallInst>(I), 2)),
        I.getOperand(0), I.getOperand(1));
  else if (isa<FreezeInst>(I))
    Lowered = I.getOperand(0);
  else if (isa<UnreachableInst>(I))
    Lowered = Result->isVoidTy() ? B.CreateRetVoid()
                                 : B.CreateRet(Constant::getNullValue(Result));
  else if (getAccessedPointer(I))
    restoreAddress(I);
  else
    Lowered = lowerBoolean(B, I);
  if (Lowered)
    replaceInstruction(I, Lowered);
  else if (getAccessedPointer(I) && isNeverReached(I))
    replaceInstruction(I, isa<LoadInst>(I) ? Constant::getNullValue(I.getType())
                                           : nullptr);
}

/// Where the cases cover every value, the default would become a return, and
/// drivers would take it for a way out that some threads might go.
static void replaceUnreachableDefault(SwitchInst &Switch) {
  if (!Switch.getNumCases() || !Switch.defaultDestUnreachable())
    return;
  Switch.getDefaultDest()->removePredecessor(Switch.getParent());
  Switch.setDefaultDest(Switch.case_begin()->getCaseSuccessor());
  Switch.removeCase(Switch.case_begin());
}

static bool isIrreducible(Function &F) {
  ReversePostOrderTraversal<const Function *> Order(&F);
  return containsIrreducibleCFG<const BasicBlock *>(Order,
                                                    LoopInfo(DominatorTree(F)));
}

void finish(Context &C, Function &F) {
  for (BasicBlock &Block : F)
    if (auto *Switch = dyn_cast<SwitchInst>(&Block.back()))
      replaceUnreachableDefault(*Switch);
  EliminateUnreachableBlocks(F);
  if (F.size() > 2 && isIrreducible(F))
    runPasses(F, C.Analyses, LowerSwitchPass(), FixIrreduciblePass());
  for (Instruction &I : make_early_inc_range(instructions(F)))
    finishInstruction(C, I);
  removeDeadInstructions(F);
}

} // namespace f16::shader
