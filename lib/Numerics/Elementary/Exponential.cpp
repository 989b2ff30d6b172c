//===- Exponential.cpp - Exponentials and hyperbolic functions ------------===//

#include "Kernels.h"

using namespace llvm;

namespace f16::elementary {
namespace {

/// A power as 2^K * (1 + F * Slope), with F near [-1/2, 1/2].
struct Power {
  Word K;
  Real F, Slope;
};

/// 2^(X * Log2Base). X has 11 bits and the head 13, so their product is exact,
/// and so is its distance from K.
Power raise(Real X, Split Log2Base) {
  Real Head = Log2Base.Head == 1 ? X : X * Log2Base.Head;
  auto [K, Whole] = nearestInteger(Head);
  Real F = Head - Whole;
  if (Log2Base.Tail != 0)
    F = mulAdd(X, Log2Base.Tail, F);
  return {K, F, polynomial(F, Exp2Slope)};
}

Real exponential(Real X, Split Log2Base) {
  bool IsBFloat = X.Owner->IsBFloat;
  // Past this, the result is zero or infinity.
  float Limit = std::ceil((IsBFloat ? 136 : 26) / Log2Base.Head);
  auto [K, F, Slope] = raise(atMost(atLeast(X, -Limit), Limit), Log2Base);
  if (!IsBFloat) {
    Real Scale = powerOfTwo(K);
    return mulAdd(F * Scale, Slope, Scale);
  }
  return fromBits(choose(magnitude(X) > InfinityBits, bits(X),
                         scaleBits(mulAdd(F, Slope, 1), K)));
}

/// A quarter of e^x and of e^x - 1. A quarter, since it is still finite at the
/// first bfloat whose sinh overflows.
struct Growth {
  Real Whole, LessOne;
};

Growth quarterExp(Real X, Split Log2Base, float Limit) {
  auto [K, F, Slope] = raise(atMost(X, Limit), Log2Base);
  Real Scale = powerOfTwo(K - 2);
  Real Step = F * Scale;
  return {mulAdd(Step, Slope, Scale), mulAdd(Step, Slope, Scale - 0.25f)};
}

constexpr float SinhOverflows = 89.5f;

Real exponentialLessOne(Real X, Split Log2Base) {
  // Beyond these, the result is -1 or infinity.
  const float Least = std::floor(-26 / Log2Base.Head);
  const float Most = std::floor(4 * 129.4f / Log2Base.Head) / 4;
  return quarterExp(atLeast(X, Least), Log2Base, Most).LessOne * 4;
}

} // namespace

Real exp(Real X) { return exponential(X, Log2OfE); }
Real exp2(Real X) { return exponential(X, {1, 0}); }
Real exp10(Real X) { return exponential(X, Log2OfTen); }

Real expm1(Real X) { return exponentialLessOne(X, Log2OfE); }
Real exp2m1(Real X) { return exponentialLessOne(X, {1, 0}); }
Real exp10m1(Real X) { return exponentialLessOne(X, Log2OfTen); }

Scaled expOfAny(Real X) {
  auto [K, Whole] = nearestInteger(X * numbers::log2ef);
  // The first step is exact.
  Real R = mulAdd(Whole, -LogOfTwo.Tail, mulAdd(Whole, -LogOfTwo.Head, X));
  Real F = R * numbers::log2ef;
  return {K, mulAdd(F, polynomial(F, Exp2Slope), 1)};
}

Real sinh(Real X) {
  // With m = e^x - 1, sinh x = (m + m / e^x) / 2, and nothing cancels.
  auto [Whole, LessOne] = quarterExp(X, Log2OfE, SinhOverflows);
  return mulAdd(LessOne / Whole, 0.25f, LessOne) * 2;
}

Real cosh(Real X) {
  Real Whole = quarterExp(X, Log2OfE, SinhOverflows).Whole;
  return (Whole + 0.0625f / Whole) * 2;
}

Real tanh(Real X) {
  // With m = e^2x - 1, tanh x = m / (m + 2). It rounds to 1 well before 8.
  Real LessOne = quarterExp(X, {2 * Log2OfE.Head, 2 * Log2OfE.Tail}, 8).LessOne;
  return LessOne / (LessOne + 0.5f);
}

} // namespace f16::elementary
