//===- HalfValues.h - 16-bit types and conversions --------------*- C++ -*-===//
//
// One view of the built-in types and of the libraries' classes, so that a check
// need not care whether it sees `(_Float16)x` or `__float2half(x)`.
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

  /// One of CUDA's or HIP's own classes, whose operators are instructions.
  bool isVendors() const { return IsClass && Name.starts_with("__"); }
  bool isBFloat() const { return Format == &llvm::APFloat::BFloat(); }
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

/// The 16-bit float whose bits \p Type holds, if it is a library's typedef of
/// an integer.
std::optional<HalfType> getBitsType(clang::QualType Type);

/// A call of a library's converter, or of an intrinsic that does the same.
struct Conversion {
  HalfType Type;
  bool Narrows;
  const clang::Expr *Operand;
};
std::optional<Conversion> matchConverter(const clang::Expr *E);

/// A cast, constructor, assignment or function that makes 16-bit floats.
struct Narrowing {
  HalfType To;
  llvm::SmallVector<const clang::Expr *, 2> Sources;
  /// Dynamic where it depends on the GPU, as f32tof16's does.
  llvm::RoundingMode Mode = llvm::RoundingMode::NearestTiesToEven;
};
std::optional<Narrowing> matchNarrowing(const clang::Expr *E,
                                        const clang::ASTContext &Ctx);

/// What \p E wraps without computing anything but a conversion, or null.
const clang::Expr *unwrap(const clang::Expr *E, const clang::ASTContext &Ctx);

/// \p E without parentheses, temporaries, copies, and conversions of any kind.
const clang::Expr *ignoreConversions(const clang::Expr *E,
                                     const clang::ASTContext &Ctx);

/// The lanes of \p E if it is an arithmetic constant, and otherwise none.
llvm::SmallVector<double, 4> evaluateLanes(const clang::Expr *E,
                                           const clang::ASTContext &Ctx);

/// The value of a scalar constant, which may also be of a class like __half.
std::optional<double> evaluateNumber(const clang::Expr *E,
                                     const clang::ASTContext &Ctx);

/// The digits of a literal that was rounded as it was read, such as 0.1f16.
std::optional<double> readLiteral(const clang::Expr *E,
                                  const clang::ASTContext &Ctx);

/// The name of the function that \p Call calls, or nothing.
llvm::StringRef getCalleeName(const clang::CallExpr *Call);

/// \p Value as it stands in a message: 65504, 0.1, 1e-08.
std::string formatNumber(double Value, int Digits = 7);

} // namespace f16

#endif
