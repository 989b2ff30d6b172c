//===- MixedFormats.h - Operations on a half and a bfloat -------*- C++ -*-===//
//
// Neither format holds the other, yet Clang ranks __bf16 lower and narrows it.
// These functions convert an operand to float before Clang sees the operation,
// so that its type is right for auto, overloads and constant evaluation:
//   h * b  ->  h * (float)b
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SEMA_MIXEDFORMATS_H
#define CLANG_F16_SEMA_MIXEDFORMATS_H

#include "clang/AST/OperationKinds.h"
#include "clang/Sema/Ownership.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class Sema;
class SourceLocation;
} // namespace clang

namespace f16 {

/// Has Clang build the operation on the two operands that it is given.
using OperationBuilder =
    llvm::function_ref<clang::ExprResult(clang::Expr *, clang::Expr *)>;

/// A quick test that is false of nearly every pair that is not mixed. Either
/// operand may be null.
bool mayMixFormats(const clang::Expr *L, const clang::Expr *R);

/// \p R as a float or complex float if it and \p L are numbers of different
/// 16-bit formats, and otherwise \p R.
clang::Expr *widenIfMixed(clang::Sema &S, const clang::Expr *L, clang::Expr *R);

/// Builds `L Kind R`. Mixed vectors and matrices are computed in float too, but
/// the result is converted to the type that Clang gives it, since no assignment
/// could convert it afterwards.
clang::ExprResult buildMixedOperator(clang::Sema &S, clang::SourceLocation Loc,
                                     clang::BinaryOperatorKind Kind,
                                     clang::Expr *L, clang::Expr *R,
                                     OperationBuilder Build);

/// Builds a conditional operator that chooses between \p L and \p R.
clang::ExprResult buildMixedChoice(clang::Sema &S, clang::Expr *L,
                                   clang::Expr *R, OperationBuilder Build);

} // namespace f16

#endif
