//===- Exponential.cpp - Exponentials, hyperbolic functions, logarithms ---===//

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
  Real Scaled = F * Scale;
  return {mulAdd(Scaled, Slope, Scale), mulAdd(Scaled, Slope, Scale - 0.25f)};
}

constexpr float SinhOverflows = 89.5f;

/// log(2^E * (1 + F)) = E * log(2) + F * (SlopeHead + SlopeTail(F)).
Real logarithm(Real X, Split OfTwo, float SlopeHead,
               ArrayRef<float> SlopeTail) {
  Word Bits = bits(X);
  auto [Exponent, F] = decompose(Bits);
  Real E = toReal(Exponent);
  // Exact: the heads end at 2^-8, so this fits in 24 bits for both types.
  Real Head = mulAdd(E, OfTwo.Head, SlopeHead == 1 ? F : F * SlopeHead);
  Real Slope = polynomial(F, SlopeTail);
  Real Tail = OfTwo.Tail == 0 ? F * Slope : mulAdd(F, Slope, E * OfTwo.Tail);

  // Infinity and NaN stay, and a negative number becomes NaN.
  Word Special = choose<Word>(magnitude(X) == 0, InfinityBits | SignBit,
                              Bits | ((Bits >> 31) & NaNBits));
  Flag IsOrdinary = unsignedLess(Bits - 1, InfinityBits - 1);
  return choose(IsOrdinary, Head + Tail, fromBits(Special));
}

} // namespace

Real exp(Real X) { return exponential(X, Log2OfE); }
Real exp2(Real X) { return exponential(X, {1, 0}); }
Real exp10(Real X) { return exponential(X, Log2OfTen); }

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

Real log(Real X) { return logarithm(X, LogOfTwo, LogHead, LogTail); }
Real log2(Real X) { return logarithm(X, {1, 0}, Log2Head, Log2Tail); }
Real log10(Real X) { return logarithm(X, Log10OfTwo, Log10Head, Log10Tail); }

} // namespace f16::elementary
