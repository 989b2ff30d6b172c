//===- Rounding.h - Reference values of the 16-bit formats ------*- C++ -*-===//

#ifndef CLANG_F16_UNITTESTS_SUPPORT_ROUNDING_H
#define CLANG_F16_UNITTESTS_SUPPORT_ROUNDING_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/bit.h"
#include <cmath>
#include <vector>

namespace f16::test {

/// Rounding to a 16-bit format, in doubles: APFloat is too slow for billions of
/// values. A test holds the two together.
struct Rounder {
  double Epsilon, SmallestNormal, Largest;

  explicit Rounder(const llvm::fltSemantics &Format)
      : Epsilon(ldexp(2, -int(llvm::APFloat::semanticsPrecision(Format)))),
        SmallestNormal(ldexp(1, llvm::APFloat::semanticsMinExponent(Format))),
        Largest(llvm::APFloat::getLargest(Format).convertToDouble()) {}

  double unit(double X) const {
    uint64_t Power = llvm::bit_cast<uint64_t>(X) & uint64_t(0x7ff) << 52;
    return std::max(llvm::bit_cast<double>(Power), SmallestNormal) * Epsilon;
  }

  double operator()(double X) const {
    if (!(fabs(X) < 2 * Largest))
      return X * INFINITY;
    // At this size, a double's last place is the format's.
    double Shift = unit(X) * 0x1p52, Size = (fabs(X) + Shift) - Shift;
    return copysign(Size > Largest ? INFINITY : Size, X);
  }
};

/// Equal, with the same sign, or both NaN.
inline bool same(double A, double B) {
  return llvm::bit_cast<uint64_t>(A) == llvm::bit_cast<uint64_t>(B) ||
         (__builtin_isnan(A) && __builtin_isnan(B));
}

/// The value of each bit pattern.
inline std::vector<float> allValues(const llvm::fltSemantics &Format) {
  std::vector<float> All(0x10000);
  for (unsigned Bits = 0; Bits < All.size(); ++Bits)
    All[Bits] = llvm::APFloat(Format, llvm::APInt(16, Bits)).convertToFloat();
  return All;
}

} // namespace f16::test

#endif
