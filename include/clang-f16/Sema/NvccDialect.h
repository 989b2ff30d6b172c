//===- NvccDialect.h - Common code that only nvcc accepts -------*- C++ -*-===//
//
// These act only on a file that is read as nvcc reads it.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SEMA_NVCCDIALECT_H
#define CLANG_F16_SEMA_NVCCDIALECT_H

namespace clang {
class Expr;
class Sema;
class VarDecl;
} // namespace clang

namespace f16 {

/// Whether \p Variable is __shared__ with only a default constructor, as a
/// cuda::barrier is. nvcc does not run it, nor does Clang's code generator.
bool skipsSharedConstructor(clang::Sema &S, const clang::VarDecl &Variable);

/// Whether \p Text is an atomic or a hinted load in Clang's own headers. They
/// lack nvcc's `volatile`, so an atomicAdd of a float2 whose result is unused
/// would vanish.
bool lacksVolatile(clang::Sema &S, const clang::Expr &Text);

/// The text of inline PTX, with a register such as %laneid written %%laneid.
clang::Expr *escapeRegisters(clang::Sema &S, clang::Expr *Text);

} // namespace f16

#endif
