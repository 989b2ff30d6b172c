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
  Odd,  ///< Likewise, and f(x) rounds to x below 2^-12.
};

struct Kernel {
  llvm::Intrinsic::ID Function;
  Symmetry Kind;
  Real (*Emit)(Real X);
};

/// The functions of one argument.
llvm::ArrayRef<Kernel> kernels();

/// \p K at any \p X, with the hard cases left as they fall.
Real approximate(const Kernel &K, Real X);

/// How far, in units of a float, the result of a hard case is pushed.
constexpr int32_t HardCasePush = 256;

/// A correctly rounded result from Fused.cpp, if it has one for this target.
std::optional<Real> fusedKernel(llvm::Intrinsic::ID Function, Real X);

// Exponential.cpp
Real exp(Real X);
Real exp2(Real X);
Real exp10(Real X);
Real sinh(Real X);
Real cosh(Real X);
Real tanh(Real X);
Real log(Real X);
Real log2(Real X);
Real log10(Real X);

// Trigonometric.cpp
Real sin(Real X);
Real cos(Real X);
Real tan(Real X);
Real asin(Real X);
Real acos(Real X);
Real atan(Real X);

// FixedPoint.cpp
Real pow(Real X, Real Y);
Real atan2(Real Y, Real X);

// Steps.cpp

constexpr int32_t SignBit = INT32_MIN;
constexpr int32_t FractionBits = 0x007fffff;
constexpr int32_t SmallestNormalBits = 0x00800000;
constexpr int32_t OneBits = 0x3f800000;
constexpr int32_t InfinityBits = 0x7f800000;
constexpr int32_t NaNBits = 0x7fc00000;

/// The bits of |X|, which order as the values do.
Word magnitude(Real X);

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
