//===- Records.cpp - Structs and their methods ----------------------------===//

#include "Parts.h"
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
  if (!Record.getNumBases())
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

static void spellOutThis(Stmt *Body) {
  SmallVector<Stmt *> Work = {Body};
  while (!Work.empty()) {
    Stmt *Next = Work.pop_back_val();
    if (!Next)
      continue;
    if (auto *Member = dyn_cast<UnresolvedMemberExpr>(Next))
      internals::spellOutThis(*Member);
    llvm::append_range(Work, Next->children());
  }
}

void mendTemplate(Decl &D) {
  if (FunctionDecl *Function = D.getAsFunction())
    return spellOutThis(Function->getBody());
  auto *Template = dyn_cast<ClassTemplateDecl>(&D);
  if (auto *Record =
          Template ? Template->getTemplatedDecl() : dyn_cast<CXXRecordDecl>(&D))
    for (Decl *Member : Record->decls())
      mendTemplate(*Member);
}

} // namespace f16::hlsl
