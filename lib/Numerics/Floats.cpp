//===- Floats.cpp - Formulas on floats and doubles ------------------------===//

#include "clang-f16/Numerics/Floats.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Numerics/Format.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>

using namespace llvm;

namespace f16::numerics {
namespace {

constexpr int SmallestNormal = 0x00800000, Infinity = 0x7f800000;

Value *number(Value *Shape, double N) {
  return ConstantFP::get(Shape->getType(), N);
}

Value *floatOf(IRBuilderBase &B, Int Bits) {
  return bitCast(B, Bits, Bits.type()->getWithNewType(B.getFloatTy()));
}

/// \p N as a float, times \p Unit.
Value *scaled(IRBuilderBase &B, Int N, double Unit) {
  Value *Count = B.CreateSIToFP(N, N.type()->getWithNewType(B.getFloatTy()));
  return B.CreateFMul(Count, number(Count, Unit));
}

/// A normal float's magnitude: Digits * 2^(Exponent - 150).
struct Magnitude {
  static Magnitude of(Int Bits) {
    return {(Bits & (SmallestNormal - 1)) | SmallestNormal,
            (Bits & INT32_MAX) >> 23};
  }
  /// Digits may be 2^24, which carries into the exponent.
  Int bits() const { return ((Exponent - 1) << 23) + Digits; }

  Int Digits, Exponent;
};

Int isPositiveNormal(Int Bits) {
  return Bits - SmallestNormal < Infinity - SmallestNormal;
}

} // namespace

Value *bitCast(IRBuilderBase &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  auto *Cast = dyn_cast<BitCastInst>(V);
  return B.CreateBitCast(Cast ? Cast->getOperand(0) : V, To);
}

Value *byLane(IRBuilderBase &B, ArrayRef<Value *> Args,
              function_ref<Value *(ArrayRef<Value *>)> Scalar) {
  auto *Shape = dyn_cast<FixedVectorType>(Args[0]->getType());
  if (!Shape)
    return Scalar(Args);
  Value *Result = nullptr;
  for (unsigned Index : seq(Shape->getNumElements())) {
    Value *Lane = Scalar(map_to_vector(
        Args, [&](Value *Arg) { return B.CreateExtractElement(Arg, Index); }));
    if (!Result)
      Result = PoisonValue::get(Shape->getWithNewType(Lane->getType()));
    Result = B.CreateInsertElement(Result, Lane, Index);
  }
  return Result;
}

Int bitsOf(IRBuilderBase &B, Value *Float) {
  Type *Lane = B.getIntNTy(Float->getType()->getScalarSizeInBits());
  return {B, bitCast(B, Float, Float->getType()->getWithNewType(Lane))};
}

// Adding 1.5 * 2^Spare times the value's power of two (the smallest normal one
// at least) gives a sum whose last place is the narrow format's. What is then
// too large for that format overflows in the first product.
Value *roundWithin(IRBuilderBase &B, Value *Wide, const fltSemantics &To) {
  const fltSemantics &From =
      Wide->getType()->getScalarType()->getFltSemantics();
  const int Top = APFloat::semanticsMaxExponent(To);
  const int Gap = APFloat::semanticsMaxExponent(From) - Top;
  const int Spare = int(APFloat::semanticsPrecision(From)) -
                    int(APFloat::semanticsPrecision(To));
  F16_ASSERT(Spare > 1 && Gap > Spare, "the wide type has room for the addend");
  auto PowerOfTwo = [&](int N) { return number(Wide, std::ldexp(1, N)); };

  Int Field = bitsOf(B, Wide) & bitsOf(B, number(Wide, INFINITY));
  Value *Power = bitCast(B, Field, Wide->getType());
  Value *Floor = PowerOfTwo(1 - Top), *Limit = PowerOfTwo(Top + 1);
  Power = B.CreateSelect(B.CreateFCmpOGT(Power, Floor), Power, Floor);
  Power = B.CreateSelect(B.CreateFCmpOLT(Power, Limit), Power, Limit);
  Value *Addend = B.CreateFMul(Power, number(Wide, std::ldexp(1.5, Spare)));
  Value *Rounded = B.CreateFSub(B.CreateFAdd(Wide, Addend), Addend);
  Rounded =
      B.CreateFMul(B.CreateFMul(Rounded, PowerOfTwo(Gap)), PowerOfTwo(-Gap));
  return B.CreateCopySign(Rounded, Wide);
}

Value *roundToHalfOnBits(IRBuilderBase &B, Value *Float) {
  Int Bits = bitsOf(B, Float), Size = Bits & INT32_MAX;
  Int Normal = (Size + 0xfff + ((Size >> 13) & 1)) & ~0x1fff;
  Value *Units = B.CreateUnaryIntrinsic(
      Intrinsic::roundeven,
      B.CreateFMul(floatOf(B, Size), number(Float, 0x1p24)));
  Int Subnormal = bitsOf(B, B.CreateFMul(Units, number(Float, 0x1p-24)));
  Int Huge = Size.max(Infinity);
  Int Result = (Size < 113 << 23).choose(Subnormal, Normal);
  Result = (Size < bit_cast<int32_t>(65520.0f)).choose(Result, Huge);
  return floatOf(B, Result | (Bits & INT32_MIN));
}

// Step back if the conversion went away from zero, and mark the loss. That
// works for the three kinds of long double, whose layouts have little in
// common.
Value *narrowToOdd(IRBuilderBase &B, Value *Wide, Type *Lane) {
  Value *Near = B.CreateFPTrunc(Wide, Wide->getType()->getWithNewType(Lane));
  Value *Back = B.CreateFPExt(Near, Wide->getType());
  Int Bits = bitsOf(B, Near);
  Int Above(B, B.CreateFCmpOGT(Back, Wide));
  Int Below(B, B.CreateFCmpOLT(Back, Wide));
  Int Away = Bits.isNegative().choose(Below, Above);
  Int Stepped = Bits - Away.resize(Bits.width());
  return bitCast(B, Stepped | (Above | Below).resize(Bits.width()),
                 Near->getType());
}

bool isShortIfNaN(Value *Float, unsigned Depth) {
  using namespace PatternMatch;
  const APFloat *Number = nullptr;
  if (match(Float, m_APFloat(Number)))
    return !Number->isNaN();
  auto *I = dyn_cast<Instruction>(Float);
  if (!I || Depth > 8)
    return false;
  Value *X = nullptr;
  if (isa<SIToFPInst, UIToFPInst>(I) ||
      match(I, m_BitCast(m_Shl(m_ZExt(m_Value()), m_SpecificInt(16)))))
    return I->getOperand(0)->getType()->getScalarSizeInBits() == 32 ||
           !isa<BitCastInst>(I);
  if (match(I, m_FPExt(m_Value(X))))
    return X->getType()->getScalarType()->isBFloatTy();
  if (match(I, m_Select(
                   m_SpecificFCmp(CmpInst::FCMP_UNO, m_Value(X), m_AnyZeroFP()),
                   m_APFloat(Number), m_Deferred(X))))
    return Number->bitcastToAPInt().countr_zero() >= 16;
  auto *Call = dyn_cast<IntrinsicInst>(I);
  const bool Propagates =
      Call ? is_contained({Intrinsic::fmuladd, Intrinsic::fma, Intrinsic::fabs,
                           Intrinsic::sqrt},
                          Call->getIntrinsicID())
           : isa<BinaryOperator, UnaryOperator, SelectInst>(I) &&
                 I->getOpcode() != Instruction::FRem;
  return Propagates && all_of(I->operand_values(), [&](Value *Operand) {
           return !Operand->getType()->isFPOrFPVectorTy() ||
                  isShortIfNaN(Operand, Depth + 1);
         });
}

Value *shortenNaN(IRBuilderBase &B, Value *Float) {
  return B.CreateSelect(B.CreateFCmpUNO(Float, number(Float, 0)),
                        ConstantFP::getQNaN(Float->getType()), Float);
}

// As a count of 2^-24, a subnormal half is an exact and normal float.
Value *unpackHalf(IRBuilderBase &B, Int Bits) {
  F16_ASSERT(Bits.width() == 32, "the half is in an i32");
  Int Size = Bits & (Format::SignBit - 1);
  Int Bias = (Size < Half.infinity()).choose(Size.constant(112), 224);
  Int Subnormal = bitsOf(B, scaled(B, Size, 0x1p-24));
  Int Normal = Size << 13;
  Normal = Normal + (Bias << 23);
  Int Result = (Size < Half.minNormal()).choose(Subnormal, Normal);
  return floatOf(B, Result | (Bits & Format::SignBit) << 16);
}

// Dropping low bits is that rounding, both of a normal half's encoding and of a
// count of 2^-24.
Int packHalfTowardZero(IRBuilderBase &B, Value *Float) {
  Int Bits = bitsOf(B, Float), Size = Bits & INT32_MAX;
  auto [Digits, Exponent] = Magnitude::of(Bits);
  Int Normal = ((Size - (112 << 23)) >> 13).min(Half.infinity() - 1);
  Int Subnormal = Digits >> (Size.constant(126) - Exponent).min(31);
  Int NaN = ((Size >> 13) & (Half.minNormal() - 1)) | Half.quietNaN();
  Int Result = (Size < 113 << 23).choose(Subnormal, Normal);
  Result = (Size < Infinity).choose(Result, Half.infinity());
  Result = (Size < Infinity + 1).choose(Result, NaN);
  return Result | ((Bits >> 16) & Format::SignBit);
}

Value *saturate(IRBuilderBase &B, Value *Float, Type *To, bool Signed) {
  const unsigned Width = To->getScalarSizeInBits();
  const APInt Least =
      Signed ? APInt::getSignedMinValue(Width) : APInt(Width, 0);
  const double Limit = std::ldexp(1, int(Width - Signed));
  Value *Result =
      Signed ? B.CreateFPToSI(Float, To) : B.CreateFPToUI(Float, To);
  Result = B.CreateSelect(B.CreateFCmpOGE(Float, number(Float, Limit)),
                          ConstantInt::get(To, ~Least), Result);
  Result =
      B.CreateSelect(B.CreateFCmpOLE(Float, number(Float, Signed ? -Limit : 0)),
                     ConstantInt::get(To, Least), Result);
  return B.CreateSelect(B.CreateFCmpUNO(Float, Float), ConstantInt::get(To, 0),
                        Result);
}

// The rough quotient is a few units off, so its remainder fits in 32 bits even
// though the products that give it wrap.
Value *exactQuotient(IRBuilderBase &B, Value *X, Value *Y) {
  Value *Rough = B.CreateFDiv(X, Y);
  Int XBits = bitsOf(B, X), YBits = bitsOf(B, Y), RoughBits = bitsOf(B, Rough);
  Magnitude Top = Magnitude::of(XBits), Bottom = Magnitude::of(YBits);
  Int Doubled = (Top.Digits < Bottom.Digits).resize(32);
  Int N = Top.Digits << Doubled, D = Bottom.Digits;
  Value *Dividend = scaled(B, N, 0x1p23);
  Value *Ratio = B.CreateFDiv(Dividend, B.CreateSIToFP(D, X->getType()));
  // From well below, the correction is positive. There are no ties.
  Int Q = Int(B, B.CreateFPToSI(Ratio, N.type())) - 16;
  Int Rest = (N << 23) - Q * D;
  Q = Q + (Rest + (D >> 1)) / D;

  Int Exponent = Top.Exponent + 127 - Bottom.Exponent - Doubled;
  Int Exact = Magnitude{Q, Exponent}.bits() | (RoughBits & INT32_MIN);
  Int Usable = isPositiveNormal(XBits & INT32_MAX) &
               isPositiveNormal(YBits & INT32_MAX) &
               isPositiveNormal(RoughBits & INT32_MAX);
  return B.CreateSelect(Usable, floatOf(B, Exact), Rough);
}

// A step of Newton's brings the rough root within one unit, and the remainder
// then tells which way to go.
Value *exactRoot(IRBuilderBase &B, Value *X) {
  Int Bits = bitsOf(B, X);
  auto [Digits, Exponent] = Magnitude::of(Bits);
  Int N = Digits << (~Exponent & 1);
  Value *Root = B.CreateUnaryIntrinsic(Intrinsic::sqrt, scaled(B, N, 0x1p23));
  Int Q(B, B.CreateFPToSI(Root, N.type()));
  Int Square = N << 23, Rest = Square - Q * Q;
  Q = Q + Rest.signedQuotient(Q << 1);
  Rest = Square - Q * Q;
  Int Up = Rest.signedGreater(Q).resize(32);
  Q = Q + Up - (Rest + Q).signedLess(1).resize(32);

  Value *Exact = floatOf(B, Magnitude{Q, (Exponent + 127) >> 1}.bits());
  Value *Rough = B.CreateUnaryIntrinsic(Intrinsic::sqrt, X);
  return B.CreateSelect(isPositiveNormal(Bits), Exact, Rough);
}

} // namespace f16::numerics
