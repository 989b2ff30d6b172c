//===- Threads.cpp - What the threads of a kernel share -------------------===//

#include "Threads.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace f16 {
namespace {

/// Finds what a value differs by. With nothing found, a whole grid agrees on
/// it.
class Variation {
public:
  Variation(const Stmt *S, const Site &At, WarningContext &C) : At(At), C(C) {
    scan(S);
  }

  bool ByThread = false, ByBlock = false, IsUnknown = false;
  /// How many parts are like `index % columns`, which many threads share.
  unsigned Folds = 0;

private:
  void scanVariable(const DeclRefExpr *Name, const VarDecl *Var) {
    StringRef Text = Var->getIdentifier() ? Var->getName() : "";
    ByThread |= Text == "threadIdx";
    ByBlock |= Text == "blockIdx" || Var->hasAttr<CUDASharedAttr>();
    if (!Var->hasLocalStorage() || Var->hasAttr<CUDASharedAttr>())
      return;
    if (const Counter *Count = C.Loops.findCounter(Var, At.Parents)) {
      scan(Count->Start);
      return;
    }
    const Reading Read = C.Locals.read(Name);
    if (!Read.IsCertain || Read.Sources.empty())
      IsUnknown = true;
    else if (const Expr *Value = Read.Sources.front().Value)
      scan(Value);
    else // Only a kernel's arguments are the same for all.
      IsUnknown |=
          !cast<Decl>(Var->getDeclContext())->hasAttr<CUDAGlobalAttr>();
  }

  void scan(const Stmt *S) {
    if (!S)
      return;
    // HIP's threadIdx.x is an object with conversions and operators.
    const auto *Call = dyn_cast<CallExpr>(S);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    const bool IsArithmetic =
        Callee && (isa<CXXConversionDecl>(Callee) ||
                   Callee->getOverloadedOperator() == OO_Star);
    if (Steps == 0 || isa<CXXThisExpr>(S) || (Call && !IsArithmetic)) {
      IsUnknown = true;
      return;
    }
    --Steps;
    // CUDA's is a property.
    if (const auto *Property = dyn_cast<PseudoObjectExpr>(S))
      return scan(Property->getSyntacticForm());
    if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(S))
      return scan(Opaque->getSourceExpr());
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      if (const auto *Var = dyn_cast<VarDecl>(Name->getDecl()))
        return scanVariable(Name, Var);
    if (const auto *Rest = dyn_cast<BinaryOperator>(S);
        Rest && Rest->getOpcode() == BO_Rem) {
      ++Folds;
      return scan(Rest->getRHS());
    }
    for (const Stmt *Child : S->children())
      scan(Child);
  }

  const Site &At;
  WarningContext &C;
  unsigned Steps = 256;
};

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

bool isSharedByThreads(const Site &At, const AtomicSum &Sum,
                       WarningContext &C) {
  if (!At.Owner->hasAttr<CUDAGlobalAttr>() &&
      !At.Owner->hasAttr<CUDADeviceAttr>())
    return false;
  const Variation Target(Sum.Target, At, C);
  // Several remainders may make up a whole index again.
  if (Target.IsUnknown || Target.Folds > 1)
    return false;
  if (Target.ByBlock)
    // One term from each warp makes a short sum.
    return !Target.ByThread && Target.Folds == 0 &&
           llvm::none_of(At.Parents, [](const Stmt *Parent) {
             return !isLoop(Parent) && singlesOut(getCondition(Parent));
           });
  // A column's sum, unless the kernel is meant for a single block.
  const Variation Term(Sum.Term, At, C);
  return !Target.ByThread || Term.ByBlock || Term.IsUnknown;
}

} // namespace f16
