//===- Header.cpp - Using hlsl.h's declarations ---------------------------===//

#include "Header.h"
#include "Types.h"
#include "clang-f16/Basic/Assert.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace f16::hlsl {

NamedDecl &findInHeader(Sema &S, StringRef Name) {
  IdentifierTable &Names = S.Context.Idents;
  auto *Space = S.Context.getTranslationUnitDecl()
                    ->lookup(&Names.get("hlsl"))
                    .find_first<NamespaceDecl>();
  F16_ASSERT(Space, "hlsl.h comes before the shader");
  DeclContextLookupResult Found = Space->lookup(&Names.get(Name));
  F16_ASSERT(!Found.empty(), "what the compiler uses of hlsl.h is selected");
  return *Found.front();
}

bool isInHeader(const Sema &S) {
  const auto *Function = dyn_cast<FunctionDecl>(S.CurContext);
  return Function && isFromHeader(*Function);
}

TemplateArgument makeArgument(const ASTContext &Ctx, unsigned Value) {
  return {Ctx, Ctx.MakeIntValue(Value, Ctx.IntTy), Ctx.IntTy};
}

QualType getHeaderClass(Sema &S, StringRef Name,
                        ArrayRef<TemplateArgument> TemplateArguments) {
  auto &Template = cast<ClassTemplateDecl>(findInHeader(S, Name));
  SourceLocation Loc = Template.getLocation();
  TemplateArgumentListInfo Written(Loc, Loc);
  for (const TemplateArgument &Argument : TemplateArguments)
    Written.addArgument(S.getTrivialTemplateArgumentLoc(Argument, {}, Loc));
  QualType T = S.CheckTemplateIdType(
      ElaboratedTypeKeyword::None, TemplateName(&Template), Loc, Written,
      /*Scope=*/nullptr, /*ForNestedNameSpecifier=*/false);
  F16_ASSERT(!T.isNull(), "the arguments suit the template");
  S.isCompleteType(Loc, T);
  return T.getCanonicalType();
}

ExprResult callInstance(Sema &S, FunctionTemplateDecl &Template,
                        ArrayRef<TemplateArgument> TemplateArguments,
                        MultiExprArg Arguments, SourceRange Range) {
  SourceLocation Loc = Range.getBegin();
  void *Unused = nullptr;
  FunctionDecl *Callee = Template.findSpecialization(TemplateArguments, Unused);
  if (!Callee)
    Callee = S.InstantiateFunctionDeclaration(
        &Template,
        TemplateArgumentList::CreateCopy(S.Context, TemplateArguments), Loc);
  if (!Callee) {
    F16_ASSERT(S.Diags.hasErrorOccurred(), "the arguments suit the template");
    return ExprError();
  }
  return S.BuildCallExpr(
      nullptr, S.BuildDeclRefExpr(Callee, Callee->getType(), VK_LValue, Loc),
      Loc, Arguments, Range.getEnd());
}

} // namespace f16::hlsl
