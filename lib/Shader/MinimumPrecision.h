//===- MinimumPrecision.h - 16-bit values in 32-bit types -------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_MINIMUMPRECISION_H
#define CLANG_F16_LIB_SHADER_MINIMUMPRECISION_H

#include "clang-f16/Shader/Compile.h"

namespace f16::shader {

/// Gives each `half` in legal form the type `float`, and each `i16` the type
/// `i32`. Blocks stay, but an exported function may be replaced.
///
/// An integer keeps its value in the low 16 bits. What was 16 bits wide is
/// marked as relaxed, or with \p Exact is rounded to a half after each step.
void widenMinimumPrecision(llvm::Module &M, const Interface &Shared,
                           bool Exact);

/// Whether a driver may keep the instruction, variable or parameter \p V, or
/// the result of the function \p V, in 16 bits.
bool isRelaxed(const llvm::Value &V);

/// Whether \p T is or holds a `half` or an `i16`.
bool has16BitScalar(const llvm::Type *T);

} // namespace f16::shader

#endif
