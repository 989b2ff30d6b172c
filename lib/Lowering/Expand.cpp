//===- Expand.cpp - Replacing an operation by primitives ------------------===//

#include "Expand.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Numerics/Emitter.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace f16::lowering {
namespace {
using numerics::Emitter;
using numerics::Int;

class Expander {
public:
  Expander(IRBuilderBase &B, const Operation &Op, const Target &T)
      : B(B), Op(Op),
        E(B, T.machine(Op.Fmt, Op.isStrict()), Op.Fmt, Op.flags()),
        Result(Op.Inst->getType()) {}

  Value *instruction();

private:
  Int bits(unsigned Index) { return E.bits(Op.argument(Index)); }
  Int integer(unsigned Index) { return {B, Op.argument(Index)}; }
  Value *pair(Value *First, Value *Second) {
    Value *Both = B.CreateInsertValue(PoisonValue::get(Result), First, 0);
    return B.CreateInsertValue(Both, Second, 1);
  }

  Value *floatCast();
  Value *comparison();
  Value *atomic();
  Value *intrinsic();
  Value *multiplyAdd();
  Value *reduction();
  Value *integralAndFraction();

  IRBuilderBase &B;
  const Operation &Op;
  Emitter E;
  Type *Result;
};

Value *Expander::instruction() {
  switch (Op.Opcode) {
  case Instruction::FNeg:
    return E.real(bits(0) ^ Format::SignBit);
  case Instruction::FRem: {
    Int X = bits(0);
    return E.real(E.remainder(X, bits(1)));
  }
  case Instruction::FCmp:
    return comparison();
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return floatCast();
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return E.toInteger(bits(0), Result->getScalarSizeInBits(),
                       Op.Opcode == Instruction::FPToSI);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return E.real(E.fromInteger(integer(0), Op.Opcode == Instruction::SIToFP));
  case Instruction::AtomicRMW:
    return atomic();
  case Instruction::Call:
    return intrinsic();
  default: {
    Int X = bits(0);
    return E.real(E.arithmetic(Op.Opcode, X, bits(1)));
  }
  }
}

Value *Expander::floatCast() {
  if (!Format::of(Result))
    return E.widenTo(bits(0), Result->getScalarType());
  return E.real(E.narrow(Op.argument(0)));
}

Value *Expander::comparison() {
  auto *Strict = dyn_cast<ConstrainedFPCmpIntrinsic>(Op.Inst);
  Int X = bits(0), Y = bits(1);
  if (Strict)
    return E.compare(Strict->getPredicate(), X, Y, Strict->isSignaling());
  return E.compare(cast<FCmpInst>(Op.Inst)->getPredicate(), X, Y, false);
}

// The loop compares bits: with floats, a NaN or a flushed subnormal would never
// equal what was read.
Value *Expander::atomic() {
  auto &RMW = cast<AtomicRMWInst>(*Op.Inst);
  Type *Word = B.getIntNTy(Result->getPrimitiveSizeInBits());
  Value *Address = RMW.getPointerOperand();
  LoadInst *First = B.CreateAlignedLoad(Word, Address, RMW.getAlign());
  First->setAtomic(AtomicOrdering::Monotonic, RMW.getSyncScopeID());

  BasicBlock *Entry = RMW.getParent();
  BasicBlock *Loop = Entry->splitBasicBlock(&RMW, "atomic.retry");
  BasicBlock *Exit = Loop->splitBasicBlock(&RMW, "atomic.done");
  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  PHINode *Expected = B.CreatePHI(Word, 2);
  Value *Old = B.CreateBitCast(Expected, Result);
  Value *New =
      buildAtomicRMWValue(RMW.getOperation(), B, Old, RMW.getValOperand());
  AtomicCmpXchgInst *Exchange = B.CreateAtomicCmpXchg(
      Address, Expected, B.CreateBitCast(New, Word), RMW.getAlign(),
      RMW.getOrdering(),
      AtomicCmpXchgInst::getStrongestFailureOrdering(RMW.getOrdering()),
      RMW.getSyncScopeID());
  Exchange->setVolatile(RMW.isVolatile());
  Expected->addIncoming(First, Entry);
  Expected->addIncoming(B.CreateExtractValue(Exchange, 0), Loop);
  B.CreateCondBr(B.CreateExtractValue(Exchange, 1), Exit, Loop);
  return Old;
}

// Fusing is allowed but not needed, and costs more here than two roundings.
Value *Expander::multiplyAdd() {
  Value *Product = B.CreateFMulFMF(Op.argument(0), Op.argument(1), Op.flags());
  return B.CreateFAddFMF(Product, Op.argument(2), Op.flags());
}

Value *Expander::reduction() {
  bool HasStart = Op.Function == Intrinsic::vector_reduce_fadd ||
                  Op.Function == Intrinsic::vector_reduce_fmul;
  auto Combine = [&](Value *L, Value *R) -> Value * {
    if (Op.Function == Intrinsic::vector_reduce_fadd)
      return B.CreateFAddFMF(L, R, Op.flags());
    if (Op.Function == Intrinsic::vector_reduce_fmul)
      return B.CreateFMulFMF(L, R, Op.flags());
    Intrinsic::ID Function =
        Op.Function == Intrinsic::vector_reduce_fmin       ? Intrinsic::minnum
        : Op.Function == Intrinsic::vector_reduce_fmax     ? Intrinsic::maxnum
        : Op.Function == Intrinsic::vector_reduce_fminimum ? Intrinsic::minimum
                                                           : Intrinsic::maximum;
    return B.CreateBinaryIntrinsic(Function, L, R, Op.flags());
  };

  Value *Vector = Op.argument(HasStart);
  int Lanes = cast<FixedVectorType>(Vector->getType())->getNumElements();
  // Where the order is free, fold the vector in halves.
  for (; Lanes % 2 == 0 && (!HasStart || Op.flags().allowReassoc());
       Lanes /= 2) {
    Value *Low = B.CreateShuffleVector(Vector, to_vector(seq(0, Lanes / 2)));
    Vector = Combine(
        Low, B.CreateShuffleVector(Vector, to_vector(seq(Lanes / 2, Lanes))));
  }
  Value *Total = HasStart ? Op.argument(0) : nullptr;
  for (int Index : seq(Lanes)) {
    Value *Lane = B.CreateExtractElement(Vector, Index);
    Total = Total ? Combine(Total, Lane) : Lane;
  }
  return Total;
}

Value *Expander::integralAndFraction() {
  Int X = bits(0);
  Int Whole = E.roundToIntegral(Intrinsic::trunc, X);
  Int Finite = E.isClass(X, fcInf).choose(0, X);
  Int Fraction = E.arithmetic(Instruction::FSub, Finite,
                              E.isClass(X, fcInf).choose(0, Whole));
  Value *First = E.real(E.copySign(Fraction, X));
  return pair(First, E.real(Whole));
}

Value *Expander::intrinsic() {
  if (Op.Kind == op::Reduce)
    return reduction();
  switch (Op.Function) {
  case Intrinsic::convert_from_fp16:
    return E.widenTo(integer(0), Result);
  case Intrinsic::convert_to_fp16:
    return E.narrow(Op.argument(0));
  case Intrinsic::fmuladd:
    return multiplyAdd();
  case Intrinsic::modf:
    return integralAndFraction();
  default:
    break;
  }

  SmallVector<Int, 3> Args;
  for (Value *Arg : cast<CallInst>(Op.Inst)->args())
    if (Format::of(Arg->getType()))
      Args.push_back(E.bits(Arg));
  Int X = Args[0];
  if (Op.Kind == op::Round)
    return E.real(E.roundToIntegral(Op.Function, X));
  if (Op.Kind & (op::ExpLogSin | op::Elementary))
    return E.real(E.elementary(Op.Function, Args));

  switch (Op.Function) {
  case Intrinsic::fabs:
    return E.real(E.magnitude(X));
  case Intrinsic::copysign:
    return E.real(E.copySign(X, Args[1]));
  case Intrinsic::canonicalize:
    return E.real(E.isNaN(X).choose(X | Op.Fmt.quietBit(), X));
  case Intrinsic::is_fpclass:
    return E.isClass(
        X, FPClassTest(cast<ConstantInt>(Op.argument(1))->getZExtValue()));
  case Intrinsic::sqrt:
    return E.real(E.squareRoot(X));
  case Intrinsic::fma:
    return E.real(E.fusedMultiplyAdd(X, Args[1], Args[2]));
  case Intrinsic::ldexp:
    return E.real(E.scale(X, integer(1)));
  case Intrinsic::frexp: {
    auto [Fraction, Exponent] = E.decompose(X);
    unsigned Width = Result->getStructElementType(1)->getScalarSizeInBits();
    Value *First = E.real(Fraction);
    return pair(First, Exponent.signedResize(Width));
  }
  case Intrinsic::sincos: {
    Value *Sine = E.real(E.elementary(Intrinsic::sin, X));
    return pair(Sine, E.real(E.elementary(Intrinsic::cos, X)));
  }
  case Intrinsic::powi:
    return E.real(E.narrow(E.call(Op.Function, {E.widen(X), Op.argument(1)})));
  default:
    // What is left either gives an integer, or picks one of two values.
    if (Result->isIntOrIntVectorTy())
      return E.call(Op.Function, E.widen(X), Result);
    return E.real(E.minMax(Op.Function, X, Args[1]));
  }
}

} // namespace

Value *expand(IRBuilderBase &Builder, const Operation &Op, const Target &T) {
  F16_ASSERT(!Op.isMove(), "a move is retyped, not expanded");
  Builder.SetInsertPoint(Op.Inst);
  Builder.setIsFPConstrained(Op.isStrict());
  auto *Call = dyn_cast<ConstrainedFPIntrinsic>(Op.Inst);
  Builder.setDefaultConstrainedRounding(
      (Call ? Call->getRoundingMode() : std::nullopt)
          .value_or(RoundingMode::Dynamic));
  Builder.setDefaultConstrainedExcept(
      (Call ? Call->getExceptionBehavior() : std::nullopt)
          .value_or(fp::ebMayTrap));
  return Expander(Builder, Op, T).instruction();
}

} // namespace f16::lowering
