//===- Mixed.cpp - -Wf16-mixed --------------------------------------------===//

#include "Warnings.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace f16 {
namespace {

/// The type of \p E as the user wrote it.
std::optional<HalfType> getWrittenType(const Expr *E, const ASTContext &Ctx) {
  while (true) {
    E = E->IgnoreParenImpCasts();
    // A bf16 literal is a cast that takes no room in the source.
    if (!isa<ExplicitCastExpr>(E))
      E = E->IgnoreUnlessSpelledInSource();
    if (std::optional<HalfType> Type = getHalfType(E->getType(), Ctx))
      return Type;
    // The conversions that MixedFormats.cpp adds begin where their operands do.
    const Expr *Inner = nullptr;
    if (const auto *Cast = dyn_cast<CStyleCastExpr>(E))
      Inner = Cast->getSubExpr();
    else if (const auto *Lanes = dyn_cast<ConvertVectorExpr>(E))
      Inner = Lanes->getSrcExpr();
    if (!Inner || Inner->getBeginLoc() != E->getBeginLoc())
      return std::nullopt;
    E = Inner;
  }
}

bool mayBeHalf(const Expr *E) {
  return E && !E->getType()->isIntegerType() && !E->getType()->isPointerType();
}

} // namespace

void checkMixed(const Site &At, const Expr *E, WarningContext &C) {
  SmallVector<const Expr *, 4> Operands;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    Operands = {Choice->getTrueExpr(), Choice->getFalseExpr()};
  } else if (std::optional<Operation> Op = matchOperation(E)) {
    if (BinaryOperator::isComparisonOp(Op->Kind) ||
        llvm::is_contained({BO_Add, BO_Sub, BO_Mul, BO_Div},
                           withoutAssignment(Op->Kind)))
      Operands = {Op->Factors[0], Op->Factors[1], Op->Left, Op->Right};
  }
  llvm::erase_if(Operands, std::not_fn(mayBeHalf));
  if (Operands.size() < 2 || !C.wants(Diag::Mixed, E->getExprLoc()))
    return;
  std::optional<HalfType> First;
  for (const Expr *Operand : Operands) {
    std::optional<HalfType> Type = getWrittenType(Operand, C.AST);
    if (!First)
      First = Type;
    else if (Type && Type->Format != First->Format)
      C.warn(At, Diag::Mixed, E->getExprLoc(), First->Name, Type->Name,
             E->getSourceRange());
  }
}

} // namespace f16
