//===- Square.cpp - -Wf16-square ------------------------------------------===//
//
// A square that is widened afterwards shows that its author wanted the range of
// a float, and converted one step too late.
//
//===----------------------------------------------------------------------===//

#include "Warnings.h"
#include "clang/AST/ExprCXX.h"
#include <cmath>

using namespace clang;

namespace f16 {
namespace {

/// A bfloat has the range of a float already.
bool isHalf(const Expr *E, const ASTContext &Ctx) {
  std::optional<HalfType> Type = getHalfType(E->getType(), Ctx);
  return Type && !Type->isBFloat();
}

/// The halves that \p E widens, or null.
const Expr *getWidened(const Expr *E, const ASTContext &Ctx) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!isWideFloat(E, Ctx) &&
      !(Call && getCalleeName(Call) == "__half22float2"))
    return nullptr;
  const Expr *Operand = unwrap(E, Ctx);
  // As in c10's `operator+=(float &, const Half &)`.
  if (isa<CXXOperatorCallExpr>(E))
    if (std::optional<Operation> Op = matchOperation(E); Op && Op->Right)
      Operand = isHalf(Op->Left, Ctx) ? Op->Left : Op->Right;
  if (Operand && matchConverter(E))
    Operand = Operand->IgnoreParenCasts();
  return Operand && isHalf(Operand, Ctx) ? Operand : nullptr;
}

/// The pair or vector that \p E takes some lanes of, or adds up. Or null.
const Expr *getWhole(const Expr *E) {
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->getBase();
  if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(E))
    return Lanes->getBase();
  if (const auto *Lane = dyn_cast<ArraySubscriptExpr>(E))
    return Lane->getBase();
  const auto *Call = dyn_cast<CallExpr>(E);
  StringRef Name = Call && Call->getNumArgs() == 1 ? getCalleeName(Call) : "";
  return Name.starts_with("vget_") || Name.contains("_castph") ||
                 Name.ends_with("_reduce_add_ph")
             ? Call->getArg(0)
             : nullptr;
}

class SquareFinder {
public:
  SquareFinder(const Site &At, WarningContext &C) : At(At), C(C) {}

  /// Reports the first square that \p E is, or has as a term.
  bool find(const Expr *E) {
    if (!E || Steps == 0 || !isHalf(E, C.AST))
      return false;
    --Steps;
    if (const Expr *Inner = unwrap(E, C.AST))
      return find(Inner);
    if (const Expr *Whole = getWhole(E))
      return find(Whole);
    std::optional<Operation> Op = matchOperation(E);
    if (!Op)
      return find(C.Locals.findValue(E));
    const BinaryOperatorKind Kind = withoutAssignment(Op->Kind);
    if (Kind == BO_Mul && checkProduct(E, Op->Left, Op->Right))
      return true;
    // A class rounds each step, where a built-in type may keep a float's range.
    if (Kind == BO_Mul || Kind == BO_Div)
      return E->getType()->isRecordType() && find(Op->Left);
    return Kind == BO_Add &&
           ((Op->Factors[0] &&
             checkProduct(E, Op->Factors[0], Op->Factors[1])) ||
            find(Op->Left) || find(Op->Right));
  }

private:
  /// Whether \p E is a small constant, or the result of a function that stays
  /// small.
  bool isBounded(const Expr *E) {
    E = ignoreConversions(E, C.AST);
    if (const Expr *Value = C.Locals.findValue(E))
      E = ignoreConversions(Value, C.AST);
    const auto *Call = dyn_cast<CallExpr>(E);
    if (!Call)
      return std::abs(evaluateNumber(E, C.AST).value_or(256)) < 256;
    StringRef Name = getCalleeName(Call);
    Name.consume_front("__builtin_");
    Name.consume_front("elementwise_");
    Name = Name.ltrim("_h2");
    Name.consume_back("16");
    Name.consume_back("f");
    return llvm::is_contained({"sin", "cos", "tanh", "er", "erf", "sigmoid",
                               "saturate", "clamp", "sqrt", "log"},
                              Name);
  }

  bool checkProduct(const Expr *Product, const Expr *A, const Expr *B) {
    if (!isSame(A, B, C.AST) || isBounded(A) ||
        ignoreConversions(A, C.AST)->HasSideEffects(
            C.AST, /*IncludePossibleEffects=*/false))
      return false;
    C.warn(At, Diag::Square, Product->getExprLoc(),
           getHalfType(Product->getType(), C.AST)->Name,
           Product->getSourceRange());
    return true;
  }

  const Site &At;
  WarningContext &C;
  unsigned Steps = 96;
};

/// An infinite square still compares as a large one would.
bool isCompared(const Site &At) {
  for (const Stmt *Parent : llvm::reverse(At.Parents))
    if (!isa<ParenExpr, CastExpr>(Parent)) {
      const auto *Binary = dyn_cast<BinaryOperator>(Parent);
      return Binary && Binary->isComparisonOp();
    }
  return false;
}

} // namespace

void checkSquare(const Site &At, const Expr *E, WarningContext &C) {
  if (const Expr *Operand = getWidened(E, C.AST);
      Operand && C.Out.isEnabled(Diag::Square, E->getExprLoc()) &&
      !isCompared(At))
    SquareFinder(At, C).find(Operand);
}

} // namespace f16
