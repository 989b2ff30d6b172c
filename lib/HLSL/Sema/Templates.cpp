//===- Templates.cpp - Templates, the user's and the header's -------------===//

#include "Expressions.h"
#include "Header.h"
#include "Types.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Lookup.h"

using namespace clang;

namespace f16::hlsl {

bool isInTemplate(const Sema &S) {
  // A default argument is parsed outside its function, but in the scope of the
  // template's parameters.
  return !S.inTemplateInstantiation() &&
         (S.CurContext->isDependentContext() ||
          (S.getCurScope() && S.getCurScope()->getTemplateParamParent()));
}

Expr *postpone(Sema &S, Expr *E) {
  return ImplicitCastExpr::Create(S.Context, S.Context.DependentTy,
                                  CK_Dependent, E, nullptr, VK_PRValue, {});
}

ParsedType getBareType(Sema &S, Scope *In, const IdentifierInfo &Name,
                       SourceLocation Loc) {
  LookupResult Found(S, &Name, Loc, Sema::LookupOrdinaryName);
  Found.suppressDiagnostics();
  if (In)
    S.LookupName(Found, In);
  QualType T;
  if (Found.empty() && Name.isStr("sampler")) {
    // A variable may have this name, so the header gives the type another.
    T = cast<TypedefDecl>(findInHeader(S, "__sampler")).getUnderlyingType();
  } else if (auto *Template = Found.getAsSingle<TemplateDecl>();
             isa_and_nonnull<ClassTemplateDecl, TypeAliasTemplateDecl>(
                 Template) &&
             isFromHeader(*Template) &&
             !Template->getTemplateParameters()->getMinRequiredArguments()) {
    TemplateArgumentListInfo None(Loc, Loc);
    T = S.CheckTemplateIdType(ElaboratedTypeKeyword::None,
                              TemplateName(Template), Loc, None, In,
                              /*ForNestedNameSpecifier=*/false);
  }
  return T.isNull() ? ParsedType()
                    : S.CreateParsedType(
                          T, S.Context.getTrivialTypeSourceInfo(T, Loc));
}

} // namespace f16::hlsl
