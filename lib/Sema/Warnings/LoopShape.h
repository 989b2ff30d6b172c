//===- LoopShape.h - What a loop changes, and how often it runs -*- C++ -*-===//

#ifndef CLANG_F16_LIB_SEMA_WARNINGS_LOOPSHAPE_H
#define CLANG_F16_LIB_SEMA_WARNINGS_LOOPSHAPE_H

#include "../Operations.h"
#include "Branches.h"
#include <map>

namespace f16 {

/// `Target += Term` in any spelling, such as `t = __hadd(t, x)` or `--t`.
struct Sum {
  const clang::Expr *Target;
  /// What is added, if that is one constant. Negative for a subtraction.
  std::optional<double> Step;
};
std::optional<Sum> matchSum(const clang::Expr *E, const clang::ASTContext &Ctx);

/// The variable or field of `this` through which \p E reaches its object: `a`
/// for `a[i].x`. Null if there is none.
const clang::ValueDecl *getRootVariable(const clang::Expr *E);

/// A variable that a loop's condition compares, and that it updates once.
struct Counter {
  const clang::VarDecl *Var;
  clang::BinaryOperatorKind Test; ///< With the variable on the left.
  const clang::Expr *Bound;
  const clang::Expr *Update;
  const clang::Expr *Start; ///< Null if unknown.
};

struct LoopShape {
  /// What may change each variable, or an object reached through it.
  llvm::DenseMap<const clang::ValueDecl *,
                 llvm::SmallVector<const clang::Expr *, 1>>
      Writes;
  /// Variables that are themselves assigned, or whose address escapes.
  llvm::DenseSet<const clang::ValueDecl *> Changed;
  /// Variables whose objects get a value that is not built on the old one.
  llvm::DenseSet<const clang::ValueDecl *> Overwritten;
  /// Variables that each iteration makes anew.
  llvm::DenseSet<const clang::ValueDecl *> Locals;
  /// Variables that the header of a `for` inside this loop declares.
  llvm::DenseSet<const clang::ValueDecl *> InnerCounters;
  llvm::SmallVector<Counter, 1> Counters;

  /// An estimate from above; infinite if there is none.
  double Iterations;
  bool IsExact = false;
  /// The condition depends on a template's parameters.
  bool IsDependent = false;
};

/// Analyses each loop once.
class LoopShapes {
public:
  explicit LoopShapes(const clang::ASTContext &Ctx) : Ctx(Ctx) {}
  const LoopShape &get(const clang::Stmt *Loop);

  /// The counter \p Var, if one of \p Parents is a `for` that declares it.
  const Counter *findCounter(const clang::VarDecl *Var,
                             llvm::ArrayRef<const clang::Stmt *> Parents);

private:
  const clang::ASTContext &Ctx;
  std::map<const clang::Stmt *, LoopShape> Shapes;
};

} // namespace f16

#endif
