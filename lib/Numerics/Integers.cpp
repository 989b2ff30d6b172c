//===- Integers.cpp - To and from integers --------------------------------===//

#include "clang-f16/Numerics/Emitter.h"

using namespace llvm;

namespace f16::numerics {

Int Emitter::fromInteger(Int N, bool Signed) {
  Flags.setNoNaNs();
  if (N.width() <= 24)
    return narrow(toFloat(Signed ? N.signedResize(32) : N.resize(32)));
  if (!Fmt.isHalf())
    return narrow(toOddFloat(N, Signed));
  // Float is exact far past the point where half overflows.
  constexpr int Limit = 1 << 17;
  if (!Signed)
    N = N.min(Limit);
  else if (N.width() > 32)
    N = N.signedMin(Limit).signedMax(-Limit);
  return narrow(toFloat(N.signedResize(32)));
}

Value *Emitter::toOddFloat(Int N, bool Signed) {
  if (N.width() <= 32) {
    // Rounding to odd is symmetric, so it works on two's complement as it is.
    N = Signed ? N.signedResize(32) : N.resize(32);
    Int Fits = Signed ? N + (1 << 24) < 1 << 25 : N < 1 << 24;
    Int Odd = Fits.choose(N, roundToOdd(N, 8));
    return Signed
               ? toFloat(Odd)
               : B.CreateUIToFP(Odd, N.type()->getWithNewType(B.getFloatTy()));
  }

  Int Size = Signed ? N.isNegative().choose(N.constant(0) - N, N) : N;
  Int Dropped =
      (N.constant(N.width() - 24) - (Size | 1).leadingZeros()).signedMax(0);
  Int Kept = Size >> Dropped;
  Int Odd = Kept.resize(32) | ((Kept << Dropped) != Size).resize(32);
  Int Bits = bits(toFloat(Odd)) + (Dropped.resize(32) << 23);
  if (N.width() > 128)
    Bits = (Dropped > 128 - 24).choose(0x7f7fffff, Bits);
  return real(Signed ? Bits | N.isNegative().resize(32) << 31 : Bits);
}

Int Emitter::toInteger(Int X, unsigned Width, bool Signed) {
  Value *Float = widen(X);
  // A signed int holds every result that is defined, and is the fastest.
  if (Width < 32 || (Fmt.isHalf() && !isStrict()))
    return integer(B.CreateFPToSI(Float, X.type()->getWithNewBitWidth(32)))
        .signedResize(Width);
  if (Width <= 64 || isStrict()) {
    Type *To = X.type()->getWithNewBitWidth(Width);
    return integer(Signed ? B.CreateFPToSI(Float, To)
                          : B.CreateFPToUI(Float, To));
  }
  // Not every back end converts to wider integers: convert the significand,
  // and shift.
  Int Bits = bits(Float);
  Int Shift = (((Bits >> 23) & 0xff) - (127 + 23)).signedMax(0);
  Int Small = integer(B.CreateFPToSI(real(Bits - (Shift << 23)), Bits.type()));
  return Small.signedResize(Width) << Shift.resize(Width);
}

} // namespace f16::numerics
