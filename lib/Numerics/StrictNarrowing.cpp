//===- StrictNarrowing.cpp - Narrowing that assumes nothing ---------------===//
//
// For strict floating point, for targets that flush subnormals, and for those
// whose float arithmetic is slow or keeps excess precision.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Numerics/Emitter.h"

using namespace llvm;

namespace f16::numerics {

Int Emitter::narrowOnBits(Value *FloatOrDouble) {
  Int Bits = bits(FloatOrDouble);
  const int Width = Bits.width();
  const int Fraction = Width == 32 ? 23 : 52;
  const int64_t Leading = int64_t(1) << Fraction;
  const int64_t Largest = INT64_MAX >> (64 - Width);
  const int64_t Infinity = Largest & -Leading;
  const int Rebias = (Width == 32 ? 127 : 1023) - Fmt.bias();

  Int Size = Bits & Largest;
  Int Field = (Size >> Fraction).max(1);
  Int Significand = Size - ((Field - 1) << Fraction);
  Int Exponent = (Field - Rebias).signedMax(1);
  // A subnormal result drops more bits; past this limit only their sum counts.
  Int Dropped =
      (Exponent - Field + (Rebias + Fraction - Fmt.Fraction)).min(Fraction + 2);
  Int Truncated = ((Exponent - 1) << Fmt.Fraction) + (Significand >> Dropped);
  Int Rest = Significand << (Bits.constant(Width) - Dropped);

  // Anything too large rounds as a value just under infinity does.
  Int Finite = Size < Infinity;
  Int TooLarge = Truncated > Fmt.infinity() - 1;
  Truncated = Truncated.min(Fmt.infinity() - 1);
  Rest = Finite.choose(TooLarge.choose(-2, Rest), 0);

  Int Result = Truncated;
  if (isStrict()) {
    Result = roundInCurrentMode(Truncated, Rest, Bits.isNegative());
    Int Overflow = Finite & (TooLarge | (Result == Fmt.infinity()));
    Int Underflow = (Rest != 0) & (Result < Fmt.minNormal());
    Int Invalid = Size - (Infinity + 1) < Leading / 2 - 1;
    Result = Result | raise(Overflow, Underflow, Invalid).resize(Width);
  } else {
    Result = Result + ((Rest | (Truncated & 1)) > ~Largest).resize(Width);
    if (M.HasX87 && Fmt.isHalf() && !Flags.noInfs()) {
      Int Overflow = Finite & (Result == Fmt.infinity());
      Int Never = Overflow.constant(0);
      Result = Result | raise(Overflow, Never, Never).resize(Width);
    }
  }
  Int Special =
      (Size > Infinity).choose(Bits.constant(Fmt.quietNaN()), Fmt.infinity());
  return copySign(Finite.choose(Result, Special).resize(16),
                  (Bits >> (Width - 16)).resize(16));
}

// The floats at 2^25 are four apart. Adding the last bit kept, the first bit
// dropped and the sum of the rest makes the hardware take the same decision,
// and raise "inexact" when it should.
Int Emitter::roundInCurrentMode(Int Truncated, Int Rest, Int Negative) {
  Int Probe = ((Truncated & 1) << 2).resize(32) |
              Rest.isNegative().resize(32) << 1 | ((Rest << 1) != 0).resize(32);
  Int Sign = Negative.resize(32) << 31;
  Int Sum = bits(B.CreateFAdd(real(Sign | (127 + 25) << 23),
                              real(Sign | bits(toFloat(Probe)))));
  return (Truncated & ~1) + (Sum & 3).resize(Truncated.width());
}

// Squares a float that raises the exception. The result is always false; using
// it makes x87 store the square, which is when it notices.
Int Emitter::raise(Int Overflow, Int Underflow, Int Invalid) {
  constexpr int Huge = 0x7f000000, Tiny = 0x00800000, One = 0x3f800000,
                SignallingNaN = 0x7fa00000;
  Int Harmless = Overflow.resize(32).constant(One);
  Value *Factor = real(Overflow.choose(
      Huge, Underflow.choose(Tiny, Invalid.choose(SignallingNaN, Harmless))));
  return bits(B.CreateFMul(Factor, Factor)) == 2;
}

} // namespace f16::numerics
