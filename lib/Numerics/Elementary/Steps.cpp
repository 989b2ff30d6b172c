//===- Steps.cpp - Steps that several kernels share -----------------------===//

#include "Kernels.h"

using namespace llvm;

namespace f16::elementary {

Word magnitude(Real X) { return bits(X) & ~SignBit; }

Flag isNaN(Real X) { return magnitude(X) > InfinityBits; }

Real flipSign(Real X, Word Sign) {
  return fromBits(bits(X) ^ (Sign & SignBit));
}

Real polynomial(Real X, ArrayRef<float> Coefficients) {
  // Estrin's scheme. A vector loop waits on its longest chain of steps, and
  // Horner's is twice as long.
  SmallVector<Real> Terms(Coefficients.begin(), Coefficients.end());
  while (Terms.size() > 2) {
    SmallVector<Real> Pairs;
    for (size_t I = 0; I < Terms.size(); I += 2)
      Pairs.push_back(I + 1 < Terms.size() ? mulAdd(X, Terms[I + 1], Terms[I])
                                           : Terms[I]);
    Terms = std::move(Pairs);
    X = X * X;
  }
  return mulAdd(X, Terms[1], Terms[0]);
}

Nearest nearestInteger(Real X) {
  // Floats around this one are spaced by 1, so the sum's bits count integers.
  constexpr float Shift = 0x1.8p23f;
  Real Sum = X + Shift;
  Word Integer = bits(Sum) - bit_cast<int32_t>(Shift);
  return {Integer,
          X.Owner->Target.RoundsSums ? Sum - Shift : toReal(Integer) + X * 0};
}

Real powerOfTwo(Word K) { return fromBits((K << 23) + OneBits); }

Word significand(Word Bits) {
  return (Bits & FractionBits) | SmallestNormalBits;
}

Word scaleBits(Real X, Word K) {
  Word Field = (bits(X) >> 23) + K;
  Word Normal = choose<Word>(Field > 254, InfinityBits, bits(X) + (K << 23));
  Word Whole = significand(bits(X));
  Word Shift = atMost(atLeast(1 - Field, 0), 31);
  Word Kept = Whole >> Shift;
  return choose(Field > 0, Normal, Kept | toWord((Kept << Shift) != Whole));
}

Real scale(Real X, Word K) {
  return X.Owner->IsBFloat ? fromBits(scaleBits(X, K)) : X * powerOfTwo(K);
}

Real squareRoot(Real X) {
  // Halving and negating the exponent gives 1 / sqrt(x) within 4%.
  Real Inverse = fromBits(0x5f376000 - (bits(X) >> 1));
  Real MinusHalf = X * -0.5f;
  for (int Step = 0; Step < 2; ++Step)
    Inverse = Inverse * mulAdd(MinusHalf * Inverse, Inverse, 1.5f);
  Real Root = X * Inverse;
  return mulAdd(Root, mulAdd(Root * -0.5f, Inverse, 0.5f), Root);
}

Word normalize(Word Bits) {
  if (!Bits.Owner->IsBFloat)
    return Bits;
  // A subnormal is its bits, read as an integer, times 2^-149.
  return choose(Bits < SmallestNormalBits, bits(toReal(Bits)) - (149 << 23),
                Bits);
}

Decomposed decompose(Word Bits) {
  Word Normal = normalize(Bits);
  Word Exponent = (Normal - bit_cast<int32_t>(numbers::inv_sqrt2f)) >> 23;
  return {Exponent, fromBits(Normal - (Exponent << 23)) - 1};
}

} // namespace f16::elementary
