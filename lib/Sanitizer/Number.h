//===- Number.h - A value that a check looks at -----------------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_NUMBER_H
#define CLANG_F16_SANITIZER_NUMBER_H

#include "clang-f16/Numerics/Format.h"
#include "clang-f16/Numerics/Int.h"
#include "clang-f16/Sanitizer/Annotations.h"

namespace f16::sanitizer {

using numerics::Int;

/// A scalar or a vector. A 16-bit float is held as its bits, and all tests are
/// on bits: those need no lowering, raise no exception and ignore -ffast-math.
struct Number {
  llvm::Value *V;
  NumberKind Kind;
  /// The address that it was read from, if that is known.
  llvm::Value *Origin = nullptr;

  /// For \p V as the program has it. An integer is taken to be signed.
  static Number of(llvm::IRBuilderBase &B, llvm::Value *V);

  bool isInteger() const {
    return Kind == NumberKind::Signed || Kind == NumberKind::Unsigned;
  }
  unsigned lanes() const;
  /// The first \p Count lanes, or as many copies of a scalar.
  Number resized(llvm::IRBuilderBase &B, unsigned Count) const;

  Int isFinite(llvm::IRBuilderBase &B) const;
  Int isNaN(llvm::IRBuilderBase &B) const;
  Int isZero(llvm::IRBuilderBase &B) const;
  llvm::Value *asDouble(llvm::IRBuilderBase &B) const;
};

inline numerics::Format formatOf(NumberKind Kind) {
  return Kind == NumberKind::Half ? numerics::Half : numerics::BFloat;
}

/// A scalar that is a NaN if any lane of \p All is one, or else infinite if any
/// is, or else zero. Its bits are in that order as unsigned integers.
Number worstOf(llvm::IRBuilderBase &B, llvm::ArrayRef<Number> All);

/// The lanes of \p Parts, which are of one type, one after another.
Number joined(llvm::IRBuilderBase &B, llvm::ArrayRef<Number> Parts);

} // namespace f16::sanitizer

#endif
