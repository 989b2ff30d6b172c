//===- Logarithmic.cpp - Logarithms and inverse hyperbolic functions ------===//

#include "Kernels.h"

using namespace llvm;

namespace f16::elementary {
namespace {

/// log(2^E * (1 + F)) = E * log(2) + F * (SlopeHead + SlopeTail(F)).
struct Base {
  Split OfTwo;
  float SlopeHead;
  ArrayRef<float> SlopeTail;
};

constexpr Base Natural = {LogOfTwo, LogHead, LogTail};
constexpr Base Binary = {{1, 0}, Log2Head, Log2Tail};
constexpr Base Decimal = {Log10OfTwo, Log10Head, Log10Tail};

Real logOfParts(Decomposed Parts, const Base &In) {
  Real E = toReal(Parts.Exponent), F = Parts.Fraction;
  // The heads end at 2^-8, so for a 16-bit argument this is exact.
  Real Head =
      mulAdd(E, In.OfTwo.Head, In.SlopeHead == 1 ? F : F * In.SlopeHead);
  Real Slope = polynomial(F, In.SlopeTail);
  Real Tail =
      In.OfTwo.Tail == 0 ? F * Slope : mulAdd(F, Slope, E * In.OfTwo.Tail);
  return Head + Tail;
}

/// \p Log where \p X is positive and finite. Otherwise infinity and NaN stay,
/// and a negative number becomes NaN.
Real withSpecialCases(Real X, Real Log) {
  Word Bits = bits(X);
  Word Special = choose<Word>(magnitude(X) == 0, InfinityBits | SignBit,
                              Bits | ((Bits >> 31) & NaNBits));
  Flag IsOrdinary = unsignedLess(Bits - 1, InfinityBits - 1);
  return choose(IsOrdinary, Log, fromBits(Special));
}

Real logarithm(Real X, const Base &In) {
  return withSpecialCases(X, logOfParts(decompose(bits(X)), In));
}

/// 1 + X, with the fraction that the sum would lose near 1.
Decomposed decomposeOnePlus(Real X, Real Sum) {
  auto [Exponent, Fraction] = decompose(bits(Sum));
  return {Exponent, choose(Exponent == 0, X, Fraction)};
}

Real logOfOnePlus(Real X, const Base &In) {
  Real Sum = X + 1;
  return withSpecialCases(Sum, logOfParts(decomposeOnePlus(X, Sum), In));
}

/// log(1 + Excess(x)), where the argument tends to 2x. Beyond 2^20 it is taken
/// to be that, since the squares of bfloats may overflow.
Real areaFunction(Real X, Real (*Excess)(Real)) {
  constexpr float Large = 0x1p20f;
  Real T = Excess(X);
  if (X.Owner->IsBFloat)
    T = choose(X > Large, X, T);
  Decomposed Parts = decomposeOnePlus(T, T + 1);
  if (X.Owner->IsBFloat)
    Parts.Exponent = Parts.Exponent + toWord(X > Large);
  return choose(magnitude(X) < InfinityBits, logOfParts(Parts, Natural), X);
}

} // namespace

Real logOfPositive(Word Bits) { return logOfParts(decompose(Bits), Natural); }

Real log(Real X) { return logarithm(X, Natural); }
Real log2(Real X) { return logarithm(X, Binary); }
Real log10(Real X) { return logarithm(X, Decimal); }

Real log1p(Real X) { return logOfOnePlus(X, Natural); }
Real log2p1(Real X) { return logOfOnePlus(X, Binary); }
Real log10p1(Real X) { return logOfOnePlus(X, Decimal); }

Real asinh(Real X) {
  return areaFunction(X, [](Real X) {
    Real Square = X * X;
    return X + Square / (squareRoot(Square + 1) + 1);
  });
}

Real acosh(Real X) {
  Real Result = areaFunction(
      X, [](Real X) { return (X - 1) + squareRoot((X - 1) * (X + 1)); });
  return choose<Real>(bits(X) < OneBits, NAN, Result);
}

Real atanh(Real X) {
  Real T = (X + X) / (1 - X);
  Real Result = logOfParts(decomposeOnePlus(T, T + 1), Natural) * 0.5f;
  return choose(bits(X) < OneBits, Result,
                choose<Real>(bits(X) == OneBits, INFINITY, NAN));
}

} // namespace f16::elementary
