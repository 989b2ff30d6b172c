//===- Kernels.h - The approximations behind emitElementary -----*- C++ -*-===//
//
//   coefficients.py -> Coefficients.inc -> kernels -> emitElementary
//                                             |             ^
//                                       HardCases.cpp -> HardCases.inc
//
// A kernel of one argument is good to a few units of a float, which decides the
// 16-bit rounding of all but a handful of inputs.
// utils/elementary/HardCases.cpp finds those, for every way in which a target
// may round the kernel's steps, and emitElementary pushes their results to the
// right side.
//
// So a kernel may count on a step being exact, but not on its being rounded:
// only taking a float's bits makes x87 round it. It may not compute with a
// subnormal float, unless zero would do as well.
//
// After changing a kernel, renew the tables as docs/maths.md says.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_NUMERICS_ELEMENTARY_KERNELS_H
#define CLANG_F16_NUMERICS_ELEMENTARY_KERNELS_H

#include "Lanes.h"

namespace f16::elementary {

/// A constant as Head + Tail, with a head short enough to multiply exactly.
struct Split {
  float Head, Tail;
};

#include "Coefficients.inc"

/// What a kernel may leave to its caller.
enum class Symmetry {
  None,
  Even, ///< The kernel gets |x|.
  Odd,  ///< Likewise.
};

struct Kernel {
  llvm::Intrinsic::ID Function;
  Symmetry Kind;
  Real (*Emit)(Real X);
  /// If f(x) tends to Slope * x at zero, the kernel need not be right at zero,
  /// nor for the smallest bfloats.
  float Slope = 0;
};

/// The functions of one argument.
llvm::ArrayRef<Kernel> kernels();

/// \p K at any \p X, with the hard cases left as they fall.
Real approximate(const Kernel &K, Real X);

/// How far, in units of a float, the result of a hard case is pushed: half the
/// distance between two ties.
constexpr int32_t hardCasePush(bool IsBFloat) {
  return IsBFloat ? 1 << 15 : 1 << 12;
}

/// A correctly rounded result from Fused.cpp, if it has one for this target.
std::optional<Real> fusedKernel(llvm::Intrinsic::ID Function, Real X);

// Exponential.cpp
Real exp(Real X);
Real exp2(Real X);
Real exp10(Real X);
Real expm1(Real X);
Real exp2m1(Real X);
Real exp10m1(Real X);
Real sinh(Real X);
Real cosh(Real X);
Real tanh(Real X);

/// Significand * 2^K, with a significand near 1.
struct Scaled {
  Word K;
  Real Significand;
};
/// e^X for a float of any length, within a thousand of zero.
Scaled expOfAny(Real X);

// Logarithmic.cpp
Real log(Real X);
Real log2(Real X);
Real log10(Real X);
Real log1p(Real X);
Real log2p1(Real X);
Real log10p1(Real X);
Real asinh(Real X);
Real acosh(Real X);
Real atanh(Real X);
/// The logarithm of the positive, finite float with these bits.
Real logOfPositive(Word Bits);

// Trigonometric.cpp
Real sin(Real X);
Real cos(Real X);
Real tan(Real X);
Real asin(Real X);
Real acos(Real X);
Real atan(Real X);
Real sinpi(Real X);
Real cospi(Real X);
Real tanpi(Real X);
Real asinpi(Real X);
Real acospi(Real X);
Real atanpi(Real X);

struct HalfTurns {
  Word Halves; ///< Only its lowest bit is right.
  Real Rest;   ///< Exact, within 1/2 of zero, and NaN if X is not finite.
};
/// A positive \p X as an integer and the rest.
HalfTurns reduceHalfTurns(Real X);

// Special.cpp
Real erf(Real X);
Real erfc(Real X);
Real tgamma(Real X);
Real lgamma(Real X);
Real cbrt(Real X);

// FixedPoint.cpp
Real pow(Real X, Real Y);
Real atan2(Real Y, Real X, bool InHalfTurns);

// Steps.cpp

constexpr int32_t SignBit = INT32_MIN;
constexpr int32_t FractionBits = 0x007fffff;
constexpr int32_t SmallestNormalBits = 0x00800000;
constexpr int32_t OneBits = 0x3f800000;
constexpr int32_t InfinityBits = 0x7f800000;
constexpr int32_t NaNBits = 0x7fc00000;

/// The bits of |X|, which order as the values do.
Word magnitude(Real X);

Flag isNaN(Real X);

/// \p X, negated where \p Sign is negative.
Real flipSign(Real X, Word Sign);

/// The polynomial at \p X whose coefficients start with the constant one.
Real polynomial(Real X, llvm::ArrayRef<float> Coefficients);

struct Nearest {
  Word Integer;
  Real Value; ///< The same, or not finite if the argument is not.
};

/// The integer nearest to \p X, for |X| < 2^22.
Nearest nearestInteger(Real X);

/// 2^K, for K in [-126, 127].
Real powerOfTwo(Word K);

/// The 24-bit significand of the normal float whose bits are \p Bits.
Word significand(Word Bits);

/// The bits of X * 2^K for a positive, normal \p X. They are infinity's on
/// overflow, and rounded to odd when subnormal.
Word scaleBits(Real X, Word K);

/// That product as a float. For a half, \p K must suit powerOfTwo().
Real scale(Real X, Word K);

/// By Newton's method, since llvm.sqrt is a libm call on some targets.
Real squareRoot(Real X);

/// The bits of a positive float, with a subnormal made normal by letting the
/// exponent field go negative.
Word normalize(Word Bits);

/// A positive value as 2^Exponent * (1 + Fraction).
struct Decomposed {
  Word Exponent;
  Real Fraction; ///< Exact, and between sqrt(1/2) - 1 and sqrt(2) - 1.
};
Decomposed decompose(Word Bits);

} // namespace f16::elementary

#endif
