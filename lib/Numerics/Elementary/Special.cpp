//===- Special.cpp - The error and gamma functions, and the cube root -----===//

#include "Kernels.h"

using namespace llvm;

namespace f16::elementary {
namespace {

/// log(gamma(1 + A)) for A >= 0, with a small relative error even at its zeros.
Real logFactorial(Real A) {
  Flag IsLarge = A > 4;
  Real T = choose<Real>(IsLarge, 1, A - 1.25f) / choose(IsLarge, A, A + 3.25f);
  Real Small = (A * (A - 1)) * polynomial(T, LogFactorial);
  Real Log = logOfPositive(bits(A));
  Real Series = mulAdd(T, polynomial(T * T, Stirling), HalfLogOfTwoPi);
  return choose(IsLarge, mulAdd(A, Log - 1, mulAdd(Log, 0.5f, Series)), Small);
}

/// The bits of d, where gamma(x) is x! / d above zero and 1 / (|x|! d) below
/// it. By the reflection formula d is then -sin(pi |x|) / pi.
Word gammaDivisor(Real X) {
  Word Size = magnitude(X);
  auto [Halves, R] = reduceHalfTurns(fromBits(Size));
  Real Square = R * R;
  Real Sine = mulAdd(R * Square, polynomial(Square, SinPiOverPiTail), R);
  return choose(bits(X) < 0 && Size > bit_cast<int32_t>(0x1p-20f),
                bits(Sine) ^ ((Halves + 1) << 31), bits(X));
}

} // namespace

Real erf(Real X) {
  const bool IsBFloat = X.Owner->IsBFloat;
  const float Limit = IsBFloat ? BFloatErfLimit : HalfErfLimit;
  X = atMost(X, Limit);
  // Around the middle of the range, the terms hardly cancel.
  return X * polynomial(mulAdd(X, X, -Limit * Limit / 2),
                        IsBFloat ? ArrayRef(BFloatErf) : ArrayRef(HalfErf));
}

Real erfc(Real X) {
  const bool IsBFloat = X.Owner->IsBFloat;
  Real A = atMost(fromBits(magnitude(X)),
                  IsBFloat ? BFloatErfcLimit : HalfErfcLimit);
  // erfc(a) = e^(-a^2) * (1 + t * P(t)). The square is exact.
  Real T = A / (A + 2);
  Real Slope = polynomial(T - 0.375f,
                          IsBFloat ? ArrayRef(BFloatErfc) : ArrayRef(HalfErfc));
  auto [K, Growth] = expOfAny(0 - A * A);
  Real Upper = scale(mulAdd(T * Slope, Growth, Growth), K);
  if (IsBFloat)
    Upper = choose(isNaN(X), X, Upper);
  return choose(X < 0, 2 - Upper, Upper);
}

Real tgamma(Real X) {
  Word Size = magnitude(X), Divisor = gammaDivisor(X);
  Flag IsNegative = bits(X) < 0;
  // Past 64 the result is infinity or zero.
  Real Log = logFactorial(atMost(fromBits(Size), 64));
  auto [K, Growth] = expOfAny(flipSign(Log, bits(X)));
  Word Normal = normalize(Divisor & ~SignBit);
  Word Result = scaleBits(Growth / fromBits((Normal & FractionBits) | OneBits),
                          K + 127 - (Normal >> 23));
  Flag IsHuge = !IsNegative && Size > bit_cast<int32_t>(64.0f);
  Result = choose<Word>(Size == 0 || IsHuge, InfinityBits, Result);
  // Nothing is defined at a negative integer, nor at -infinity.
  Flag IsPole =
      IsNegative && Size != 0 && ((Divisor << 1) == 0 || Size == InfinityBits);
  return fromBits(
      choose<Word>(IsPole || isNaN(X), NaNBits, Result | (Divisor & SignBit)));
}

Real lgamma(Real X) {
  Word Size = magnitude(X), Divisor = gammaDivisor(X) & ~SignBit;
  // From 1 on, (x - 1)! needs no divisor, whose logarithm would cancel at 2.
  Flag IsDirect = bits(X) > OneBits - 1;
  Real Log = logFactorial(choose(IsDirect, X - 1, fromBits(Size)));
  Real Below = logOfPositive(choose<Word>(IsDirect, OneBits, Divisor));
  Real Result = (0 - Below) + flipSign(Log, bits(X));
  return fromBits(choose(Divisor == 0 || Size > InfinityBits - 1,
                         atLeast(Size, InfinityBits), bits(Result)));
}

Real cbrt(Real X) {
  auto [Exponent, F] = decompose(bits(X));
  // The exponent is made positive, and divided by 3 with a product.
  Word Biased = Exponent + 3 * 50;
  Word Third = (Biased * 21846) >> 16;
  Word Rest = Biased - Third * 3;
  Real Factor =
      choose<Real>(Rest == 0, 1,
                   choose<Real>(Rest == 1, CubeRootOf2, CubeRootOf4)) *
      powerOfTwo(Third - 50);
  Real Root = mulAdd(F * Factor, polynomial(F, CubeRootSlope), Factor);
  return choose(unsignedLess(bits(X) - 1, InfinityBits - 1), Root, X);
}

} // namespace f16::elementary
