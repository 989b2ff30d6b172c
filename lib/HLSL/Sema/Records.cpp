//===- Records.cpp - Structs, methods and templates------------------------===//

#include "Sema.h"
#include "clang-f16/Basic/ClangInternals.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace f16::hlsl {

void mendRecord(Sema &S, CXXRecordDecl &Record) {
  // As in DXC, a bit-field lies in a whole word of its own type.
  if (llvm::any_of(Record.fields(),
                   [](const FieldDecl *F) { return F->isBitField(); }))
    Record.addAttr(MSStructAttr::CreateImplicit(S.Context));
  // Of hlsl.h's empty classes there are no objects.
  if (!Record.getNumBases() || (Record.isEmpty() && isFromHeader(Record)))
    return;
  // Clang would crash on the `*this` in the body that it gives these. They are
  // trivial, so nothing needs one.
  if (Record.needsImplicitCopyAssignment())
    S.DeclareImplicitCopyAssignment(&Record);
  if (Record.needsImplicitMoveAssignment())
    S.DeclareImplicitMoveAssignment(&Record);
  for (CXXMethodDecl *Method : Record.methods())
    if (Method->getOverloadedOperator() == OO_Equal && Method->isTrivial())
      Method->setWillHaveBody();
}

bool anyPart(QualType T, llvm::function_ref<bool(QualType)> Test) {
  T = getInnermostElement(T);
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  return Test(T) || (Record && !Record->isInvalidDecl() &&
                     llvm::any_of(getPartTypes(*Record), [&](QualType Part) {
                       return anyPart(Part, Test);
                     }));
}

bool hasEmptyPart(QualType T) {
  return anyPart(T, [](QualType Part) {
    const CXXRecordDecl *Record = Part->getAsCXXRecordDecl();
    return Record && Record->hasDefinition() && !Record->isInvalidDecl() &&
           Record->isEmpty();
  });
}

void allowOnConstants(CXXMethodDecl &Defined) {
  // A body must be checked while its object can still be changed. Overloads go
  // together, or constness would choose among them.
  auto Overloads = Defined.getParent()->lookup(Defined.getDeclName());
  if (!llvm::all_of(Overloads, [](const NamedDecl *D) {
        const auto *Method = dyn_cast<CXXMethodDecl>(D);
        return Method && Method->getBody() && !Method->isConst() &&
               !Method->isTemplated() && !Method->isInvalidDecl();
      }))
    return;
  ASTContext &Ctx = Defined.getASTContext();
  for (NamedDecl *D : Overloads) {
    auto *Method = cast<CXXMethodDecl>(D);
    if (Method->isStatic())
      continue;
    const auto *Type = Method->getType()->castAs<FunctionProtoType>();
    FunctionProtoType::ExtProtoInfo Details = Type->getExtProtoInfo();
    Details.TypeQuals.addConst();
    for (FunctionDecl *Declaration : Method->redecls())
      Declaration->setType(Ctx.getFunctionType(Type->getReturnType(),
                                               Type->getParamTypes(), Details));
  }
}

/// The initialiser, as it was written, that Clang has taken \p Lane from.
static Expr *findWhole(Expr *Lane) {
  Lane = Lane->IgnoreImplicit();
  if (auto *Element = dyn_cast<ArraySubscriptExpr>(Lane);
      Element && Element->getIdx()->getExprLoc().isInvalid())
    return findWhole(Element->getBase());
  if (auto *Member = dyn_cast<MemberExpr>(Lane);
      Member && Member->getOperatorLoc() == Member->getBase()->getBeginLoc())
    return findWhole(Member->getBase());
  auto *Opaque = dyn_cast<OpaqueValueExpr>(Lane);
  return Opaque ? Opaque->getSourceExpr() : Lane;
}

static void gatherWholes(InitListExpr &List, SmallVectorImpl<Expr *> &Wholes) {
  for (Expr *Init :
       (List.isSyntacticForm() ? &List : List.getSyntacticForm())->inits()) {
    Expr *Whole = findWhole(Init);
    if (auto *Inner = dyn_cast<InitListExpr>(Init))
      gatherWholes(*Inner, Wholes);
    else if (Wholes.empty() || Wholes.back() != Whole)
      Wholes.push_back(Whole);
  }
}

/// Clang splits initialisers into lanes that share nodes, which instantiation
/// would evaluate again and again. Puts them back, and returns the list as
/// written.
static InitListExpr *restore(const ASTContext &Ctx, InitListExpr *List) {
  SmallVector<Expr *> Wholes;
  gatherWholes(*List, Wholes);
  if (!List->isSyntacticForm())
    List = List->getSyntacticForm();
  List->resizeInits(Ctx, Wholes.size());
  llvm::copy(Wholes, List->getInits());
  return List;
}

static void mendPattern(const ASTContext &Ctx, Stmt *Body) {
  SmallVector<Stmt *> Work = {Body};
  llvm::DenseSet<Stmt *> Seen;
  while (!Work.empty()) {
    Stmt *Next = Work.pop_back_val();
    if (!Next || !Seen.insert(Next).second)
      continue;
    if (auto *Member = dyn_cast<UnresolvedMemberExpr>(Next))
      internals::spellOutThis(*Member);
    // Clang has made a list of the arguments of `float2(a, b)`, and will take
    // that again only in braces.
    if (auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Next);
        Cast && isa<InitListExpr>(Cast->getSubExprAsWritten()))
      Cast->setLParenLoc({});
    if (auto *List = dyn_cast<InitListExpr>(Next))
      Next = restore(Ctx, List);
    llvm::append_range(Work, Next->children());
  }
}

void mendTemplate(Decl &D) {
  if (FunctionDecl *Function = D.getAsFunction())
    return mendPattern(D.getASTContext(), Function->getBody());
  auto *Template = dyn_cast<ClassTemplateDecl>(&D);
  if (auto *Record =
          Template ? Template->getTemplatedDecl() : dyn_cast<CXXRecordDecl>(&D))
    for (Decl *Member : Record->decls())
      mendTemplate(*Member);
}

} // namespace f16::hlsl
