//===- Elementary.cpp - exp, log, sin and the like, inline ----------------===//

#include "clang-f16/Numerics/Elementary.h"
#include "Kernels.h"

using namespace llvm;

namespace f16 {
namespace elementary {
namespace {

/// An input whose result is so near the midpoint of two 16-bit values that its
/// kernel may land on the wrong side.
struct HardCase {
  Intrinsic::ID Function;
  bool IsBFloat;
  float Input;
  bool RoundsAway; ///< From zero.
};

constexpr bool Half = false, BFloat = true, Away = true, Toward = false;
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
    Word Matches = toWord(Key == bit_cast<int32_t>(Case.Input));
    Direction = Case.RoundsAway ? Direction + Matches : Direction - Matches;
  }
  if (!Direction.Emitted)
    return Result;
  return fromBits(bits(Result) + Direction * HardCasePush);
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
      {Intrinsic::sin, Symmetry::Odd, sin},
      {Intrinsic::cos, Symmetry::Even, cos},
      {Intrinsic::tan, Symmetry::Odd, tan},
      {Intrinsic::asin, Symmetry::Odd, asin},
      {Intrinsic::acos, Symmetry::None, acos},
      {Intrinsic::atan, Symmetry::Odd, atan},
      {Intrinsic::sinh, Symmetry::Odd, sinh},
      {Intrinsic::cosh, Symmetry::Even, cosh},
      {Intrinsic::tanh, Symmetry::Odd, tanh},
  };
  return All;
}

Real approximate(const Kernel &K, Real X) {
  if (K.Kind == Symmetry::None)
    return K.Emit(X);
  Word Size = magnitude(X);
  Real Result = K.Emit(fromBits(Size));
  if (K.Kind == Symmetry::Even)
    return Result;
  // The kernel's steps would underflow on the smallest bfloats.
  if (X.Owner->IsBFloat)
    Result = fromBits(
        choose(Size < bit_cast<int32_t>(0x1p-12f), Size, bits(Result)));
  return flipSign(Result, bits(X));
}

} // namespace elementary

using namespace elementary;

bool isElementary(Intrinsic::ID Function) {
  return Function == Intrinsic::pow || Function == Intrinsic::atan2 ||
         findKernel(Function);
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
  return Function == Intrinsic::pow ? pow(First, Second).Emitted
                                    : atan2(First, Second).Emitted;
}

} // namespace f16
