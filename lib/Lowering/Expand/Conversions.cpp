//===- Conversions.cpp - To and from wider floats -------------------------===//

#include "../Tuning/LateConversions.h"
#include "Emitter.h"

using namespace llvm;

namespace f16::lowering {

Value *Emitter::widen(Int X) {
  if (!Fmt.isHalf())
    return real(X.resize(32) << 16);
  if (isNative(op::Widen))
    return B.CreateFPExt(real(X), X.type()->getWithNewType(B.getFloatTy()));
  if (convertsLater(X))
    return widenLater(B, X);
  Value *Size = isStrict() ? widenQuietly(X) : widenHalf(X);
  return real(bits(Size) | (X & Format::SignBit).resize(32) << 16);
}

// The bits land at the top of float's range, where the sign is covered and
// infinity and NaN keep their meaning, and an exact product brings the rest
// down. That reads a subnormal as if it had a leading one; 2N - 2^-14 takes it
// away again, and is below N in that case alone. No step sees a subnormal
// float.
Value *Emitter::widenHalf(Int X) {
  Value *High = real(X.resize(32) << 13 | 0xe0 << 23);
  Value *Normal = B.CreateFMul(High, constant(High, 0x1p-112));
  Value *Subnormal =
      B.CreateFAdd(B.CreateFSub(Normal, constant(High, 0x1p-14)), Normal);
  return B.CreateSelect(B.CreateFCmpOLT(Subnormal, Normal), Subnormal, Normal);
}

// Raises nothing, keeps a NaN signalling, and gives +0 in every rounding mode.
Value *Emitter::widenQuietly(Int X) {
  Int Size = magnitude(X).resize(32);
  Int Bias = (Size < Half.infinity()).choose(Size.constant(112), 224);
  Value *Count = toFloat(Size);
  Int Subnormal = bits(B.CreateFMul(Count, constant(Count, 0x1p-24)));
  return real(
      (Size < Half.minNormal()).choose(Subnormal, (Size << 13) + (Bias << 23)));
}

Value *Emitter::widenTo(Int X, Type *Lane) {
  Value *Float = widen(X);
  if (Lane->isFloatTy())
    return Float;
  Type *To = X.type()->getWithNewType(Lane);
  if (!floatLosesSubnormals())
    return B.CreateFPExt(Float, To);
  // A subnormal is a count of the smallest one.
  Value *Count = real(bits(toFloat(magnitude(X).resize(32))) |
                      (X & Format::SignBit).resize(32) << 16);
  Int IsSubnormal = magnitude(X) < Fmt.minNormal();
  Value *Wide = B.CreateFPExt(B.CreateSelect(IsSubnormal, Count, Float), To);
  return B.CreateFMul(
      Wide,
      B.CreateSelect(IsSubnormal, constant(Wide, 0x1p-133), constant(Wide, 1)));
}

Int Emitter::narrow(Value *Wide) {
  Type *Lane = Wide->getType()->getScalarType();
  if (Lane->isFloatTy())
    return narrowFloat(Wide);
  return narrowDouble(Lane->isDoubleTy() ? Wide : toOddDouble(Wide));
}

// A sum of 1.5 * 2^13 times the value's power of two (2^-14 at least) has the
// half's last place. What reaches 2^16 overflows in the first product.
Value *Emitter::roundInFloat(Value *Float) {
  if (!Fmt.isHalf() || isNative(op::Narrow))
    return widen(narrow(Float));
  Value *Power = real(bits(Float) & 0x7f800000);
  Value *Floor = constant(Power, 0x1p-14), *Limit = constant(Power, 0x1p16);
  Power = B.CreateSelect(B.CreateFCmpOGT(Power, Floor), Power, Floor);
  Power = B.CreateSelect(B.CreateFCmpOLT(Power, Limit), Power, Limit);
  Value *Addend = B.CreateFMul(Power, constant(Power, 0x1.8p13));
  Value *Rounded = B.CreateFSub(B.CreateFAdd(Float, Addend), Addend);
  Rounded = B.CreateFMul(B.CreateFMul(Rounded, constant(Power, 0x1p112)),
                         constant(Power, 0x1p-112));
  return call(Intrinsic::copysign, {Rounded, Float});
}

Int Emitter::narrowFloat(Value *Float) {
  if (isNative(op::Narrow)) {
    if (Fmt.isHalf() && T.fusesNarrowing() && !Flags.approxFunc())
      Float = barrier(Float);
    Type *To = Float->getType()->getWithNewType(Fmt.type(B.getContext()));
    return bits(B.CreateFPTrunc(Float, To));
  }
  if (isStrict() || (Fmt.isHalf() && !T.hasPlainFloat()))
    return narrowOnBits(Float);
  if (Fmt.isHalf() && convertsLater(Float))
    return integer(narrowLater(B, Float, Flags));
  return Fmt.isHalf() ? narrowToHalf(Float) : narrowToBFloat(Float);
}

// Adding 2^13 times the value's own power of two (2^-14 at least) makes the
// hardware round to the half's last place, and leaves the significand in the
// sum's low bits. The addend's low bits hold the half's exponent, less one for
// the leading bit, so those of the sum are the result.
Int Emitter::narrowToHalf(Value *Float) {
  constexpr int MinNormal = 113 << 23;
  Int Bits = bits(Float);
  Value *Size = real(Bits & 0x7fffffff);
  Value *Limit = constant(Size, 0x1p16), *Floor = constant(Size, 0x1p-14);
  Value *Clamped = B.CreateSelect(B.CreateFCmpOLT(Size, Limit), Size, Limit);
  Value *Scale = real(bits(Clamped) & 0x7f800000);
  Int Power = bits(B.CreateSelect(B.CreateFCmpOGT(Scale, Floor), Scale, Floor));
  Int Addend = Power + (Power >> 13) + ((13 << 23) - (MinNormal >> 13));
  Int Result = bits(B.CreateFAdd(Clamped, real(Addend)));
  if (!Flags.noNaNs())
    Result = Result | (Bits & 0x7fffffff)
                          .signedGreater(0x7f800000)
                          .choose(Bits.constant(Half.quietBit()), 0);
  // In the high half, one arithmetic shift lets x86 pack lanes as they are.
  return ((Result << 16) | (Bits & INT32_MIN)).signedShift(16).resize(16);
}

Int Emitter::narrowToBFloat(Value *Float) {
  Int Bits = bits(Float);
  Int Rounded = Bits + ((Bits >> 16) & 1) + 0x7fff;
  // The carry could turn a NaN into something else.
  if (!Flags.noNaNs())
    Rounded = integer(B.CreateFCmpUNO(Float, Float))
                  .choose(Bits | BFloat.quietBit() << 16, Rounded);
  return (Rounded >> 16).resize(16);
}

Int Emitter::narrowExactly(Value *Float) {
  return Fmt.isHalf() ? narrowFloat(Float) : (bits(Float) >> 16).resize(16);
}

Int Emitter::roundToOdd(Int Bits, unsigned Dropped) {
  int64_t Low = (int64_t(1) << Dropped) - 1;
  return (Bits | ((Bits & Low) + Low)) & ~Low;
}

// Rounding to odd with two bits to spare makes a second rounding harmless.
Int Emitter::narrowDouble(Value *Double) {
  if (isNative(op::NarrowDouble))
    return bits(B.CreateFPTrunc(
        Double, Double->getType()->getWithNewType(Fmt.type(B.getContext()))));
  if (isStrict() || floatLosesSubnormals() || !T.hasPlainFloat())
    return narrowOnBits(Double);

  auto ToFloat = [&](Int Odd) {
    return B.CreateFPTrunc(real(Odd),
                           Odd.type()->getWithNewType(B.getFloatTy()));
  };
  // With so few bits, whatever a bfloat can tell from zero is exact in float.
  if (!Fmt.isHalf() || !T.is(Family::AMDGPU))
    return narrowFloat(ToFloat(roundToOdd(bits(Double), 50 - Fmt.Fraction)));
  // In 32-bit registers it is cheaper to collapse just the low word.
  return narrowFloat(byLane(Double, [&](ArrayRef<Value *> Lane) {
    Value *Words =
        B.CreateBitCast(Lane[0], FixedVectorType::get(B.getInt32Ty(), 2));
    Int Low = integer(B.CreateExtractElement(Words, uint64_t(0)));
    Words = B.CreateInsertElement(
        Words, (Low != 0).choose(Low.constant(1 << 30), 0), uint64_t(0));
    return barrier(ToFloat(integer(B.CreateBitCast(Words, B.getInt64Ty()))));
  }));
}

// Works for the three kinds of long double, whose layouts have little in
// common: step back if the conversion went away from zero, and mark the loss.
Value *Emitter::toOddDouble(Value *Long) {
  Value *Near =
      B.CreateFPTrunc(Long, Long->getType()->getWithNewType(B.getDoubleTy()));
  Value *Back = B.CreateFPExt(Near, Long->getType());
  Int Bits = bits(Near);
  Int Above = integer(B.CreateFCmpOGT(Back, Long));
  Int Below = integer(B.CreateFCmpOLT(Back, Long));
  Int Away = Bits.isNegative().choose(Below, Above);
  return real((Bits - Away.resize(64)) | (Above | Below).resize(64));
}

} // namespace f16::lowering
