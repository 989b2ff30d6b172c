//===- Trigonometric.cpp - sin, cos, tan and their inverses ---------------===//

#include "Kernels.h"

using namespace llvm;

namespace f16::elementary {
namespace {

constexpr float Pi = numbers::pif;

/// x / pi, less a multiple of 2, as a sum. Only the tail is rounded.
struct Quotient {
  Real Head, Middle, Tail;
};

/// X * (Head + Middle + Tail).
Quotient multiply(Real X, Real Head, Real Middle, Real Tail) {
  return {X * Head, X * Middle, X * Tail};
}

/// Payne and Hanek's reduction. For x = m * 2^e with an integer m, the bits of
/// 2^e / pi from the twos upwards add whole periods, so they are skipped.
Quotient divideBFloatByPi(Real X) {
  Word Skipped = atLeast((bits(X) >> 23) - (127 + 7), 0);
  std::array<Word, 3> Window = {InversePiWords[0], InversePiWords[1],
                                InversePiWords[2]};
  for (int First = 1; First < 4; ++First) {
    Flag Reached = Skipped > 32 * First - 1;
    for (int I = 0; I < 3; ++I)
      Window[I] = choose<Word>(Reached, InversePiWords[First + I], Window[I]);
  }
  Word Shift = Skipped & 31;
  auto Join = [&](Word High, Word Low) {
    return (High << Shift) | shiftInZeros(shiftInZeros(Low, 1), 31 - Shift);
  };
  Word High = Join(Window[0], Window[1]), Low = Join(Window[1], Window[2]);
  // Pieces of 16 bits, whose products with the 8 of m are exact.
  return multiply(X * powerOfTwo(0 - Skipped),
                  toReal(shiftInZeros(High, 16)) * 0x1p-15f,
                  toReal(High & 0xffff) * 0x1p-31f,
                  toReal(shiftInZeros(Low, 8)) * 0x1p-55f);
}

/// x = pi * (Halves + Rest), where the rest is within about 1/2 of zero.
struct Angle {
  Word Halves;
  Quotient Rest;
};

Angle reduce(Real X) {
  auto [Head, Middle, Tail] =
      X.Owner->IsBFloat ? divideBFloatByPi(X)
                        : multiply(X, InversePi[0], InversePi[1], InversePi[2]);
  // Touching the sum's bits makes x87 round it, and so pick the same integer.
  auto [Halves, Whole] = nearestInteger(fromBits(bits(Head + Middle) & ~1));
  return {Halves, {Head - Whole, Middle, Tail}};
}

/// sin(pi * R), for an R within about 1/2 of zero.
Real sinPi(Real R) {
  return mulAdd(R, polynomial(R * R, SinPiTail), R * SinPiHead);
}

/// Where the sum cancels, its first addition is exact.
Real sinPi(const Quotient &Q) { return sinPi((Q.Head + Q.Middle) + Q.Tail); }

/// (-1)^Halves * sin(pi * R). Adding zero makes a zero positive, as C asks.
Real signedSinPi(Word Halves, Real R) {
  return flipSign(sinPi(R), Halves << 31) + 0;
}

/// cos(pi * Q), as the sine of the distance to the nearer zero.
Real cosPi(const Quotient &Q) {
  Word Away = bits(Q.Head + Q.Middle) ^ SignBit;
  Real Half = fromBits((Away & SignBit) | bit_cast<int32_t>(0.5f));
  return flipSign(sinPi(Quotient{Q.Head + Half, Q.Middle, Q.Tail}), Away);
}

/// asin(x) up to 1/2. Above it, the s of asin(x) = pi/2 - 2s. NaN above 1.
Real reducedArcsine(Real X, Flag IsLarge) {
  Real Square = choose(IsLarge, mulAdd(X, -0.5f, 0.5f), X * X);
  Real Root = choose(IsLarge, squareRoot(Square), X);
  Real Result = mulAdd(Root * Square, polynomial(Square, AsinTail), Root);
  return choose<Real>(X > 1, NAN, Result);
}

} // namespace

HalfTurns reduceHalfTurns(Real X) {
  // Every larger bfloat is even. The product keeps an infinity invalid.
  if (X.Owner->IsBFloat)
    X = choose(X > 256, X * 0, X);
  auto [Halves, Whole] = nearestInteger(X);
  return {Halves, X - Whole};
}

Real sinpi(Real X) {
  auto [Halves, Rest] = reduceHalfTurns(X);
  return signedSinPi(Halves, Rest);
}

Real cospi(Real X) {
  auto [Halves, Rest] = reduceHalfTurns(X);
  return signedSinPi(Halves, 0.5f - fromBits(magnitude(Rest)));
}

Real tanpi(Real X) {
  Real Sine = sinpi(X);
  return Sine / cospi(X);
}

Real sin(Real X) {
  auto [Halves, Rest] = reduce(X);
  return flipSign(sinPi(Rest), Halves << 31);
}

Real cos(Real X) {
  auto [Halves, Rest] = reduce(X);
  return flipSign(cosPi(Rest), Halves << 31);
}

Real tan(Real X) {
  Quotient Rest = reduce(X).Rest;
  return sinPi(Rest) / cosPi(Rest);
}

Real asin(Real X) {
  Flag IsLarge = X > 0.5f;
  Real S = reducedArcsine(X, IsLarge);
  return choose(IsLarge, mulAdd(S, -2, Pi / 2), S);
}

Real acos(Real X) {
  Real Size = fromBits(magnitude(X));
  Flag IsLarge = Size > 0.5f;
  Real S = flipSign(reducedArcsine(Size, IsLarge), bits(X));
  return choose(IsLarge, mulAdd(S, 2, choose<Real>(X < 0, Pi, 0)), Pi / 2 - S);
}

Real atan(Real X) {
  Flag IsLarge = X > 1;
  Real Z = choose(IsLarge, 1 / X, X);
  Real Square = Z * Z;
  Real S = mulAdd(Z * Square, polynomial(Square, AtanTail), Z);
  return choose(IsLarge, Pi / 2 - S, S);
}

Real asinpi(Real X) { return asin(X) * numbers::inv_pif; }
Real acospi(Real X) { return acos(X) * numbers::inv_pif; }
Real atanpi(Real X) { return atan(X) * numbers::inv_pif; }

} // namespace f16::elementary
