//===- Conditions.h - When a check fails, and what it says ------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_EMIT_CONDITIONS_H
#define CLANG_F16_SANITIZER_EMIT_CONDITIONS_H

#include "../Checks.h"

namespace f16::sanitizer {

/// An operation that has happened, in one lane or several.
struct Event {
  const CheckKind &Kind;
  Number Result;
  Formula Computed;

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
