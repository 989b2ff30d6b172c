//===- Calls.cpp - Calls of functions, methods and operators --------------===//

#include "Expressions.h"
#include "Types.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Lookup.h"

using namespace clang;

namespace f16::hlsl {
namespace {

/// HLSL has no const methods, and lets any be called on a const object.
Expr *dropConst(Sema &S, Expr *Object, const Decl *Callee) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Method || Method->isConst() || Method->isImplicit() ||
      !Object->getType().isConstQualified())
    return Object;
  return S
      .ImpCastExprToType(Object, Object->getType().getUnqualifiedType(),
                         CK_NoOp, Object->getValueKind())
      .get();
}

UnresolvedSet<8> gatherOverloads(Sema &S, const OverloadExpr &Name,
                                 MultiExprArg Arguments) {
  UnresolvedSet<8> Overloads;
  Overloads.append(Name.decls_begin(), Name.decls_end());
  const auto *Plain = dyn_cast<UnresolvedLookupExpr>(&Name);
  if (!Plain || !Plain->requiresADL())
    return Overloads;
  // A matrix is a class to Sema, but its namespace adds nothing.
  if (llvm::any_of(Arguments, [](const Expr *E) {
        return !getNumeric(E) || E->getType()->isEnumeralType();
      })) {
    ADLResult More;
    S.ArgumentDependentLookup(Name.getName(), Name.getNameLoc(), Arguments,
                              More);
    for (NamedDecl *D : More)
      Overloads.addDecl(D);
  }
  return Overloads;
}

void reportChoice(Sema &S, const OverloadExpr &Name,
                  const UnresolvedSetImpl &Overloads,
                  ArrayRef<Candidate> Tied) {
  bool IsMethod = isa<UnresolvedMemberExpr>(Name);
  S.Diag(Name.getNameLoc(),
         Tied.empty()
             ? (IsMethod ? diag::err_ovl_no_viable_member_function_in_call
                         : diag::err_ovl_no_viable_function_in_call)
             : (IsMethod ? diag::err_ovl_ambiguous_member_call
                         : diag::err_ovl_ambiguous_call))
      << Name.getName() << Name.getSourceRange();
  auto Note = [&](const NamedDecl *Found, const FunctionDecl *Function) {
    if (Function && !isFromHeader(*Function))
      S.NoteOverloadCandidate(Found, Function);
  };
  for (const Candidate &One : Tied)
    Note(One.Found, One.Function);
  if (Tied.empty())
    for (const NamedDecl *D : Overloads)
      Note(D, D->getUnderlyingDecl()->getAsFunction());
}

/// \p Callee names one function.
ExprResult callResolved(Sema &S, Expr *Callee, MultiExprArg Arguments,
                        Builder<Expr *, MultiExprArg> Stock) {
  if (auto *Member = dyn_cast<MemberExpr>(Callee->IgnoreParens()))
    Member->setBase(dropConst(S, Member->getBase(), Member->getMemberDecl()));
  const auto *Function =
      dyn_cast_or_null<FunctionDecl>(Callee->getReferencedDeclOfCallee());
  if (Function && (Function->getBuiltinID() || Function->isVariadic()))
    for (Expr *&E : Arguments)
      E = giveDefaultType(S, E);

  ExprResult Result = Stock(Callee, Arguments);
  auto *Call = dyn_cast_or_null<CallExpr>(Result.get());
  if (!Call || Call->containsErrors() || !Function ||
      !Function->getIdentifier() || isa<CXXMethodDecl>(Function))
    return Result;
  if (Function->getName() == "__builtin_hlsl_elementwise_f32tof16")
    checkPackingBuiltin(S, *Call);
  else if (Function->getName().starts_with("Interlocked") &&
           isFromHeader(*Function))
    passInPlace(S, *Call);
  return Result;
}

} // namespace

void convertForOperator(Sema &S, OverloadedOperatorKind Op, Expr *&Object,
                        MultiExprArg Arguments) {
  if (Object->isTypeDependent())
    return;
  SourceLocation Loc = Object->getExprLoc();
  if (Object->getType()->isRecordType() &&
      S.isCompleteType(Loc, Object->getType())) {
    LookupResult Found(S, S.Context.DeclarationNames.getCXXOperatorName(Op),
                       Loc, Sema::LookupOrdinaryName);
    Found.suppressDiagnostics();
    S.LookupQualifiedName(Found, Object->getType()->getAsRecordDecl());
    SmallVector<Candidate, 1> Best = findBestOverloads(
        S, Found.asUnresolvedSet(), nullptr, Object, Arguments, Loc);
    if (Best.size() == 1) {
      Object = dropConst(S, Object, Best[0].Function);
      for (auto [E, Parameter] :
           llvm::zip(Arguments, Best[0].Function->parameters()))
        if (std::optional<Numeric> To = getNumeric(Parameter->getType());
            To && getNumeric(E))
          E = convert(S, E, *To);
    }
  }
  for (Expr *&E : Arguments)
    E = giveDefaultType(S, E);
}

ExprResult buildCall(Sema &S, Expr *Callee, MultiExprArg Given,
                     SourceLocation End, Builder<Expr *, MultiExprArg> Stock) {
  auto *Name = dyn_cast<OverloadExpr>(Callee->IgnoreParens());
  auto *Member = dyn_cast_or_null<UnresolvedMemberExpr>(Name);
  if (Callee->isTypeDependent() || llvm::any_of(Given, [](const Expr *E) {
        return E->isTypeDependent() || isa<InitListExpr>(E) ||
               E->hasPlaceholderType();
      }))
    return Stock(Callee, Given);

  // The parser reads its own list again after an error.
  SmallVector<Expr *> Arguments(Given);
  if (Callee->getType()->isRecordType()) {
    convertForOperator(S, OO_Call, Callee, Arguments);
    return Stock(Callee, Arguments);
  }
  if (!Name)
    return callResolved(S, Callee, Arguments, Stock);
  UnresolvedSet<8> Overloads = gatherOverloads(S, *Name, Arguments);
  if (Overloads.empty())
    return Stock(Callee, Arguments);

  // An intrinsic that takes the arguments comes before the user's overloads.
  for (NamedDecl *D : Overloads) {
    if (Member || Arguments.empty() || !isFromHeader(*D))
      continue;
    if (isInTemplate(S)) {
      Arguments[0] = postpone(S, Arguments[0]);
      return Stock(Callee, Arguments);
    }
    if (isGeneric(*D) && !Name->hasExplicitTemplateArgs())
      if (ExprResult Call = callGeneric(S, cast<FunctionTemplateDecl>(*D),
                                        Arguments, {Name->getNameLoc(), End});
          !Call.isUnset())
        return Call;
  }

  TemplateArgumentListInfo TemplateArguments;
  Name->copyTemplateArgumentsInto(TemplateArguments);
  SmallVector<Candidate, 1> Best = findBestOverloads(
      S, Overloads,
      Name->hasExplicitTemplateArgs() ? &TemplateArguments : nullptr,
      Member && !Member->isImplicitAccess() ? Member->getBase() : nullptr,
      Arguments, Name->getNameLoc());
  // A call of the only function there is can say what is wrong with it.
  if (auto *Only = dyn_cast<FunctionDecl>(*Overloads.begin());
      Only && Overloads.size() == 1 && !Name->hasExplicitTemplateArgs() &&
      !isFromHeader(*Only))
    Best = {{Only, Overloads.begin().getPair()}};
  if (Best.size() != 1) {
    reportChoice(S, *Name, Overloads, Best);
    return ExprError();
  }
  if (S.DiagnoseUseOfDecl(Best[0].Function, Name->getNameLoc()))
    return ExprError();
  ExprResult Resolved =
      S.FixOverloadedFunctionReference(Callee, Best[0].Found, Best[0].Function);
  return Resolved.isInvalid()
             ? Resolved
             : callResolved(S, Resolved.get(), Arguments, Stock);
}

} // namespace f16::hlsl
