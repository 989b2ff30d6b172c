//===- LocalValues.h - What a local variable holds --------------*- C++ -*-===//
//
// One pass over a function's statements, with no graph and no fixed point. It
// gives up on a variable whose address escapes, and across a loop or a label
// that may bring another value.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SEMA_WARNINGS_LOCALVALUES_H
#define CLANG_F16_LIB_SEMA_WARNINGS_LOCALVALUES_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace f16 {

/// An initialiser, an assignment, or the passing of an argument.
struct Definition {
  /// The whole of an update such as `x *= 2` or `memcpy(&x, p, 2)`. Null for an
  /// argument.
  const clang::Expr *Value;
  /// The innermost condition that it is under, if any.
  const clang::Expr *Condition;
};

/// What is known where a variable is read.
struct Reading {
  /// Each of these arrives here if it runs. There may be others.
  llvm::SmallVector<Definition, 1> Sources;
  /// There is one source, and it has always run.
  bool IsCertain = false;
  /// No branch stands between the sources and the read.
  bool IsDirect = false;
  /// A branch on the way may depend on the value.
  bool MayBeGuarded = false;
};

/// Analyses each function once, when it is first asked about.
class LocalValues {
public:
  explicit LocalValues(const clang::ASTContext &Ctx) : Ctx(Ctx) {}

  /// Has no sources if nothing is known.
  Reading read(const clang::DeclRefExpr *Name);

  /// If \p E names a local variable or a constant, the expression whose value
  /// that certainly has. Otherwise null.
  const clang::Expr *findValue(const clang::Expr *E);

private:
  const clang::ASTContext &Ctx;
  llvm::DenseSet<const clang::FunctionDecl *> Analysed;
  llvm::DenseMap<const clang::DeclRefExpr *, Reading> Readings;
};

} // namespace f16

#endif
