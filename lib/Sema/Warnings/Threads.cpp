//===- Threads.cpp - What the threads of a kernel share -------------------===//

#include "Threads.h"
#include "Branches.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace f16 {
namespace {

/// Who agrees on a value, widest first.
enum class Scope { Grid, Block, Thread };

Scope getScope(const Stmt *S, LocalValues &Locals, unsigned &Steps) {
  if (Steps == 0)
    return Scope::Thread;
  --Steps;
  // threadIdx.x is a call underneath.
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(S))
    S = Property->getSyntacticForm();
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(S))
    return Opaque->getSourceExpr()
               ? getScope(Opaque->getSourceExpr(), Locals, Steps)
               : Scope::Thread;
  if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
    if (!Var)
      return Scope::Grid;
    StringRef Text = Var->getIdentifier() ? Var->getName() : "";
    if (Text == "blockIdx" || Var->hasAttr<CUDASharedAttr>())
      return Scope::Block;
    if (!Var->hasLocalStorage())
      return Text == "threadIdx" ? Scope::Thread : Scope::Grid;
    const Reading Read = Locals.read(Name);
    if (!Read.IsCertain || Read.Sources.empty())
      return Scope::Thread;
    if (const Expr *Value = Read.Sources.front().Value)
      return getScope(Value, Locals, Steps);
    return cast<Decl>(Var->getDeclContext())->hasAttr<CUDAGlobalAttr>()
               ? Scope::Grid
               : Scope::Thread;
  }
  if (isa<CallExpr, CXXThisExpr>(S))
    return Scope::Thread;
  Scope Narrowest = Scope::Grid;
  for (const Stmt *Child : S->children())
    if (Child)
      Narrowest = std::max(Narrowest, getScope(Child, Locals, Steps));
  return Narrowest;
}

/// Whether \p S holds a test such as `threadIdx.x == 0` or `lane != 0`.
bool singlesOut(const Stmt *S) {
  SmallVector<const Stmt *> Pending = {S};
  while (!Pending.empty()) {
    S = Pending.pop_back_val();
    const auto *Binary = dyn_cast_or_null<BinaryOperator>(S);
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(S);
    if ((Binary && Binary->isEqualityOp()) ||
        (Unary && Unary->getOpcode() == UO_LNot))
      return true;
    if (S)
      llvm::append_range(Pending, S->children());
  }
  return false;
}

} // namespace

bool isSharedByThreads(const Site &At, const Expr *Target,
                       LocalValues &Locals) {
  if (!At.Owner->hasAttr<CUDAGlobalAttr>() &&
      !At.Owner->hasAttr<CUDADeviceAttr>())
    return false;
  unsigned Steps = 128;
  const Scope Sharers = getScope(Target, Locals, Steps);
  // One term from each warp makes a short sum.
  return Sharers == Scope::Grid ||
         (Sharers == Scope::Block &&
          llvm::none_of(At.Parents, [](const Stmt *Parent) {
            return !isLoop(Parent) && singlesOut(getCondition(Parent));
          }));
}

} // namespace f16
