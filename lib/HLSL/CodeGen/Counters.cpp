//===- Counters.cpp - The order of Vulkan's counter bindings --------------===//
//
// DXC gives an RWStructuredBuffer a counter when it first translates a call of
// IncrementCounter or DecrementCounter on it, or a copy of it, even in code
// that it later removes. It translates functions in the order in which it meets
// their calls, so neither the source's order nor the optimised IR gives its
// numbers.
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "Sema/Types.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace f16::hlsl {
namespace {

class CounterFinder {
public:
  explicit CounterFinder(const ASTContext &Ctx) : Ctx(Ctx) {}
  void visit(const Stmt *S);

  llvm::SetVector<const FunctionDecl *> Functions;
  llvm::SetVector<const VarDecl *> Buffers;

private:
  void visitCall(const CallExpr &Call);

  const ASTContext &Ctx;
  /// Clang shares nodes, and an opaque value's source may come twice.
  llvm::DenseSet<const Stmt *> Seen;
};

} // namespace

/// The object whose method \p Call calls, or null.
static const Expr *getObject(const CallExpr &Call) {
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
    return Member->getImplicitObjectArgument();
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  return Operator && Operator->getOperator() == OO_Subscript ? Call.getArg(0)
                                                             : nullptr;
}

void CounterFinder::visitCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  bool IsOurs = Callee && isFromHeader(*Callee);
  if (const Expr *Object = getObject(Call);
      Object && IsOurs &&
      !(Callee->getIdentifier() && Callee->getName().ends_with("Counter"))) {
    Object = Object->IgnoreParenImpCasts();
    while (const auto *Element = dyn_cast<ArraySubscriptExpr>(Object))
      Object = Element->getBase()->IgnoreParenImpCasts();
    // Any other method uses the buffer and not its counter.
    if (isa<DeclRefExpr>(Object))
      Seen.insert(Object);
  }
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->getOperator() == OO_Equal)
    visit(Call.getArg(1));
  for (const Stmt *Child : Call.children())
    visit(Child);
  if (Callee && !IsOurs)
    Functions.insert(Callee->getCanonicalDecl());
}

void CounterFinder::visit(const Stmt *S) {
  if (!S || isa<UnaryExprOrTypeTraitExpr>(S) || !Seen.insert(S).second)
    return;
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return visitCall(*Call);
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(S))
    return visit(Opaque->getSourceExpr());
  if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
    if (!Var || !isUniform(*Var))
      return;
    if (auto Type = getResourceType(getInnermostElement(Var->getType()));
        Type && Type->Name == "RWStructuredBuffer")
      Buffers.insert(Var->getCanonicalDecl());
    return;
  }
  if (const auto *Branch = dyn_cast<IfStmt>(S))
    if (bool Taken = false;
        !Branch->getCond()->HasSideEffects(Ctx) &&
        Branch->getCond()->EvaluateAsBooleanCondition(Taken, Ctx))
      return visit(Taken ? Branch->getThen() : Branch->getElse());
  // These run in another order than they are written in.
  if (const auto *Assignment = dyn_cast<BinaryOperator>(S);
      Assignment && Assignment->isAssignmentOp())
    visit(Assignment->getRHS());
  if (const auto *Loop = dyn_cast<ForStmt>(S)) {
    visit(Loop->getInit());
    visit(Loop->getCond());
    visit(Loop->getBody());
  }
  for (const Stmt *Child : S->children())
    visit(Child);
}

std::vector<const VarDecl *> findCounters(const ASTContext &Ctx,
                                          ArrayRef<const FunctionDecl *> Roots,
                                          ArrayRef<const VarDecl *> Statics) {
  CounterFinder Finder(Ctx);
  for (const FunctionDecl *Root : Roots)
    Finder.Functions.insert(Root->getCanonicalDecl());
  for (const VarDecl *Static : Statics)
    Finder.visit(Static->getInit());
  for (size_t Next = 0; Next != Finder.Functions.size(); ++Next)
    Finder.visit(Finder.Functions[Next]->getBody());
  return {Finder.Buffers.begin(), Finder.Buffers.end()};
}

} // namespace f16::hlsl
