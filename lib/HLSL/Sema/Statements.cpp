//===- Statements.cpp - What statements ask of their expressions ----------===//

#include "Expressions.h"
#include "Header.h"
#include "Types.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Scope.h"
#include "clang/Sema/ScopeInfo.h"

using namespace clang;

namespace f16::hlsl {

Expr *prepareCondition(Sema &S, Expr *E) {
  if (!E)
    return E;
  E = giveDefaultType(S, E);
  std::optional<Numeric> N = getNumeric(E);
  return N && !N->Form.isScalar() && N->Form.count() == 1
             ? convert(S, E, {N->Lane, {}})
             : E;
}

Expr *prepareSelector(Sema &S, Expr *E) {
  E = prepareCondition(S, E);
  return E && E->getType()->isRealFloatingType()
             ? convert(S, E, {S.Context.IntTy, {}})
             : E;
}

Expr *prepareLabel(Sema &S, Expr *E) {
  const auto &Switches = S.getCurFunction()->SwitchStack;
  const Expr *Value =
      Switches.empty() ? nullptr : Switches.back().getPointer()->getCond();
  std::optional<Numeric> Label = getNumeric(E),
                         To = Value ? getNumeric(Value) : std::nullopt;
  // C++ would refuse `case -1` for an unsigned value.
  return Label && To && Label->Form.isScalar() && Label->Lane->isIntegerType()
             ? convert(S, E, *To)
             : E;
}

Expr *prepareDiscarded(Sema &S, Expr *E) {
  // CodeGen crashes on a cast to an aggregate that has nowhere to go.
  if (!E || E->isTypeDependent() || !E->isPRValue() || isa<CallExpr>(E) ||
      !(E->getType()->isRecordType() || E->getType()->isArrayType()))
    return E;
  return S.CreateMaterializeTemporaryExpr(E->getType(), E,
                                          /*BoundToLvalueReference=*/false);
}

static constexpr llvm::StringLiteral LoopMark = "for";

/// Takes the variable \p Name out of \p In, if \p Test holds for it.
static void hide(Sema &S, Scope &In, DeclarationName Name,
                 llvm::function_ref<bool(const NamedDecl &)> Test) {
  auto Innermost = S.IdResolver.begin(Name);
  if (Innermost == S.IdResolver.end())
    return;
  NamedDecl *D = *Innermost;
  if (isa<VarDecl>(D) && In.isDeclScope(D) && Test(*D)) {
    In.RemoveDecl(D);
    S.IdResolver.RemoveDecl(D);
  }
}

static bool hasOldScopes(const Sema &S) {
  return S.getLangOpts().getHLSLVersion() < LangOptions::HLSL_2021 &&
         !S.inTemplateInstantiation() && !isInHeader(S);
}

void keepLoopVariables(Sema &S, Stmt *Init) {
  auto *Declarations = dyn_cast_or_null<DeclStmt>(Init);
  if (!Declarations || !hasOldScopes(S))
    return;
  for (Decl *D : Declarations->decls()) {
    auto *Var = dyn_cast<VarDecl>(D);
    if (!Var)
      continue;
    hide(S, *S.getCurScope(), Var->getDeclName(),
         [](const NamedDecl &) { return true; });
    Var->addAttr(AnnotateAttr::CreateImplicit(S.Context, LoopMark, nullptr, 0));
    S.PushOnScopeChains(Var, S.getCurScope(), /*AddToContext=*/false);
  }
}

void forgetLoopVariable(Sema &S, Scope &In, const IdentifierInfo *Name) {
  if (Name && hasOldScopes(S))
    hide(S, In, Name, [](const NamedDecl &D) { return findMark(D, LoopMark); });
}

} // namespace f16::hlsl
