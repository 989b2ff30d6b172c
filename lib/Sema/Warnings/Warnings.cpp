//===- Warnings.cpp - Running the checks behind -Wf16 ---------------------===//

#include "Warnings.h"
#include "clang-f16/Sema/Checks.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace f16 {
namespace {

/// The innermost instantiation that holds \p D, and where it was asked for.
std::pair<const NamedDecl *, SourceLocation> findInstantiation(const Decl *D) {
  for (; D; D = cast_or_null<Decl>(D->getDeclContext())) {
    if (const auto *Function = dyn_cast<FunctionDecl>(D);
        Function && Function->isTemplateInstantiation() &&
        Function->getPointOfInstantiation().isValid())
      return {Function, Function->getPointOfInstantiation()};
    if (const auto *Var = dyn_cast<VarDecl>(D);
        Var && isTemplateInstantiation(Var->getTemplateSpecializationKind()))
      return {Var, Var->getPointOfInstantiation()};
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D);
        Class && isTemplateInstantiation(Class->getSpecializationKind()))
      return {Class, Class->getPointOfInstantiation()};
  }
  return {};
}

/// False of most expressions: names, loads, decays and the like.
bool mayCompute(const Expr *E) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(E))
    return llvm::is_contained({CK_FloatingCast, CK_IntegralToFloating,
                               CK_FloatingToIntegral, CK_BitCast},
                              Cast->getCastKind());
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->getBase()->getType()->isUnionType();
  return isa<CastExpr, CallExpr, CXXConstructExpr, BinaryOperator,
             UnaryOperator, ConditionalOperator, ConvertVectorExpr, AtomicExpr,
             FloatingLiteral>(E);
}

} // namespace

bool WarningContext::wants(Diag Kind, SourceLocation Loc) {
  return Loc.isValid() && !AST.getSourceManager().isInSystemHeader(Loc) &&
         !Reported.contains({static_cast<unsigned>(Kind), Loc}) &&
         Out.isEnabled(Kind, Loc);
}

FixItHint WarningContext::replace(const Site &At, SourceRange Range,
                                  StringRef Text) const {
  if (Range.getBegin().isMacroID() || Range.getEnd().isMacroID() ||
      findInstantiation(At.Owner).first)
    return {};
  return FixItHint::CreateReplacement(Range, Text);
}

void WarningContext::noteInstantiation(const Site &At) {
  if (auto [Instance, Loc] = findInstantiation(At.Owner); Loc.isValid())
    Out.report(Diag::InInstantiation, Loc, Instance);
}

void checkWarnings(ASTContext &Ctx, const Options &Opts, Reporter &Out,
                   ArrayRef<Decl *> Instantiations) {
  WarningContext C(Ctx, Opts, Out);
  auto Check = [&](const Site &At) {
    const auto *E = dyn_cast<Expr>(At.Node);
    if (!E || E->isTypeDependent())
      return;
    checkNumericLimits(At, E, C);
    checkDoublePromotion(At, E, C);
    if (Ctx.getLangOpts().HLSL) {
      checkCoordinate(At, E, C);
      checkFloatPromotion(At, E, C);
    }
    if (!mayCompute(E))
      return;
    checkConstantRange(At, E, C);
    checkLoopCounter(At, E, C);
    checkAccumulator(At, E, C);
    checkDivergence(At, E, C);
    if (Out.isEnabled(Diag::Bits, E->getExprLoc())) {
      checkBits(At, E, C);
      checkLayout(At, E, C);
    }
    checkSquare(At, E, C);
    checkAlignment(At, E, C);
    checkMixed(At, E, C);
  };
  forEachUserSite(Ctx.getTranslationUnitDecl(), Check);
  for (const Decl *D : Instantiations)
    forEachUserSite(D, Check);
}

} // namespace f16
