//===- ABI.h - 16-bit floats between functions ------------------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_ABI_ABI_H
#define CLANG_F16_LOWERING_ABI_ABI_H

#include "../Target.h"

namespace f16::lowering {

/// Defines the helpers that Clang calls for `_Complex _Float16`, if \p M
/// declares them. Returns whether it did.
bool defineComplexHelpers(llvm::Module &M);

/// Passes and returns each format in a type that \p T's back end can move, and
/// stores it so where the ABI lacks it. Returns whether \p M changed.
bool retypeSignatures(llvm::Module &M, const Target &T);

} // namespace f16::lowering

#endif
