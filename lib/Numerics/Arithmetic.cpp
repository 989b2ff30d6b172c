//===- Arithmetic.cpp - Operations that round -----------------------------===//
//
// Float has more than twice the precision of either format and two bits more,
// so for + - * / and the square root, rounding there first changes nothing.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Numerics/Emitter.h"

using namespace llvm;

namespace f16::numerics {

Type *Emitter::arithmeticType(Int Shape) {
  // Where only vectors flush, the vectorisers know, and widen no arithmetic.
  bool Flushes = Shape.type()->isVectorTy() ? vectorsLoseSubnormals()
                                            : floatLosesSubnormals();
  return Flushes && !Flags.approxFunc() ? B.getDoubleTy() : B.getFloatTy();
}

Int Emitter::arithmetic(unsigned Opcode, Int X, Int Y) {
  if (Opcode == Instruction::FDiv)
    if (std::optional<Int> Quotient = divideOnGPU(X, Y))
      return *Quotient;
  Value *Left = widenTo(X, arithmeticType(X));
  Value *Right = widenTo(Y, arithmeticType(X));
  switch (Opcode) {
  case Instruction::FAdd:
    return narrow(B.CreateFAddFMF(Left, Right, Flags));
  case Instruction::FSub:
    return narrow(B.CreateFSubFMF(Left, Right, Flags));
  case Instruction::FMul:
    return narrow(B.CreateFMulFMF(Left, Right, Flags));
  default:
    return narrow(B.CreateFDivFMF(Left, Right, Flags));
  }
}

Int Emitter::squareRoot(Int X) {
  if (std::optional<Int> Root = squareRootOnGPU(X))
    return *Root;
  return narrow(call(Intrinsic::sqrt, widenTo(X, arithmeticType(X))));
}

// The product is exact. The sum is made safe for a second rounding.
Int Emitter::fusedMultiplyAdd(Int X, Int Y, Int Z) {
  bool InFloat =
      Flags.approxFunc() || (Fmt.isHalf() && M.HasPlainFloat && !isStrict());
  Type *Lane = InFloat ? B.getFloatTy() : B.getDoubleTy();
  Value *Left = widenTo(X, Lane), *Right = widenTo(Y, Lane);
  Value *Addend = widenTo(Z, Lane);
  // The fence avoids the widening MDEBR, which Debian 12's QEMU gets wrong.
  if (!InFloat && M.HasWideningProduct)
    Left = B.CreateArithmeticFence(Left, Left->getType());
  Value *Product = B.CreateFMul(Left, Right);

  // Double loses only a term that is far below the other's last bit. Then just
  // its sign matters, so a larger one may stand in for it. A lost product
  // changes no value but by the rounding mode, though it may raise "underflow".
  auto KeepVisible = [&](Value *Term, Value *Other, int64_t Gap) {
    Int Size = bits(Term) & INT64_MAX;
    Int Least = (bits(Other) & INT64_MAX) - (Gap << 52);
    Int Raised = Size.signedMax(Least) | (bits(Term) & INT64_MIN);
    return B.CreateSelect(Size == 0, Term, real(Raised));
  };
  if (!InFloat && !Fmt.isHalf()) {
    Addend = KeepVisible(Addend, Product, 40);
    if (isStrict())
      Product = KeepVisible(Product, Addend, 36);
  }
  Value *Sum = B.CreateFAdd(Product, Addend);
  if (!InFloat || Flags.approxFunc())
    return narrow(Sum);

  // Knuth's two-sum gives the sum's exact error, which rounds it to odd.
  Value *Taken = B.CreateFSub(Sum, Product);
  Value *ProductError = B.CreateFSub(Product, B.CreateFSub(Sum, Taken));
  Value *Error = B.CreateFAdd(ProductError, B.CreateFSub(Addend, Taken));
  Int Inexact = integer(B.CreateFCmpONE(Error, constant(Error, 0)));
  Int Odd = (bits(Sum) + (bits(Sum) ^ bits(Error)).signedShift(31)) | 1;
  return narrow(real(Inexact.choose(Odd, bits(Sum))));
}

std::pair<Int, Int> Emitter::split(Int Size) const {
  Int Exponent = (Size >> Fmt.Fraction).max(1);
  return {Size - ((Exponent - 1) << Fmt.Fraction), Exponent};
}

// With x = m * 2^(e + d) and y = n * 2^e, the result is (m * 2^d mod n) * 2^e.
Int Emitter::remainder(Int X, Int Y) {
  if (splitsLongSequence(X))
    return integer(byLane(B, {X, Y}, [&](ArrayRef<Value *> Lane) -> Value * {
      return remainder(integer(Lane[0]), integer(Lane[1]));
    }));
  Int XSize = magnitude(X).resize(32), YSize = magnitude(Y).resize(32);
  auto [M, XExponent] = split(XSize);
  auto [N, E] = split(YSize.max(1));
  Int D = (XExponent - E).signedMax(0);

  // d = 16a + b. No step passes 32 bits.
  Int Power = M.constant(1) << (D >> 4);
  if (Fmt.isHalf()) {
    M = (M << (D & 16)) % N;
  } else {
    Power = Power % N;
    for (int Twice = 0; Twice < 2; ++Twice) {
      Power = Power * Power;
      Power = (Power * Power) % N;
    }
    M = M * Power;
  }
  Int R = (M << (D & 15)) % N;

  // The conversion to float normalises.
  Int Normal = (bits(toFloat(R)) >> (23 - Fmt.Fraction)) +
               ((E - (127 + Fmt.Fraction)) << Fmt.Fraction);
  Int Size = ((R == 0) | Normal.signedLess(Fmt.minNormal()))
                 .choose(R << (E - 1).min(15), Normal);
  Int Result = (XSize < YSize).choose(X, copySign(Size.resize(16), X));
  Int Invalid = (XSize > Fmt.infinity() - 1) | (YSize - 1 > Fmt.infinity() - 1);
  if (isStrict()) {
    Int Never = Invalid.constant(0);
    Int Signals = (Invalid & ~(isNaN(X) | isNaN(Y))) | isClass(X, fcSNan) |
                  isClass(Y, fcSNan);
    Invalid = Invalid | raise(Never, Never, Signals);
  }
  return Invalid.choose(Fmt.quietNaN(), Result);
}

Int Emitter::scale(Int X, Int Exponent) {
  // Past this, everything overflows or vanishes. Within it the product is
  // exact.
  const int Limit = Fmt.isHalf() ? 60 : 300;
  Exponent = Exponent.signedResize(std::max(32U, Exponent.width()));
  Exponent = Exponent.signedMin(Limit).signedMax(-Limit);
  Int Power = Fmt.isHalf() ? (Exponent.signedResize(32) + 127) << 23
                           : (Exponent.signedResize(64) + 1023) << 52;
  return narrow(B.CreateFMul(widenTo(X, exactType()), real(Power)));
}

std::pair<Int, Int> Emitter::decompose(Int X) {
  Int Size = magnitude(X).resize(32);
  // The conversion to float normalises a subnormal.
  Int Normalised = (bits(toFloat(Size)) >> (23 - Fmt.Fraction)) -
                   ((126 + Fmt.Fraction) << Fmt.Fraction);
  Int Bits = (Size < Fmt.minNormal()).choose(Normalised, Size);
  Int Fraction = (Bits & (Fmt.minNormal() - 1)) | (Fmt.one() - Fmt.minNormal());
  Int Exponent = Bits.signedShift(Fmt.Fraction) - (Fmt.bias() - 1);
  Int Ordinary = Size - 1 < Fmt.infinity() - 1;
  return {Ordinary.choose(copySign(Fraction.resize(16), X), X),
          Ordinary.choose(Exponent, 0)};
}

} // namespace f16::numerics
