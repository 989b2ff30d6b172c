//===- Numeric.h - Scalars, vectors and matrices ----------------*- C++ -*-===//
//
// HLSL's rules treat the type of a lane and the shape apart. The types of
// minimum precision are _Float16 and _BitInt(16). Without 16-bit types, `half`
// is a long double of 32 bits.
//
// An unsuffixed literal has no type of its own until it meets one. Till then it
// is a long or a double under a typedef, so its value is exact wherever it
// goes.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_HLSL_SEMA_NUMERIC_H
#define CLANG_F16_LIB_HLSL_SEMA_NUMERIC_H

#include "clang/AST/Type.h"
#include <optional>

namespace clang {
class Sema;
} // namespace clang

namespace f16::hlsl {

/// A vector has no rows, and a scalar no columns either.
struct Shape {
  unsigned Rows = 0, Columns = 0;

  bool isScalar() const { return !Columns; }
  bool isMatrix() const { return Rows; }
  unsigned count() const { return std::max(Rows, 1U) * std::max(Columns, 1U); }
  /// The cells of a matrix as one vector, row by row.
  Shape flat() const { return isMatrix() ? Shape{0, count()} : *this; }
  bool operator==(Shape Other) const {
    return Rows == Other.Rows && Columns == Other.Columns;
  }
};

struct Numeric {
  /// Canonical, unless it is a literal's. It may be an unscoped enum.
  clang::QualType Lane;
  Shape Form;
};

std::optional<Numeric> getNumeric(clang::QualType T);
std::optional<Numeric> getNumeric(const clang::Expr *E);
clang::QualType makeType(clang::Sema &S, Numeric N);

/// Declares the types of literals, and those that hlsl.h cannot spell.
void declareLaneTypes(clang::ASTContext &Ctx);
clang::QualType getLiteralType(const clang::ASTContext &Ctx, bool Floating);
bool isLiteral(clang::QualType Lane);

/// Whether \p Lane is min16float, min16int or min16uint.
bool hasMinimumPrecision(clang::QualType Lane);

/// The type that operands of lanes \p A and \p B are brought to.
clang::QualType getCommonLane(const clang::ASTContext &Ctx, clang::QualType A,
                              clang::QualType B);

/// int for a bool or an enum, which take part in arithmetic as that.
clang::QualType promote(const clang::ASTContext &Ctx, clang::QualType Lane);

/// One lane spreads to any shape. More can only be cut short or laid out anew.
bool converts(Shape From, Shape To);

/// The shape of an operator's result, if there is one.
std::optional<Shape> getCommonShape(Shape L, Shape R);

} // namespace f16::hlsl

#endif
