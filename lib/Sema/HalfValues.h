//===- HalfValues.h - 16-bit types, conversions and operations --*- C++ -*-===//
//
// One view of the built-in types and of CUDA's and HIP's classes, so that a
// check need not care whether it sees `a + b` or `__hadd(a, b)`.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SEMA_HALFVALUES_H
#define CLANG_F16_LIB_SEMA_HALFVALUES_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include <optional>

namespace f16 {

struct HalfType {
  llvm::StringRef Name;
  const llvm::fltSemantics *Format;
  bool IsClass;

  unsigned precision() const {
    return llvm::APFloat::semanticsPrecision(*Format);
  }
  double largest() const;
  double smallest() const;
  llvm::APFloat
  round(double Value,
        llvm::RoundingMode Mode = llvm::RoundingMode::NearestTiesToEven) const;
};

/// The lane of a vector or matrix, the part of a complex, or else \p Type.
clang::QualType getElementType(clang::QualType Type);

/// The 16-bit float that \p Type is or is a vector of, if any.
std::optional<HalfType> getHalfType(clang::QualType Type,
                                    const clang::ASTContext &Ctx);

/// A cast, constructor, assignment or function that makes 16-bit floats.
struct Narrowing {
  HalfType To;
  llvm::SmallVector<const clang::Expr *, 2> Sources;
  /// Dynamic where it depends on the GPU, as f32tof16's does.
  llvm::RoundingMode Mode = llvm::RoundingMode::NearestTiesToEven;
};
std::optional<Narrowing> matchNarrowing(const clang::Expr *E,
                                        const clang::ASTContext &Ctx);

/// \p E without parentheses, temporaries, copies, and conversions of any kind.
const clang::Expr *ignoreConversions(const clang::Expr *E,
                                     const clang::ASTContext &Ctx);

/// An operator, built in or overloaded, or a function that stands for one.
struct Operation {
  /// BO_AddAssign for ++ as well, and BO_Add for a fused multiply-add.
  clang::BinaryOperatorKind Kind;
  const clang::Expr *Left;  ///< The addend of a fused multiply-add.
  const clang::Expr *Right; ///< Null for ++, -- and a fused multiply-add.
  bool MayContract = true;
};
std::optional<Operation> matchOperation(const clang::Expr *E);

/// The lanes of \p E if it is an arithmetic constant, and otherwise none.
llvm::SmallVector<double, 4> evaluateLanes(const clang::Expr *E,
                                           const clang::ASTContext &Ctx);

/// The value of a scalar constant, which may also be of a class like __half.
std::optional<double> evaluateNumber(const clang::Expr *E,
                                     const clang::ASTContext &Ctx);

/// The name of the function that \p Call calls, or nothing.
llvm::StringRef getCalleeName(const clang::CallExpr *Call);

/// \p Value as it stands in a message: 65504, 0.1, 1e-08.
std::string formatNumber(double Value, int Digits = 7);

} // namespace f16

#endif
