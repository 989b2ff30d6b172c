//===- Portable.cpp - Halves with the same bits on every GPU --------------===//
//
// Drivers agree on the sum, difference and product of two halves or floats.
// Under -ff16-portable every other operation on halves is made of those and of
// integer arithmetic, and gives what it gives on a CPU.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::shader {
namespace {

/// A normal float's magnitude: Digits * 2^(Exponent - 150).
struct Parts {
  Value *Digits, *Exponent;
};

class Expander {
public:
  Expander(IRBuilderBase &B, const CompileOptions &Opts) : B(B), Opts(Opts) {}
  /// One lane of \p I, or null if drivers agree on it.
  Value *expand(Instruction &I, ArrayRef<Value *> A);

private:
  Value *word(uint32_t N) { return B.getInt32(N); }
  Value *real(double N) { return ConstantFP::get(B.getFloatTy(), N); }
  Value *bits(Value *X) { return B.CreateBitCast(X, B.getInt32Ty()); }
  Value *fromBits(Value *X) { return B.CreateBitCast(X, B.getFloatTy()); }
  Value *size(Value *X) { return B.CreateAnd(bits(X), 0x7fffffff); }
  Value *withSignOf(Value *Size, Value *X) {
    return fromBits(B.CreateOr(Size, B.CreateAnd(bits(X), 0x80000000)));
  }
  Value *count(Value *Flag) { return B.CreateZExt(Flag, B.getInt32Ty()); }
  Value *isNormal(Value *X) {
    return B.CreateICmpULT(B.CreateSub(size(X), word(0x800000)),
                           word(0x7f000000));
  }
  Value *widen(Value *X) { return B.CreateFPExt(X, B.getFloatTy()); }
  Parts split(Value *X);
  Value *join(Parts P);

  Value *narrow(Value *X);
  Value *roundToOdd(Value *Double);
  Value *divide(Value *X, Value *Y);
  Value *squareRoot(Value *X);
  Value *remainder(Value *X, Value *Y);
  Value *extreme(Intrinsic::ID Which, Value *X, Value *Y);
  Value *toInteger(Value *X, Type *T, bool Signed);
  Value *elementary(Intrinsic::ID Function, ArrayRef<Value *> A);
  Value *expandOperation(Op O, ArrayRef<Value *> A);

  IRBuilderBase &B;
  const CompileOptions &Opts;
};

} // namespace

Parts Expander::split(Value *X) {
  Value *Size = size(X);
  return {B.CreateOr(B.CreateAnd(Size, 0x7fffff), 0x800000),
          B.CreateLShr(Size, 23)};
}

/// Digits may be 2^24, which carries into the exponent.
Value *Expander::join(Parts P) {
  return B.CreateAdd(B.CreateShl(B.CreateSub(P.Exponent, word(1)), 23),
                     P.Digits);
}

/// To nearest. SPIR-V has an execution mode for that. Direct3D leaves it to the
/// driver, which is therefore given a float that needs no rounding.
Value *Expander::narrow(Value *X) {
  if (Opts.Output == Format::SPIRV)
    return B.CreateFPTrunc(X, B.getHalfTy());
  Value *Size = size(X);
  Value *Odd = B.CreateAnd(B.CreateLShr(Size, 13), 1);
  Value *Normal =
      B.CreateAnd(B.CreateAdd(B.CreateAdd(Size, word(0xfff)), Odd), ~0x1fffU);
  Value *Units = B.CreateUnaryIntrinsic(
      Intrinsic::roundeven, B.CreateFMul(fromBits(Size), real(0x1p24)));
  Value *Denormal = bits(B.CreateFMul(Units, real(0x1p-24)));
  Value *Huge =
      B.CreateBinaryIntrinsic(Intrinsic::umax, Size, word(0x7f800000));
  Value *Result =
      B.CreateSelect(B.CreateICmpULT(Size, word(0x38800000)), Denormal, Normal);
  Result =
      B.CreateSelect(B.CreateICmpULT(Size, word(0x477ff000)), Result, Huge);
  return B.CreateFPTrunc(withSignOf(Result, X), B.getHalfTy());
}

/// The neighbouring float with an odd encoding, unless the double is exact. It
/// is on the same side of every midpoint of two halves as the double.
Value *Expander::roundToOdd(Value *Double) {
  Value *Near = B.CreateFPTrunc(Double, B.getFloatTy());
  Value *Got = B.CreateFPExt(fromBits(size(Near)), B.getDoubleTy());
  Value *Wanted = B.CreateUnaryIntrinsic(Intrinsic::fabs, Double);
  Value *Below = B.CreateSub(bits(Near), count(B.CreateFCmpOGT(Got, Wanted)));
  return fromBits(B.CreateOr(Below, count(B.CreateFCmpONE(Got, Wanted))));
}

/// Correctly rounded, if the operands and the quotient are normal floats. The
/// driver's quotient is a few units off, so its remainder fits in 32 bits even
/// though the products that give it wrap.
Value *Expander::divide(Value *X, Value *Y) {
  Parts Top = split(X), Bottom = split(Y);
  Value *Doubled = count(B.CreateICmpULT(Top.Digits, Bottom.Digits));
  Value *N = B.CreateShl(Top.Digits, Doubled), *D = Bottom.Digits;
  Value *Scaled = B.CreateFMul(B.CreateUIToFP(N, B.getFloatTy()), real(0x1p23));
  Value *Q = B.CreateFPToUI(
      B.CreateFDiv(Scaled, B.CreateUIToFP(D, B.getFloatTy())), B.getInt32Ty());
  // From well below, the correction is positive. There are no ties.
  Q = B.CreateSub(Q, word(16));
  Value *Rest = B.CreateSub(B.CreateShl(N, 23), B.CreateMul(Q, D));
  Q = B.CreateAdd(Q, B.CreateUDiv(B.CreateAdd(Rest, B.CreateLShr(D, 1)), D));

  Value *Exponent = B.CreateSub(B.CreateAdd(Top.Exponent, word(127)),
                                B.CreateAdd(Bottom.Exponent, Doubled));
  Value *Rough = B.CreateFDiv(X, Y);
  Value *Usable = B.CreateAnd({isNormal(X), isNormal(Y), isNormal(Rough)});
  return B.CreateSelect(Usable, withSignOf(join({Q, Exponent}), Rough), Rough);
}

/// Correctly rounded for a normal float. A step of Newton's brings the driver's
/// root within one unit, and the remainder then tells which way to go.
Value *Expander::squareRoot(Value *X) {
  auto [Digits, Exponent] = split(X);
  Value *N = B.CreateShl(Digits, B.CreateAnd(B.CreateNot(Exponent), 1));
  Value *Scaled = B.CreateFMul(B.CreateUIToFP(N, B.getFloatTy()), real(0x1p23));
  Value *Q = B.CreateFPToUI(B.CreateUnaryIntrinsic(Intrinsic::sqrt, Scaled),
                            B.getInt32Ty());
  auto Rest = [&] {
    return B.CreateSub(B.CreateShl(N, 23), B.CreateMul(Q, Q));
  };
  Value *Error = Rest();
  Q = B.CreateAdd(Q, B.CreateSDiv(Error, B.CreateShl(Q, 1)));
  Error = Rest();
  Value *Up = count(B.CreateICmpSGT(Error, Q));
  Value *Down = count(B.CreateICmpSLE(Error, B.CreateNeg(Q)));
  Q = B.CreateAdd(Q, B.CreateSub(Up, Down));

  Value *Root = join({Q, B.CreateLShr(B.CreateAdd(Exponent, word(127)), 1)});
  Value *Normal = isNormal(X);
  Value *Usable = B.CreateAnd(Normal, B.CreateICmpSGT(bits(X), word(0)));
  return B.CreateSelect(Usable, fromBits(Root),
                        B.CreateUnaryIntrinsic(Intrinsic::sqrt, X));
}

/// C's fmod of widened halves. They have 11 bits and are at most 39 binades
/// apart, so two steps of long division in 32 bits are exact.
Value *Expander::remainder(Value *X, Value *Y) {
  Parts Top = split(X), Bottom = split(Y);
  Value *Divisor = B.CreateLShr(Bottom.Digits, 13);
  Value *Rest = B.CreateLShr(Top.Digits, 13);
  Value *Left = B.CreateSub(Top.Exponent, Bottom.Exponent);
  for ([[maybe_unused]] int Step : {1, 2}) {
    Value *Shift = B.CreateBinaryIntrinsic(Intrinsic::umin, Left, word(20));
    Rest = B.CreateURem(B.CreateShl(Rest, Shift), Divisor);
    Left = B.CreateSub(Left, Shift);
  }
  Value *Unit =
      fromBits(B.CreateShl(B.CreateSub(Bottom.Exponent, word(10)), 23));
  Value *Exact = B.CreateFMul(B.CreateUIToFP(Rest, B.getFloatTy()), Unit);
  Value *Result = B.CreateSelect(B.CreateICmpULT(size(X), size(Y)), X,
                                 withSignOf(bits(Exact), X));
  Value *Finite = B.CreateICmpULT(size(X), word(0x7f800000));
  Value *Defined = B.CreateAnd(Finite, B.CreateFCmpONE(Y, real(0)));
  return B.CreateSelect(Defined, Result, ConstantFP::getQNaN(B.getFloatTy()));
}

/// Drivers may give either of two zeros. Here the negative one is less.
Value *Expander::extreme(Intrinsic::ID Which, Value *X, Value *Y) {
  Value *First = bits(X), *Second = bits(Y);
  Value *Tie =
      fromBits(Which == Intrinsic::minnum ? B.CreateOr(First, Second)
                                          : B.CreateAnd(First, Second));
  Value *Usual = B.CreateBinaryIntrinsic(Which, X, Y);
  return B.CreateSelect(B.CreateFCmpOEQ(X, Y), Tie, Usual);
}

/// Saturates, and gives zero for a NaN, as Direct3D does. Vulkan does not say.
Value *Expander::toInteger(Value *X, Type *T, bool Signed) {
  unsigned Width = T->getIntegerBitWidth();
  APInt Least = Signed ? APInt::getSignedMinValue(Width) : APInt(Width, 0);
  double Limit = std::ldexp(1, Width - Signed);
  Value *Result = Signed ? B.CreateFPToSI(X, T) : B.CreateFPToUI(X, T);
  Result = B.CreateSelect(B.CreateFCmpOGE(X, real(Limit)),
                          ConstantInt::get(T, ~Least), Result);
  Result = B.CreateSelect(B.CreateFCmpOLE(X, real(Signed ? -Limit : 0)),
                          ConstantInt::get(T, Least), Result);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), ConstantInt::get(T, 0), Result);
}

Value *Expander::elementary(Intrinsic::ID Function, ArrayRef<Value *> A) {
  SmallVector<Instruction *> Divisions;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> Watched(
      B.getContext(), ConstantFolder(),
      IRBuilderCallbackInserter([&](Instruction *I) {
        if (I->getOpcode() == Instruction::FDiv)
          Divisions.push_back(I);
      }));
  Watched.SetInsertPoint(&*B.GetInsertPoint());
  Value *Wide = Opts.EmitElementary(Watched, Function, A);
  if (!Wide)
    return nullptr;
  Value *Result = narrow(Wide);
  IRBuilderBase::InsertPointGuard Guard(B);
  for (Instruction *I : Divisions) {
    B.SetInsertPoint(I);
    replaceInstruction(*I, divide(I->getOperand(0), I->getOperand(1)));
  }
  return Result;
}

/// Direct3D's f32tof16: toward zero, keeping denormals. Dropping low bits is
/// that rounding, both of a normal half's encoding and of a count of 2^-24.
static Value *packHalf(IRBuilderBase &B, Value *X) {
  auto Below = [&](Value *V, uint32_t Bound) {
    return B.CreateICmpULT(V, B.getInt32(Bound));
  };
  Value *Bits = B.CreateBitCast(X, B.getInt32Ty());
  Value *Size = B.CreateAnd(Bits, 0x7fffffff);
  Value *Normal = B.CreateBinaryIntrinsic(
      Intrinsic::umin,
      B.CreateLShr(B.CreateSub(Size, B.getInt32(0x38000000)), 13),
      B.getInt32(0x7bff));
  Value *Shift = B.CreateBinaryIntrinsic(
      Intrinsic::umin, B.CreateSub(B.getInt32(126), B.CreateLShr(Size, 23)),
      B.getInt32(31));
  Value *Denormal =
      B.CreateLShr(B.CreateOr(B.CreateAnd(Size, 0x7fffff), 0x800000), Shift);
  Value *NaN = B.CreateOr(B.CreateAnd(B.CreateLShr(Size, 13), 0x3ff), 0x7e00);
  Value *Half = B.CreateSelect(Below(Size, 0x38800000), Denormal, Normal);
  Half = B.CreateSelect(Below(Size, 0x7f800000), Half, B.getInt32(0x7c00));
  Half = B.CreateSelect(Below(Size, 0x7f800001), Half, NaN);
  return B.CreateOr(Half, B.CreateAnd(B.CreateLShr(Bits, 16), 0x8000));
}

/// A driver may flush a denormal half. As a count of 2^-24 it is an exact,
/// normal float.
static Value *unpackHalf(IRBuilderBase &B, Value *Half) {
  Value *Size = B.CreateAnd(Half, 0x7fff);
  Value *Denormal =
      B.CreateBitCast(B.CreateFMul(B.CreateUIToFP(Size, B.getFloatTy()),
                                   ConstantFP::get(B.getFloatTy(), 0x1p-24)),
                      B.getInt32Ty());
  Value *Bias = B.CreateSelect(B.CreateICmpULT(Size, B.getInt32(0x7c00)),
                               B.getInt32(0x38000000), B.getInt32(0x70000000));
  Value *Normal = B.CreateAdd(B.CreateShl(Size, 13), Bias);
  Value *Bits = B.CreateSelect(B.CreateICmpULT(Size, B.getInt32(0x400)),
                               Denormal, Normal);
  Bits = B.CreateOr(Bits, B.CreateShl(B.CreateAnd(Half, 0x8000), 16));
  return B.CreateBitCast(Bits, B.getFloatTy());
}

Value *Expander::expandOperation(Op O, ArrayRef<Value *> A) {
  switch (O) {
  case Op::F32ToF16:
    return Opts.Output == Format::SPIRV ? packHalf(B, A[0]) : nullptr;
  case Op::F16ToF32:
    return Opts.Output == Format::SPIRV ? unpackHalf(B, A[0]) : nullptr;
  case Op::Rsqrt:
    return narrow(divide(real(1), squareRoot(widen(A[0]))));
  case Op::Frac:
    return B.CreateFSub(A[0], B.CreateUnaryIntrinsic(Intrinsic::floor, A[0]));
  case Op::Saturate: {
    Value *Zero = ConstantFP::getZero(B.getHalfTy());
    Value *Clamped = createOp(B, O, A);
    return B.CreateSelect(B.CreateFCmpOGT(A[0], Zero), Clamped, Zero);
  }
  case Op::Dot2:
  case Op::Dot3:
  case Op::Dot4: {
    size_t Lanes = A.size() / 2;
    Value *Sum = B.CreateFMul(A[0], A[Lanes]);
    for (size_t I : seq<size_t>(1, Lanes))
      Sum = B.CreateFAdd(Sum, B.CreateFMul(A[I], A[Lanes + I]));
    return Sum;
  }
  default:
    return nullptr;
  }
}

Value *Expander::expand(Instruction &I, ArrayRef<Value *> A) {
  if (std::optional<Op> O = getOp(&I))
    return expandOperation(*O, A);
  // An integer that a float rounds is infinite as a half either way.
  if (isa<SIToFPInst, UIToFPInst>(I))
    return narrow(
        B.CreateCast(cast<CastInst>(I).getOpcode(), A[0], B.getFloatTy()));
  if (isa<FPTruncInst>(I))
    return narrow(A[0]->getType()->isDoubleTy() ? roundToOdd(A[0]) : A[0]);

  // A float has more than twice a half's bits, so rounding twice is harmless.
  Values Wide;
  for (Value *X : A)
    Wide.push_back(X->getType()->isHalfTy() ? widen(X) : X);
  if (I.getOpcode() == Instruction::FDiv)
    return narrow(divide(Wide[0], Wide[1]));
  if (I.getOpcode() == Instruction::FRem)
    return B.CreateFPTrunc(remainder(Wide[0], Wide[1]), B.getHalfTy());
  switch (Intrinsic::ID ID = cast<IntrinsicInst>(I).getIntrinsicID()) {
  case Intrinsic::sqrt:
    return narrow(squareRoot(Wide[0]));
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    return B.CreateFPTrunc(extreme(ID, Wide[0], Wide[1]), B.getHalfTy());
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return toInteger(Wide[0], I.getType()->getScalarType(),
                     ID == Intrinsic::fptosi_sat);
  default:
    return elementary(ID, Wide);
  }
}

static bool mayVary(const Instruction &I) {
  auto IsHalf = [](const Value *V) {
    return V->getType()->getScalarType()->isHalfTy();
  };
  if (getOp(&I) == Op::F32ToF16 || getOp(&I) == Op::F16ToF32)
    return true;
  if (isa<IntrinsicInst>(I) || getOp(&I))
    return !I.mayHaveSideEffects() && IsHalf(I.getOperand(0));
  return IsHalf(&I) && (isa<SIToFPInst, UIToFPInst, FPTruncInst>(I) ||
                        I.getOpcode() == Instruction::FDiv ||
                        I.getOpcode() == Instruction::FRem);
}

void makeHalvesPortable(Context &C, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!mayVary(I))
      continue;
    IRBuilder<> B(&I);
    SmallVector<Values> Operands;
    for (Value *Operand : drop_end(I.operands(), isa<CallInst>(I)))
      Operands.push_back(getLanes(B, Operand));
    Values Results;
    for (size_t Lane : seq(Operands.front().size())) {
      Values A;
      for (const Values &Lanes : Operands)
        A.push_back(Lanes[Lane % Lanes.size()]);
      Results.push_back(Expander(B, C.Opts).expand(I, A));
    }
    if (Results.front())
      replaceInstruction(I, joinLanes(B, I.getType(), Results));
  }
}

} // namespace f16::shader
