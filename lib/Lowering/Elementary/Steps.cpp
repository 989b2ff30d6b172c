//===- Steps.cpp - Steps that several kernels share -----------------------===//

#include "Kernels.h"

using namespace llvm;

namespace f16::elementary {

Word magnitude(Real X) { return bits(X) & ~SignBit; }

Real flipSign(Real X, Word Sign) {
  return fromBits(bits(X) ^ (Sign & SignBit));
}

Real polynomial(Real X, ArrayRef<float> Coefficients) {
  Real Sum = Coefficients.back();
  for (float Coefficient : reverse(Coefficients.drop_back()))
    Sum = mulAdd(X, Sum, Coefficient);
  return Sum;
}

Word nearestInteger(Real X) {
  // Floats around this one are spaced by 1, so the sum's bits count integers.
  constexpr float Shift = 0x1.8p23f;
  return bits(X + Shift) - bit_cast<int32_t>(Shift);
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
