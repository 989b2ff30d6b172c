//===- Operations.h - Arithmetic in any spelling ----------------*- C++ -*-===//
//
// One view of operators, the vendors' functions and the CPUs' intrinsics, so
// that a check need not care whether it sees `a + b`, `__hadd(a, b)` or
// `vaddq_f16(a, b)`.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SEMA_OPERATIONS_H
#define CLANG_F16_LIB_SEMA_OPERATIONS_H

#include "HalfValues.h"
#include <array>

namespace f16 {

/// An operator, built in or overloaded, or a function that stands for one.
struct Operation {
  /// BO_AddAssign for ++ as well, and BO_Add for a fused multiply-add.
  clang::BinaryOperatorKind Kind;
  const clang::Expr *Left;  ///< The addend of a fused multiply-add.
  const clang::Expr *Right; ///< Null for ++, -- and a fused multiply-add.
  bool MayContract = true;
  /// Null but for a fused multiply-add.
  std::array<const clang::Expr *, 2> Factors = {};
};
std::optional<Operation> matchOperation(const clang::Expr *E);

/// BO_Add for BO_AddAssign, and so on. Other kinds stay.
clang::BinaryOperatorKind withoutAssignment(clang::BinaryOperatorKind Kind);

/// `atomicAdd(&Target, Term)` on a 16-bit float, or one of its relatives.
struct AtomicSum {
  HalfType Type;
  /// The object, or its address where that is not written with `&`.
  const clang::Expr *Target;
  const clang::Expr *Term;
};
std::optional<AtomicSum> matchAtomicSum(const clang::Expr *E,
                                        const clang::ASTContext &Ctx);

/// \p E if it calls memcpy or a relative, whose arguments begin with the
/// destination and the source. Otherwise null.
const clang::CallExpr *matchCopy(const clang::Expr *E);

/// `x` if \p E is `&x`, with any casts. Otherwise null.
const clang::Expr *getAddressed(const clang::Expr *E);

/// Whether \p A and \p B are written alike, but for conversions around them.
bool isSame(const clang::Expr *A, const clang::Expr *B,
            const clang::ASTContext &Ctx);

} // namespace f16

#endif
