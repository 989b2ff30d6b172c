//===- Reference.h - The elementary functions, from libm --------*- C++ -*-===//

#ifndef CLANG_F16_UNITTESTS_SUPPORT_REFERENCE_H
#define CLANG_F16_UNITTESTS_SUPPORT_REFERENCE_H

#include "clang-f16/Numerics/OwnFunctions.h"
#include <cmath>

namespace f16::test {

/// sin(pi x), with the zeros that C gives it.
inline long double sinOfHalfTurns(long double X) {
  const long double Rest = remainderl(X, 2);
  if (Rest == truncl(Rest))
    return copysignl(0, X);
  return sinl(M_PIl * Rest);
}

inline long double cosOfHalfTurns(long double X) {
  return sinl(M_PIl * (0.5L - fabsl(remainderl(X, 2))));
}

inline long double longReference(llvm::Intrinsic::ID Function, long double X) {
  switch (Function) {
#define F16_REFERENCE(Space, Name)                                             \
  case Space::Name:                                                            \
    return Name##l(X);
    F16_REFERENCE(llvm::Intrinsic, exp)
    F16_REFERENCE(llvm::Intrinsic, exp2)
    F16_REFERENCE(llvm::Intrinsic, exp10)
    F16_REFERENCE(llvm::Intrinsic, log)
    F16_REFERENCE(llvm::Intrinsic, log2)
    F16_REFERENCE(llvm::Intrinsic, log10)
    F16_REFERENCE(llvm::Intrinsic, sin)
    F16_REFERENCE(llvm::Intrinsic, cos)
    F16_REFERENCE(llvm::Intrinsic, tan)
    F16_REFERENCE(llvm::Intrinsic, asin)
    F16_REFERENCE(llvm::Intrinsic, acos)
    F16_REFERENCE(llvm::Intrinsic, atan)
    F16_REFERENCE(llvm::Intrinsic, sinh)
    F16_REFERENCE(llvm::Intrinsic, cosh)
    F16_REFERENCE(llvm::Intrinsic, tanh)
    F16_REFERENCE(own, expm1)
    F16_REFERENCE(own, log1p)
    F16_REFERENCE(own, asinh)
    F16_REFERENCE(own, acosh)
    F16_REFERENCE(own, atanh)
    F16_REFERENCE(own, erf)
    F16_REFERENCE(own, erfc)
    F16_REFERENCE(own, tgamma)
    F16_REFERENCE(own, lgamma)
    F16_REFERENCE(own, cbrt)
#undef F16_REFERENCE
  case own::exp2m1:
    return expm1l(X * M_LN2l);
  case own::exp10m1:
    return expm1l(X * M_LN10l);
  case own::log2p1:
    return log1pl(X) / M_LN2l;
  case own::log10p1:
    return log1pl(X) / M_LN10l;
  case own::sinpi:
    return sinOfHalfTurns(X);
  case own::cospi:
    return cosOfHalfTurns(X);
  case own::tanpi:
    return sinOfHalfTurns(X) / cosOfHalfTurns(X);
  case own::asinpi:
    return asinl(X) / M_PIl;
  case own::acospi:
    return acosl(X) / M_PIl;
  case own::atanpi:
    return atanl(X) / M_PIl;
  case own::rsqrt:
    return 1 / sqrtl(X);
  default:
    llvm::reportFatalUsageError("a function has no reference");
  }
}

/// \p Function of one argument. Rounding it to double is harmless: no result
/// but an exact one is within 2^-40 of a tie, and an exact one is put back.
inline double reference(llvm::Intrinsic::ID Function, double X) {
  return static_cast<double>(longReference(Function, X));
}

} // namespace f16::test

#endif
