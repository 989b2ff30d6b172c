//===- Promotions.cpp - Where Clang's detour through float harms ----------===//

#include "Prepare.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

/// Clang evaluates -x and +x in float, which would quiet a signalling NaN.
/// Returns whether the narrowing \p Op was the end of that, and is replaced.
bool undoPromotedSign(const Operation &Op) {
  Value *Source = Op.argument(0);
  unsigned Negations = 0;
  for (; isa<UnaryOperator>(Source); ++Negations)
    Source = cast<UnaryOperator>(Source)->getOperand(0);
  auto *First = dyn_cast<Instruction>(Source);
  std::optional<Operation> Widening = First ? classify(*First) : std::nullopt;
  // A strict program may convert there and back just to raise "invalid".
  if (!Widening || Widening->Kind != op::Widen ||
      Widening->argument(0)->getType() != Op.Inst->getType() ||
      (Op.isStrict() && !Negations))
    return false;

  Value *X = Widening->argument(0), *Wide = Op.argument(0);
  Op.Inst->replaceAllUsesWith(Negations % 2 ? IRBuilder<>(Op.Inst).CreateFNeg(X)
                                            : X);
  Op.Inst->eraseFromParent();
  while (Wide != X && Wide->use_empty()) {
    auto *Step = cast<Instruction>(Wide);
    Wide = Step->getOperand(0);
    Step->eraseFromParent();
  }
  return true;
}

/// The bfloat that the float \p V was widened from, or equals.
Value *asBFloat(Value *V) {
  Type *Narrow = V->getType()->getWithNewType(BFloat.type(V->getContext()));
  const APFloat *Number = nullptr;
  if (match(V, m_APFloat(Number)))
    return ConstantFP::isValueValidForType(Narrow->getScalarType(), *Number)
               ? ConstantFP::get(Narrow, Number->convertToDouble())
               : nullptr;
  auto *Cast = dyn_cast<FPExtInst>(V);
  return Cast && Cast->getSrcTy() == Narrow ? Cast->getOperand(0) : nullptr;
}

bool isStep(Value *V) {
  return isa<UnaryOperator>(V) || match(V, m_Intrinsic<Intrinsic::fmuladd>()) ||
         (isa<BinaryOperator>(V) && !match(V, m_FRem(m_Value(), m_Value())));
}

auto operandsOf(Instruction &Step) {
  return drop_end(Step.operands(), isa<CallInst>(Step));
}

/// The steps of the expression \p Root, operands first, if it computes on
/// bfloats alone.
SmallVector<Instruction *> findBFloatExpression(Value *Root) {
  SmallVector<Instruction *> Steps;
  for (SmallVector<Value *> Work = {Root}; !Work.empty();) {
    Value *V = Work.pop_back_val();
    if (asBFloat(V))
      continue;
    if (!isStep(V) || !V->hasOneUse())
      return {};
    Steps.push_back(cast<Instruction>(V));
    append_range(Work, operandsOf(*Steps.back()));
  }
  std::reverse(Steps.begin(), Steps.end());
  return Steps;
}

/// Double has more than twice float's precision and is never subnormal here, so
/// rounding each step to float's precision gives what float would, unflushed.
Value *evaluateInDouble(IRBuilderBase &B, ArrayRef<Instruction *> Steps) {
  Type *Double = Steps.back()->getType()->getWithNewType(B.getDoubleTy());
  DenseMap<Value *, Value *> Done;
  auto Round = [&](Value *V) {
    return numerics::roundWithin(B, V, APFloat::IEEEsingle());
  };
  for (Instruction *Step : Steps) {
    SmallVector<Value *, 3> Args;
    for (Value *V : operandsOf(*Step))
      Args.push_back(isStep(V) ? Done[V] : B.CreateFPExt(asBFloat(V), Double));
    Done[Step] = isa<CallInst>(Step)
                     ? Round(B.CreateFAdd(Round(B.CreateFMul(Args[0], Args[1])),
                                          Args[2]))
                     : Round(B.CreateNAryOp(Step->getOpcode(), Args));
  }
  return Done[Steps.back()];
}

/// Returns whether the narrowing \p Op ended an expression on bfloats that
/// \p T might flush, and is replaced.
bool keepSubnormals(const Operation &Op, const Target &T) {
  Type *Result = Op.Inst->getType();
  if (Op.Fmt.isHalf() || Op.isStrict() || Op.mayApproximate() ||
      !(T.flushesFloat() ||
        (Result->isVectorTy() && T.machine(BFloat).VectorsFlushFloat)))
    return false;
  SmallVector<Instruction *> Steps = findBFloatExpression(Op.argument(0));
  const bool IsSingle = Steps.size() == 1 && isa<BinaryOperator>(Steps[0]);
  // A GPU flushes only where it was asked to, and its doubles are slow.
  if (Steps.empty() || (T.isGPU() && !IsSingle))
    return false;
  IRBuilder<> B(Op.Inst);
  if (IsSingle)
    Op.Inst->replaceAllUsesWith(B.CreateNAryOp(
        Steps[0]->getOpcode(), {asBFloat(Steps[0]->getOperand(0)),
                                asBFloat(Steps[0]->getOperand(1))}));
  else
    Op.Inst->replaceAllUsesWith(
        B.CreateFPTrunc(evaluateInDouble(B, Steps), Result));
  Op.Inst->eraseFromParent();
  for (Instruction *Step : reverse(Steps))
    Step->eraseFromParent();
  return true;
}

} // namespace

bool undoPromotions(Function &F, Context &C) {
  SmallVector<Operation> Narrowings;
  for (Instruction &I : instructions(F))
    if (Format::of(I.getType()))
      if (std::optional<Operation> Op = classify(I);
          Op && Op->Kind == op::Narrow)
        Narrowings.push_back(*Op);
  const Target &T = C.target(F);
  return count_if(Narrowings, [&](const Operation &Op) {
           return undoPromotedSign(Op) || keepSubnormals(Op, T);
         }) != 0;
}

} // namespace f16::lowering
