//===- Fused.cpp - Short kernels for a fused multiply-add -----------------===//
//
// Each step here rounds in only one way, so the coefficients could be chosen to
// round every input correctly. utils/elementary/FusedFits.cpp finds them, with
// the same formulas.
//
//===----------------------------------------------------------------------===//

#include "Kernels.h"

using namespace llvm;

namespace f16::elementary {
namespace {

#include "FusedFits.inc"

/// First + x * (C[0] + x * (C[1] + ...)).
Real horner(Real X, ArrayRef<float> C, float First = 1) {
  Real Sum = C.back();
  for (float Coefficient : reverse(C.drop_back()))
    Sum = mulAdd(X, Sum, Coefficient);
  return mulAdd(X, Sum, First);
}

// e^x = 2^k * e^r. The sum's low bits hold k, and are added to the exponent. A
// NaN has zeros there.
Real fusedExp(Real X) {
  constexpr float Shift = 0x1.8p23f;
  const bool IsBFloat = X.Owner->IsBFloat;
  X = atMost(atLeast(X, IsBFloat ? -100 : -18), IsBFloat ? 88.7228f : 12);
  Real Sum = mulAdd(X, numbers::log2ef, Shift);
  Real R = mulAdd(Sum - Shift, -numbers::ln2f, X);
  // With 1 itself, two results just below a tie would land on it.
  Real Power = horner(R, IsBFloat ? ArrayRef(BFloatExp) : ArrayRef(HalfExp),
                      1 - 0x1p-24f);
  Word Bits = bits(Power) + (bits(Sum) << 23);
  if (!IsBFloat)
    return fromBits(Bits);
  // The bits of a subnormal count units of 2^-149.
  Word Subnormal = truncate(fromBits(Bits + (149 << 23)));
  return fromBits(choose(X < -87.4f, Subnormal, Bits));
}

Real fusedTanh(Real X) {
  const bool IsBFloat = X.Owner->IsBFloat;
  const ArrayRef<float> C =
      IsBFloat ? ArrayRef(BFloatTanh) : ArrayRef(HalfTanh);
  const float Limit = IsBFloat ? 3.5f : 4.75f;
  X = atMost(atLeast(X, -Limit), Limit);
  Real Square = X * X;
  Real Above = X * horner(Square, C.take_front(C.size() / 2));
  return Above / horner(Square, C.drop_front(C.size() / 2));
}

} // namespace

std::optional<Real> fusedKernel(Intrinsic::ID Function, Real X) {
  const ElementaryTarget &Target = X.Owner->Target;
  if (!Target.HasFMA)
    return std::nullopt;
  if (Function == Intrinsic::exp && Target.HasShortNaNs)
    return fusedExp(X);
  // The smallest bfloats are their own tanh.
  if (Function == Intrinsic::tanh &&
      (!X.Owner->IsBFloat || Target.KeepsSubnormals))
    return fusedTanh(X);
  return std::nullopt;
}

} // namespace f16::elementary
