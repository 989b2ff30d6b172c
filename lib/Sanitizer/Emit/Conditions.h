//===- Conditions.h - When a check fails, and what it says ------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_EMIT_CONDITIONS_H
#define CLANG_F16_SANITIZER_EMIT_CONDITIONS_H

#include "../Checks.h"

namespace f16::sanitizer {

/// Overflow and NaN fail on a bad result whose operands are all sound.
Int isSoundOperand(llvm::IRBuilderBase &B, const Number &Operand, Check Which);

/// \p All, with the largest standing for those of the 16-bit \p Kind and one
/// type. It is a NaN if any is, or else infinite if any is.
llvm::SmallVector<Number, 3> withLargestOf(llvm::IRBuilderBase &B,
                                           llvm::ArrayRef<Number> All,
                                           NumberKind Kind);

/// An operation that has happened, in one lane or several.
struct Event {
  const CheckKind &Kind;
  Number Result;
  Formula Computed;

  /// Whether it converts an integer that a class may take for its bits.
  bool mayTakeBits() const;
  /// A quick test, which is true in every lane that fails, and few others.
  Int isSuspect(llvm::IRBuilderBase &B) const;
  Int fails(llvm::IRBuilderBase &B, Check Which) const;

  struct Message {
    std::string Format; ///< For printf.
    llvm::SmallVector<llvm::Value *, MostOperands + 1> Doubles;
  };
  Message describe(llvm::IRBuilderBase &B, Check Which) const;
};

} // namespace f16::sanitizer

#endif
