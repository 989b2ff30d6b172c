//===- Elementary.cpp - exp, log, sin and the like, inline ----------------===//

#include "clang-f16/Numerics/Elementary.h"
#include "Kernels.h"
#include "clang-f16/Basic/Assert.h"

using namespace llvm;

namespace f16 {
namespace elementary {
namespace {

enum Cure {
  Away,   ///< Push the result from zero.
  Toward, ///< Push it to zero.
  Replace ///< The kernel cancels, and is further off than a push would mend.
};

/// An input whose result is so near the midpoint of two 16-bit values that its
/// kernel may land on the wrong side.
struct HardCase {
  Intrinsic::ID Function;
  bool IsBFloat;
  float Input;
  Cure How;
  float Replacement = 0;
};

constexpr bool Half = false, BFloat = true;
constexpr HardCase HardCases[] = {
#include "HardCases.inc"
};

const Kernel *findKernel(Intrinsic::ID Function) {
  const Kernel *Found =
      find_if(kernels(), [&](auto &K) { return K.Function == Function; });
  return Found == kernels().end() ? nullptr : Found;
}

Real correctlyRounded(const Kernel &K, Real X) {
  Real Result = approximate(K, X);
  Word Key = K.Kind == Symmetry::None ? bits(X) : magnitude(X);
  // A sum of comparisons costs less than a chain of selects, on SSE2 above all.
  Word Direction = 0;
  for (const HardCase &Case : HardCases) {
    if (Case.Function != K.Function || Case.IsBFloat != X.Owner->IsBFloat)
      continue;
    Flag Matches = Key == bit_cast<int32_t>(Case.Input);
    if (Case.How == Replace)
      Result = choose<Real>(Matches, Case.Replacement, Result);
    else if (Case.How == Away)
      Direction = Direction + toWord(Matches);
    else
      Direction = Direction - toWord(Matches);
  }
  if (!Direction.Emitted)
    return Result;
  return fromBits(bits(Result) + Direction * hardCasePush(X.Owner->IsBFloat));
}

/// The bits of Slope * x, for the bits of a tiny and positive x. It is worked
/// out in units of 2^-149, which the bits of a subnormal count.
Word timesSlope(Word Size, float Slope) {
  constexpr int32_t ToUnits = 149 << 23;
  Real Units = choose(Size < SmallestNormalBits, toReal(Size),
                      fromBits(Size + ToUnits)) *
               Slope;
  return choose(Units < 0x1p23f, truncate(Units), bits(Units) - ToUnits);
}

/// \p Result, or what \p K's slope gives where its steps would underflow.
Real nearZero(const Kernel &K, Real X, Real Result) {
  Word Size = magnitude(X);
  if (!X.Owner->IsBFloat)
    return K.Kind == Symmetry::Odd ? Result : choose(Size == 0, X, Result);
  Word Tiny = K.Slope == 1 ? Size : timesSlope(Size, K.Slope);
  if (K.Kind != Symmetry::Odd)
    Tiny = Tiny | (bits(X) & SignBit);
  const float Limit = K.Slope == 1 ? 0x1p-12f : 0x1p-24f;
  return fromBits(choose(Size < bit_cast<int32_t>(Limit), Tiny, bits(Result)));
}

} // namespace

ArrayRef<Kernel> kernels() {
  static constexpr Kernel All[] = {
      {Intrinsic::exp, Symmetry::None, exp},
      {Intrinsic::exp2, Symmetry::None, exp2},
      {Intrinsic::exp10, Symmetry::None, exp10},
      {Intrinsic::log, Symmetry::None, log},
      {Intrinsic::log2, Symmetry::None, log2},
      {Intrinsic::log10, Symmetry::None, log10},
      {Intrinsic::sin, Symmetry::Odd, sin, 1},
      {Intrinsic::cos, Symmetry::Even, cos},
      {Intrinsic::tan, Symmetry::Odd, tan, 1},
      {Intrinsic::asin, Symmetry::Odd, asin, 1},
      {Intrinsic::acos, Symmetry::None, acos},
      {Intrinsic::atan, Symmetry::Odd, atan, 1},
      {Intrinsic::sinh, Symmetry::Odd, sinh, 1},
      {Intrinsic::cosh, Symmetry::Even, cosh},
      {Intrinsic::tanh, Symmetry::Odd, tanh, 1},
      {own::expm1, Symmetry::None, expm1, 1},
      {own::exp2m1, Symmetry::None, exp2m1, numbers::ln2f},
      {own::exp10m1, Symmetry::None, exp10m1, numbers::ln10f},
      {own::log1p, Symmetry::None, log1p, 1},
      {own::log2p1, Symmetry::None, log2p1, numbers::log2ef},
      {own::log10p1, Symmetry::None, log10p1, numbers::log10ef},
      {own::sinpi, Symmetry::Odd, sinpi, numbers::pif},
      {own::cospi, Symmetry::Even, cospi},
      {own::tanpi, Symmetry::Odd, tanpi, numbers::pif},
      {own::asinpi, Symmetry::Odd, asinpi, numbers::inv_pif},
      {own::acospi, Symmetry::None, acospi},
      {own::atanpi, Symmetry::Odd, atanpi, numbers::inv_pif},
      {own::asinh, Symmetry::Odd, asinh, 1},
      {own::acosh, Symmetry::None, acosh},
      {own::atanh, Symmetry::Odd, atanh, 1},
      {own::erf, Symmetry::Odd, erf, 2 * numbers::inv_sqrtpif},
      {own::erfc, Symmetry::None, erfc},
      {own::tgamma, Symmetry::None, tgamma},
      {own::lgamma, Symmetry::None, lgamma},
      {own::cbrt, Symmetry::Odd, cbrt},
  };
  return All;
}

Real approximate(const Kernel &K, Real X) {
  Real Result = K.Emit(K.Kind == Symmetry::None ? X : fromBits(magnitude(X)));
  if (K.Slope != 0)
    Result = nearZero(K, X, Result);
  return K.Kind == Symmetry::Odd ? flipSign(Result, bits(X)) : Result;
}

} // namespace elementary

using namespace elementary;

bool isElementary(Intrinsic::ID Function) {
  return Function == Intrinsic::pow || Function == Intrinsic::atan2 ||
         isOwnFunction(Function) || findKernel(Function);
}

Value *emitElementary(IRBuilderBase &Builder, Intrinsic::ID Function,
                      const fltSemantics &Format, ArrayRef<Value *> Args,
                      ElementaryTarget Target) {
  IRBuilderBase::FastMathFlagGuard Guard(Builder);
  Builder.clearFastMathFlags();
  Builder.setDefaultFPMathTag(nullptr);

  Emitter Owner{Builder, Target, &Format == &APFloat::BFloat()};
  Real First(&Owner, Args[0]);
  if (std::optional<Real> Result = fusedKernel(Function, First))
    return Result->Emitted;
  if (const Kernel *K = findKernel(Function))
    return correctlyRounded(*K, First).Emitted;
  Real Second(&Owner, Args[1]);
  if (Function == Intrinsic::pow)
    return pow(First, Second).Emitted;
  F16_ASSERT(Function == Intrinsic::atan2 || Function == own::atan2pi,
             "the function has a kernel");
  return atan2(First, Second, Function == own::atan2pi).Emitted;
}

} // namespace f16
