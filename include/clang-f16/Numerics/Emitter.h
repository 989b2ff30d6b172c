//===- Emitter.h - Exact formulas for 16-bit operations ---------*- C++ -*-===//
//
// A 16-bit float is an Int that holds its bits; a wider one is an llvm::Value.
// Everything takes scalars and vectors alike, and emits no branch.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_NUMERICS_EMITTER_H
#define CLANG_F16_NUMERICS_EMITTER_H

#include "clang-f16/Numerics/Floats.h"
#include "clang-f16/Numerics/Format.h"
#include "clang-f16/Numerics/Machine.h"

namespace f16::numerics {

/// The constrained twin of the intrinsic \p Function, if it has one.
llvm::Intrinsic::ID constrained(llvm::Intrinsic::ID Function);

class Emitter {
public:
  /// A constrained \p Builder gets code that follows the rounding mode and
  /// raises exceptions. \p Flags are those of the operation being expanded.
  Emitter(llvm::IRBuilderBase &Builder, const Machine &M, Format Fmt,
          llvm::FastMathFlags Flags)
      : B(Builder), M(M), Fmt(Fmt), Flags(Flags) {}

  // Emitter.cpp
  /// The bits of a float of any width.
  Int bits(llvm::Value *Float) { return bitsOf(B, Float); }
  /// The float with these bits: a float, a double, or one of this format.
  llvm::Value *real(Int Bits);

  // Conversions.cpp
  llvm::Value *widen(Int X);
  llvm::Value *widenTo(Int X, llvm::Type *Lane);
  /// Rounds a float of any wider type, once.
  Int narrow(llvm::Value *Wide);
  /// widen(narrow(Float)), with a shorter chain of steps.
  llvm::Value *roundInFloat(llvm::Value *Float);

  // Integers.cpp
  Int fromInteger(Int N, bool Signed);
  Int toInteger(Int X, unsigned Width, bool Signed);

  // Bits.cpp
  Int magnitude(Int X) { return X & (Format::SignBit - 1); }
  Int copySign(Int Size, Int Sign);
  Int isNaN(Int X);
  Int isClass(Int X, llvm::FPClassTest Classes);
  Int compare(llvm::CmpInst::Predicate P, Int X, Int Y, bool Signals);
  Int minMax(llvm::Intrinsic::ID Function, Int X, Int Y);
  Int roundToIntegral(llvm::Intrinsic::ID Function, Int X);

  // Arithmetic.cpp
  /// Addition, subtraction, multiplication or division.
  Int arithmetic(unsigned Opcode, Int X, Int Y);
  Int squareRoot(Int X);
  Int fusedMultiplyAdd(Int X, Int Y, Int Z);
  Int remainder(Int X, Int Y);
  Int scale(Int X, Int Exponent);
  /// frexp's fraction, and its exponent as an i32.
  std::pair<Int, Int> decompose(Int X);

  // Functions.cpp
  /// Any function that isElementary().
  Int elementary(llvm::Intrinsic::ID Function, llvm::ArrayRef<Int> Args);

  // Emitter.cpp
  /// Calls \p Function on wide floats, with the operation's flags, or its
  /// constrained form.
  llvm::Value *call(llvm::Intrinsic::ID Function,
                    llvm::ArrayRef<llvm::Value *> Args,
                    llvm::Type *Result = nullptr);

private:
  bool isStrict() const { return B.getIsFPConstrained(); }
  /// Whether float arithmetic may lose this format's subnormals.
  bool floatLosesSubnormals() const { return !Fmt.isHalf() && M.FlushesFloat; }
  /// The same for an operation that the vectoriser may yet widen.
  bool vectorsLoseSubnormals() const {
    return floatLosesSubnormals() || (!Fmt.isHalf() && M.VectorsFlushFloat);
  }
  /// A GPU gains nothing from a long sequence on vectors, and its back end
  /// crashes on some.
  bool splitsLongSequence(Int X) const {
    return M.isGPU() && X.type()->isVectorTy();
  }
  bool convertsLater(const llvm::Value *V) const {
    return M.WidenHalf && !isStrict() && !V->getType()->isVectorTy() &&
           !llvm::isa<llvm::Constant>(V);
  }
  Int integer(llvm::Value *V) { return {B, V}; }
  llvm::Value *toFloat(Int N);
  static llvm::Value *constant(llvm::Value *Shape, double Number) {
    return llvm::ConstantFP::get(Shape->getType(), Number);
  }

  // Conversions.cpp
  llvm::Value *widenHalf(Int X);
  llvm::Value *widenStrictly(Int X);
  /// A native conversion, which may be fused only where the operation is afn.
  llvm::Value *convert(llvm::Value *Float, llvm::Type *Lane);
  Int narrowFloat(llvm::Value *Float);
  Int narrowToHalf(llvm::Value *Float);
  Int narrowToBFloat(llvm::Value *Float);
  /// For a float that this format holds exactly, or a quiet NaN.
  Int narrowExactly(llvm::Value *Float);
  Int narrowDouble(llvm::Value *Double);
  /// Rounds off the low \p Dropped bits to odd, and leaves them zero.
  static Int roundToOdd(Int Bits, unsigned Dropped);

  // StrictNarrowing.cpp
  Int narrowOnBits(llvm::Value *FloatOrDouble);
  Int roundInCurrentMode(Int Truncated, Int Rest, Int Negative);
  Int raise(Int Overflow, Int Underflow, Int Invalid);

  // Integers.cpp
  llvm::Value *toOddFloat(Int N, bool Signed);

  // Bits.cpp
  std::optional<Int> compareWithConstant(llvm::CmpInst::Predicate P, Int X,
                                         Int Y);

  // Arithmetic.cpp
  llvm::Type *arithmeticType(Int Shape);
  llvm::Type *exactType() {
    return Fmt.isHalf() ? B.getFloatTy() : B.getDoubleTy();
  }

  /// The significand and the exponent field of \p Size, which is 1 for a
  /// subnormal.
  std::pair<Int, Int> split(Int Size) const;

  // Functions.cpp
  Int hypotenuse(Int X, Int Y);
  Int reciprocalRoot(Int X);
  Int callLibrary(llvm::Intrinsic::ID Function, llvm::ArrayRef<Int> Args);

  // GPU.cpp. Each gives nothing where the target has no better sequence.
  std::optional<Int> divideOnGPU(Int X, Int Y);
  std::optional<Int> squareRootOnGPU(Int X);
  std::optional<Int> reciprocalRootOnGPU(Int X);
  /// Within a few units of the root of a normal float, or of zero.
  llvm::Value *roughRoot(llvm::Value *A);
  Int divideHalfByReciprocal(Int X, Int Y);
  Int divideBFloatByReciprocal(Int X, Int Y);
  llvm::Value *refinedQuotient(llvm::Value *A, llvm::Value *D);
  llvm::Value *rootOnOpenCL(llvm::Value *A);
  Int divideHalfOnAMDGPU(Int X, Int Y);
  Int divideBFloatOnAMDGPU(Int X, Int Y);
  llvm::Value *scaledQuotient(llvm::Value *A, llvm::Value *D);
  llvm::Value *scaledQuotientUnflushed(llvm::Value *A, llvm::Value *D);
  llvm::Value *reciprocal(llvm::Value *Float);

  // Approximate.cpp
  /// Nothing without afn, or where the GPU has no instruction that helps.
  std::optional<Int> approximateOnGPU(llvm::Intrinsic::ID Function,
                                      llvm::ArrayRef<Int> Args);
  /// \p Function is exp2, log2, sin, cos or tanh.
  llvm::Value *instruction(llvm::Intrinsic::ID Function, llvm::Value *Float);
  llvm::Value *approximateQuotient(llvm::Value *X, llvm::Value *Y);
  llvm::Value *approximateTanh(llvm::Value *X);
  llvm::Value *approximatePower(llvm::Value *X, llvm::Value *Y);

  llvm::IRBuilderBase &B;
  Machine M;
  Format Fmt;
  llvm::FastMathFlags Flags;
};

} // namespace f16::numerics

#endif
