//===- SanitizerChecks.h - How other passes know a check --------*- C++ -*-===//

#ifndef CLANG_F16_NUMERICS_SANITIZERCHECKS_H
#define CLANG_F16_NUMERICS_SANITIZERCHECKS_H

#include "llvm/IR/Instructions.h"

namespace f16 {

constexpr llvm::StringLiteral SanitizerCheckPrefix = "f16san.check";

/// Whether \p V is a check of -fsanitize=f16. Such a call vectorises, and has
/// no calling convention, since it is expanded in place.
inline bool isSanitizerCheck(const llvm::Value &V) {
  const auto *Call = llvm::dyn_cast<llvm::CallInst>(&V);
  return Call &&
         Call->getCalledOperand()->getName().starts_with(SanitizerCheckPrefix);
}

} // namespace f16

#endif
