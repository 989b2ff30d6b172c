//===- Warnings.h - The checks behind -Wf16 ---------------------*- C++ -*-===//
//
// Each check is shown every expression in the user's code, in a template as
// written and then in its instantiations. When in doubt, it says nothing.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SEMA_WARNINGS_WARNINGS_H
#define CLANG_F16_LIB_SEMA_WARNINGS_WARNINGS_H

#include "../HalfValues.h"
#include "../Traversal.h"
#include "ConstantFlow.h"
#include "LoopShape.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang-f16/Basic/Options.h"
#include "llvm/ADT/DenseSet.h"

namespace f16 {

/// What the checks of one translation unit share.
class WarningContext {
public:
  WarningContext(const clang::ASTContext &AST, const Options &Opts,
                 Reporter &Out)
      : AST(AST), Opts(Opts), Out(Out), Loops(AST), Locals(AST),
        Flow(AST, Locals) {}

  /// Whether \p Kind is enabled at \p Loc, and not yet reported there.
  bool wants(Diag Kind, clang::SourceLocation Loc);

  /// Reports \p Kind if it is wanted, and says whether it did.
  template <typename... Ts>
  bool warn(const Site &At, Diag Kind, clang::SourceLocation Loc,
            const Ts &...Args) {
    if (!wants(Kind, Loc))
      return false;
    Reported.insert({static_cast<unsigned>(Kind), Loc});
    Out.report(Kind, Loc, Args...);
    noteInstantiation(At);
    return true;
  }

  /// Whether Clang's own diagnostic \p ID is on at \p Loc.
  bool isStockEnabled(unsigned ID, clang::SourceLocation Loc) const {
    return !AST.getDiagnostics().isIgnored(ID, Loc);
  }

  /// A fix-it, or an empty one where the text also serves other code: in a
  /// macro or an instantiation.
  clang::FixItHint replace(const Site &At, clang::SourceRange Range,
                           llvm::StringRef Text) const;

  const clang::ASTContext &AST;
  const Options &Opts;
  Reporter &Out;
  LoopShapes Loops;
  LocalValues Locals;
  ConstantFlow Flow;

private:
  void noteInstantiation(const Site &At);

  llvm::DenseSet<std::pair<unsigned, clang::SourceLocation>> Reported;
};

void checkConstantRange(const Site &At, const clang::Expr *E,
                        WarningContext &C);
void checkNumericLimits(const Site &At, const clang::Expr *E,
                        WarningContext &C);
void checkAccumulator(const Site &At, const clang::Expr *E, WarningContext &C);
void checkDoublePromotion(const Site &At, const clang::Expr *E,
                          WarningContext &C);
void checkDivergence(const Site &At, const clang::Expr *E, WarningContext &C);
void checkCoordinate(const Site &At, const clang::Expr *E, WarningContext &C);
void checkFloatPromotion(const Site &At, const clang::Expr *E,
                         WarningContext &C);
void checkLoopCounter(const Site &At, const clang::Expr *E, WarningContext &C);
void checkBits(const Site &At, const clang::Expr *E, WarningContext &C);
void checkLayout(const Site &At, const clang::Expr *E, WarningContext &C);
void checkSquare(const Site &At, const clang::Expr *E, WarningContext &C);
void checkAlignment(const Site &At, const clang::Expr *E, WarningContext &C);
void checkMixed(const Site &At, const clang::Expr *E, WarningContext &C);

} // namespace f16

#endif
