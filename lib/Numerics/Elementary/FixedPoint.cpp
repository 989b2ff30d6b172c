//===- FixedPoint.cpp - pow and atan2 -------------------------------------===//
//
// With 2^32 inputs these have too many hard cases to list. They work in
// integers instead, so that every target at least gives the same bits. Qn is an
// integer that counts units of 2^-n.
//
//===----------------------------------------------------------------------===//

#include "Kernels.h"

using namespace llvm;

namespace f16::elementary {
namespace {

/// A * B * 2^-Shift, rounded down.
Word multiply(Word A, Word B, int Shift) {
  Long Factor = B.Emitted ? toLong(B) : Long(B.Literal);
  return toWord((toLong(A) * Factor) >> Shift);
}

/// A polynomial whose coefficients and result are Q30, at \p X in Q(Point).
Word fixedPolynomial(Word X, int Point, ArrayRef<int32_t> Coefficients) {
  Word Sum = Coefficients.back();
  for (int32_t Coefficient : reverse(Coefficients.drop_back()))
    Sum = multiply(X, Sum, Point) + Coefficient;
  return Sum;
}

/// The bits of the float X * 2^K, for a positive \p X. The lowest \p Excess
/// bits are rounded away, to odd, and must leave at most 24.
Word pack(Word X, int Excess, Word K) {
  Word Kept = (X >> Excess) | toWord((X & ((1 << Excess) - 1)) != 0);
  return scaleBits(toReal(Kept), K + Excess);
}

/// The bits of |X|^Y, for a finite \p X other than zero.
Word positivePower(Real X, Real Y) {
  auto [Exponent, Fraction] = decompose(magnitude(X));
  Word F = nearestInteger(Fraction * 0x1p11f).Integer; // Q11, exact.
  Word Slope = fixedPolynomial(F << 21, 32, FixedLog2Slope);
  Long Log = (toLong(Exponent) << 41) + toLong(F) * toLong(Slope); // Q41

  // |y| = Digits * 2^(field - 137). Past 2^20, where the shift stops at zero,
  // the result is out of range anyway, or exactly 1.
  Word Digits = significand(bits(Y)) >> 13;
  Word Shift = atMost(atLeast(137 + 9 - (magnitude(Y) >> 23), 0), 63);
  Long Signed = toLong(choose(bits(Y) < 0, 0 - Digits, Digits));
  Long Product = (Log * Signed) >> toLong(Shift); // Q32

  // Read as signed, the low word is the distance from the nearest integer.
  Word K = toWord((Product + (int64_t(1) << 31)) >> 32);
  Word Power = fixedPolynomial(toWord(Product), 32, FixedExp2);
  // An exact power can be a tie, as many squares are. Rounding away the five
  // bits that hold the error puts it back on the tie.
  return pack((Power + 16) >> 5, 2, K - 25);
}

} // namespace

Real pow(Real X, Real Y) {
  Word SizeX = magnitude(X), SizeY = magnitude(Y);
  Flag IsZero = SizeX == 0;
  Flag IsExtreme = IsZero || SizeX == InfinityBits;
  Word Extreme = choose<Word>(choose(IsZero, bits(Y), bits(Y) ^ SignBit) < 0,
                              InfinityBits, 0);
  Word Result = choose(IsExtreme, Extreme, positivePower(X, Y));

  // For |y| >= 1, the units bit of y as the sign, and then its fraction.
  Word Units = significand(SizeY)
               << atMost(atLeast((SizeY >> 23) - 119, 0), 31);
  Flag IsInteger = SizeY > OneBits - 1 && (Units << 1) == 0;
  Result = Result | choose<Word>(IsInteger, Units & bits(X), 0);

  Flag IsComplex = bits(X) < 0 && !(IsInteger || IsExtreme);
  Result = choose<Word>(IsComplex || isNaN(X) || isNaN(Y), NaNBits, Result);
  return fromBits(
      choose<Word>(SizeY == 0 || bits(X) == OneBits, OneBits, Result));
}

Real atan2(Real Y, Real X, bool InHalfTurns) {
  Word SizeX = magnitude(X), SizeY = magnitude(Y);
  Flag IsSteep = SizeY > SizeX;
  Word Small = choose(IsSteep, SizeX, SizeY);
  Word Large = choose(IsSteep, SizeY, SizeX);
  Flag IsOnAxis = Small == 0 || (Large == InfinityBits && Small != Large);
  Small = normalize(Small);
  Large = normalize(Large);

  // z = Small / Large = Digits * 2^K. The one division of floats rounds alike
  // everywhere: it is in range, and x87's first rounding is too fine to matter.
  Word Ratio = bits(fromBits((Small & FractionBits) | OneBits) /
                    fromBits((Large & FractionBits) | OneBits));
  Word Digits = significand(Ratio) << 7; // Q30
  Word K = choose<Word>(IsOnAxis, -300,
                        (Small >> 23) - (Large >> 23) + (Ratio >> 23) - 127);
  Word Z = Digits >> atMost(atLeast(0 - K, 0), 31);
  // atan(z) / z. It is less than 1, which decides a tie in z itself.
  Word Slope = fixedPolynomial(multiply(Z, Z, 30), 30, FixedAtanSlope);

  Flag IsLeft = bits(X) < 0;
  Word Angle = multiply(Z, Slope, 31); // Q29
  Angle = choose(IsSteep, FixedHalfPi - Angle, Angle);
  Angle = choose(IsLeft, 2 * FixedHalfPi - Angle, Angle);
  // Near zero, the result needs an exponent of its own.
  Flag IsTurned = IsSteep || IsLeft;
  Angle = choose(IsTurned, Angle, multiply(Digits, Slope, 31));
  if (InHalfTurns)
    Angle = multiply(Angle, FixedTwoOverPi, 31);
  Word Result =
      pack(Angle, 7, choose<Word>(IsTurned, 0, K) - (InHalfTurns ? 30 : 29));
  Result = choose<Word>(isNaN(X) || isNaN(Y), NaNBits, Result);
  return fromBits(Result | (bits(Y) & SignBit));
}

} // namespace f16::elementary
