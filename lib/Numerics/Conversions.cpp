//===- Conversions.cpp - To and from wider floats -------------------------===//

#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Numerics/Emitter.h"

using namespace llvm;

namespace f16::numerics {

Value *Emitter::convert(Value *Float, Type *Lane) {
  IRBuilderBase::FastMathFlagGuard Guard(B);
  FastMathFlags Only;
  Only.setApproxFunc(Flags.approxFunc() && M.isGPU());
  B.setFastMathFlags(Only);
  Type *To = Float->getType()->getWithNewType(Lane);
  return Lane->is16bitFPTy() ? B.CreateFPTrunc(Float, To)
                             : B.CreateFPExt(Float, To);
}

Value *Emitter::widen(Int X) {
  F16_ASSERT(X.width() == 16, "a 16-bit float is given by its bits");
  if (Fmt.isHalf() && M.Widens)
    return convert(real(X), B.getFloatTy());
  if (isStrict())
    return widenStrictly(X);
  if (!Fmt.isHalf())
    return real(X.resize(32) << 16);
  if (convertsLater(X))
    return M.WidenHalf(B, X);
  return real(bits(widenHalf(X)) | (X & Format::SignBit).resize(32) << 16);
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

// A signalling NaN raises "invalid" and becomes quiet, as it does in its own
// square. Only a NaN enters the product, so that nothing is flushed.
Value *Emitter::widenStrictly(Int X) {
  Value *Float =
      Fmt.isHalf() ? unpackHalf(B, X.resize(32)) : real(X.resize(32) << 16);
  Int IsNaN = isNaN(X);
  Value *Factor = real(IsNaN.choose(bits(Float), 0));
  return real(IsNaN.choose(bits(B.CreateFMul(Factor, Factor)), bits(Float)));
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
  F16_ASSERT(Lane->isFloatingPointTy() && !Lane->is16bitFPTy(),
             "only a wider float is narrowed");
  if (Lane->isFloatTy())
    return narrowFloat(Wide);
  return narrowDouble(
      Lane->isDoubleTy() ? Wide : narrowToOdd(B, Wide, B.getDoubleTy()));
}

Value *Emitter::roundInFloat(Value *Float) {
  if (!Fmt.isHalf() || M.Narrows)
    return widen(narrow(Float));
  return roundWithin(B, Float, APFloat::IEEEhalf());
}

Int Emitter::narrowFloat(Value *Float) {
  if (M.Narrows)
    return bits(convert(Float, Fmt.type(B.getContext())));
  if (isStrict() || (Fmt.isHalf() && !M.HasPlainFloat))
    return narrowOnBits(Float);
  if (Fmt.isHalf() && convertsLater(Float))
    return integer(M.NarrowToHalf(B, Float, Flags));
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
  // What rounds to infinity is scaled until it overflows, to raise that flag.
  // The factor is the least that does so, in case the product is speculated.
  if (!M.isGPU() && !Flags.noInfs() &&
      !isa<FixedVectorType>(Float->getType())) {
    Value *TooLarge = B.CreateFCmpOGE(Size, constant(Size, 65520));
    Size = B.CreateFMul(Size,
                        B.CreateSelect(TooLarge, constant(Size, 0x1.001002p112),
                                       constant(Size, 1)));
  }
  Value *Clamped = B.CreateSelect(B.CreateFCmpOLT(Size, Limit), Size, Limit);
  Value *Scale = real(bits(Clamped) & 0x7f800000);
  Int Power = bits(B.CreateSelect(B.CreateFCmpOGT(Scale, Floor), Scale, Floor));
  Int Addend = Power + (Power >> 13) + ((13 << 23) - (MinNormal >> 13));
  Int Result = bits(B.CreateFAdd(Clamped, real(Addend)));
  // A NaN keeps its payload, as it does in F16C.
  if (!Flags.noNaNs()) {
    Int Payload = ((Bits >> 13) & (Half.quietBit() - 1)) | Half.quietBit();
    Result = Result |
             (Bits & 0x7fffffff).signedGreater(0x7f800000).choose(Payload, 0);
  }
  // In the high half, one arithmetic shift lets x86 pack lanes as they are.
  return ((Result << 16) | (Bits & INT32_MIN)).signedShift(16).resize(16);
}

Int Emitter::narrowToBFloat(Value *Float) {
  Int Bits = bits(Float);
  Int Rounded = Bits + ((Bits >> 16) & 1) + 0x7fff;
  // The carry could turn a NaN into something else.
  if (!Flags.noNaNs() && !(M.HasShortNaNs && isShortIfNaN(Float)))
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
  if (M.NarrowsDouble)
    return bits(convert(Double, Fmt.type(B.getContext())));
  if (isStrict() || floatLosesSubnormals() || !M.HasPlainFloat)
    return narrowOnBits(Double);

  auto ToFloat = [&](Int Odd) {
    return B.CreateFPTrunc(real(Odd),
                           Odd.type()->getWithNewType(B.getFloatTy()));
  };
  // With so few bits, whatever a bfloat can tell from zero is exact in float.
  if (!Fmt.isHalf() || M.Kind != GPU::AMDGPU)
    return narrowFloat(ToFloat(roundToOdd(bits(Double), 50 - Fmt.Fraction)));
  // In 32-bit registers it is cheaper to collapse just the low word.
  return narrowFloat(byLane(B, Double, [&](ArrayRef<Value *> Lane) {
    Value *Words =
        B.CreateBitCast(Lane[0], FixedVectorType::get(B.getInt32Ty(), 2));
    Int Low = integer(B.CreateExtractElement(Words, uint64_t(0)));
    Words = B.CreateInsertElement(
        Words, (Low != 0).choose(Low.constant(1 << 30), 0), uint64_t(0));
    return ToFloat(integer(B.CreateBitCast(Words, B.getInt64Ty())));
  }));
}

} // namespace f16::numerics
