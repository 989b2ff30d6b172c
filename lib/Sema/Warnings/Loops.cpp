//===- Loops.cpp - -Wf16-loop-counter and -Wf16-accumulator ---------------===//

#include "Threads.h"
#include "Warnings.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include <cmath>

using namespace clang;

namespace f16 {
namespace {

/// Sums of more terms than this are reported.
double longestSafeSum(const HalfType &Type) {
  return Type.Format == &llvm::APFloat::IEEEhalf() ? 128 : 64;
}

bool passes(double Value, BinaryOperatorKind Test, double Bound) {
  switch (Test) {
  case BO_LT:
    return Value < Bound;
  case BO_LE:
    return Value <= Bound;
  case BO_GT:
    return Value > Bound;
  case BO_GE:
    return Value >= Bound;
  default:
    return Value != Bound;
  }
}

/// Runs the counter, and returns where it sticks while its test still passes.
/// It moves one way through at most 2^16 values.
std::optional<double> findStall(const HalfType &Type, double Value, double Step,
                                BinaryOperatorKind Test, double Bound) {
  while (std::isfinite(Value) && passes(Value, Test, Bound)) {
    double Next = Type.round(Value + Step).convertToDouble();
    if (Next == Value)
      return Value;
    Value = Next;
  }
  return std::nullopt;
}

const Counter *findCounter(const LoopShape &Loop, const Expr *Update) {
  const Counter *Found = llvm::find_if(
      Loop.Counters, [&](const Counter &C) { return C.Update == Update; });
  return Found == Loop.Counters.end() ? nullptr : Found;
}

/// Whether \p S names \p Var before it comes to \p Loop.
bool isUsedBefore(const VarDecl *Var, const Stmt *Loop, const Stmt *S) {
  SmallVector<const Stmt *> Pending = {S};
  while (!Pending.empty() && (S = Pending.pop_back_val()) != Loop) {
    if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(S);
        Name && Name->getDecl() == Var)
      return true;
    if (S)
      llvm::append_range(Pending,
                         llvm::reverse(llvm::to_vector(S->children())));
  }
  return false;
}

/// The value that \p Count certainly has when \p Loop starts.
std::optional<double> findStart(const Counter &Count, const Stmt *Loop,
                                const Site &At, const ASTContext &Ctx) {
  if (!Count.Start || (Count.Start == Count.Var->getInit() &&
                       isUsedBefore(Count.Var, Loop, At.Parents.front())))
    return std::nullopt;
  return evaluateNumber(Count.Start, Ctx);
}

/// Whether \p S has the same values on every iteration of \p Loop.
bool isInvariant(const Stmt *S, const LoopShape &Loop, unsigned Depth = 0) {
  // A variable may be initialised with itself.
  constexpr unsigned MaxDepth = 6;
  if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const ValueDecl *D = Name->getDecl();
    if (const auto *Binding = dyn_cast<BindingDecl>(D))
      D = Binding->getDecomposedDecl();
    // An inner loop's counter goes through the same values each time.
    if (Loop.Changed.contains(D) && !Loop.InnerCounters.contains(D) &&
        !Name->getType()->isRecordType() &&
        !getElementType(Name->getType())->isFloatingType())
      return false;
    if (!Loop.Locals.contains(D))
      return !Loop.Changed.contains(D) || Loop.Writes.contains(D);
    const Expr *Init = cast<VarDecl>(D)->getInit();
    return Init && Depth < MaxDepth && isInvariant(Init, Loop, Depth + 1);
  }
  if (const auto *Member = dyn_cast<MemberExpr>(S);
      Member && Member->getType()->isScalarType() &&
      !Member->getType()->isFloatingType() &&
      Loop.Changed.contains(getRootVariable(Member)))
    return false;
  // threadIdx.x is a call underneath.
  if (isa<PseudoObjectExpr>(S))
    return true;
  if (const auto *Call = dyn_cast<CallExpr>(S)) {
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
    if (!Operator || Operator->getOperator() != OO_Subscript ||
        Loop.Changed.contains(getRootVariable(Operator)))
      return false;
  }
  return llvm::all_of(S->children(), [&](const Stmt *Child) {
    return !Child || isInvariant(Child, Loop, Depth);
  });
}

/// Whether each iteration of \p Loop finds in \p Target what the last one left.
bool isCarried(const Expr *Target, const LoopShape &Loop) {
  const ValueDecl *Root = getRootVariable(Target);
  if (!Root || Loop.Overwritten.contains(Root))
    return false;
  if (Loop.Locals.contains(Root)) {
    if (!Root->getType()->isPointerOrReferenceType())
      return false;
    // An alias is as fresh as what it names.
    const Expr *Init = cast<VarDecl>(Root)->getInit();
    const ValueDecl *Named = Init ? getRootVariable(Init) : nullptr;
    if (!Named || Loop.Locals.contains(Named) ||
        Loop.Overwritten.contains(Named))
      return false;
  }
  return (isa<DeclRefExpr>(Target->IgnoreParens()) &&
          !Root->getType()->isPointerOrReferenceType()) ||
         isInvariant(Target, Loop);
}

/// Whether control cannot go round the enclosing loop once it is in \p S.
bool leavesLoop(const Stmt *S, bool InSwitch) {
  const auto *Block = dyn_cast<CompoundStmt>(S);
  const Stmt *Last = Block ? Block->body_back() : nullptr;
  return isa_and_nonnull<ReturnStmt>(Last) ||
         (isa_and_nonnull<BreakStmt>(Last) && !InSwitch && Block->size() <= 4 &&
          llvm::none_of(Block->body(),
                        [](const Stmt *Part) { return isa<IfStmt>(Part); }));
}

/// The 16-bit float that \p E stores, if it is an assignment. An integer may be
/// known only by what converts to it.
std::optional<HalfType> getStored(const Expr *E, const ASTContext &Ctx) {
  std::optional<Operation> Op = matchOperation(E);
  if (!Op || !BinaryOperator::isAssignmentOp(Op->Kind))
    return std::nullopt;
  std::optional<HalfType> Type =
      getHalfType(Op->Left->getType().getAtomicUnqualifiedType(), Ctx);
  if (Type || Op->Kind != BO_Assign || isWideFloat(E, Ctx))
    return Type;
  for (const Expr *Value = Op->Right; Value; Value = unwrap(Value, Ctx))
    if (std::optional<Conversion> Call = matchConverter(Value))
      return Call->Narrows ? std::optional(Call->Type) : std::nullopt;
  return std::nullopt;
}

} // namespace

void checkLoopCounter(const Site &At, const Expr *E, WarningContext &C) {
  std::optional<HalfType> Type = getHalfType(E->getType(), C.AST);
  std::optional<Sum> Update = Type ? matchSum(E, C.AST) : std::nullopt;
  if (!Update || !Update->Step || *Update->Step == 0)
    return;
  for (const Stmt *Loop : llvm::make_filter_range(At.Parents, isLoop)) {
    const LoopShape &Shape = C.Loops.get(Loop);
    const Counter *Count = findCounter(Shape, E);
    // A second counter may end the loop first.
    if (!Count || !Count->Bound || Shape.Counters.size() > 1)
      continue;
    std::optional<double> Bound = evaluateNumber(Count->Bound, C.AST);
    std::optional<double> Written =
        evaluateNumber(ignoreConversions(Count->Bound, C.AST), C.AST);
    SourceLocation Loc = Count->Bound->getBeginLoc();
    if (!Bound || !Written || !std::isfinite(*Written) ||
        !C.wants(Diag::LoopCounter, Loc))
      continue;
    // A counter that sticks on the way up from zero sticks from any start that
    // leaves it more than a step or two to go.
    std::optional<double> Start = findStart(*Count, Loop, At, C.AST);
    if (!Start && (Count->Test == BO_NE || (*Bound < 0) != (*Update->Step < 0)))
      continue;
    if (std::optional<double> Stall =
            findStall(*Type, Type->round(Start.value_or(0)).convertToDouble(),
                      *Update->Step, Count->Test, *Bound))
      C.warn(At, Diag::LoopCounter, Loc, Type->Name, Count->Var,
             formatNumber(*Stall), formatNumber(*Update->Step, 4),
             formatNumber(*Written), Count->Bound->getSourceRange(),
             E->getSourceRange());
  }
}

void checkAccumulator(const Site &At, const Expr *E, WarningContext &C) {
  std::optional<AtomicSum> Atomic = matchAtomicSum(E, C.AST);
  std::optional<HalfType> Type = Atomic ? Atomic->Type : getStored(E, C.AST);
  if (!Type || !C.wants(Diag::Accumulator, E->getExprLoc()))
    return;
  std::optional<Sum> Update =
      Atomic ? Sum{Atomic->Target, std::nullopt} : matchSum(E, C.AST);
  if (!Update)
    return;

  double Terms = 1;
  bool IsExact = true, Leaves = false;
  bool InSwitch = llvm::any_of(At.Parents, llvm::IsaPred<SwitchStmt>);
  for (const Stmt *Parent : llvm::reverse(At.Parents)) {
    Leaves |= leavesLoop(Parent, InSwitch);
    if (!isLoop(Parent))
      continue;
    const LoopShape &Loop = C.Loops.get(Parent);
    if (Loop.IsDependent || findCounter(Loop, E))
      return;
    if (!std::exchange(Leaves, false) && isCarried(Update->Target, Loop)) {
      Terms *= Loop.Iterations;
      IsExact &= Loop.IsExact;
    }
  }
  // In the order of the message's %select.
  enum : unsigned { Unknown, Counted, Threads } Length = Threads;
  if (Terms > longestSafeSum(*Type))
    Length = IsExact && std::isfinite(Terms) ? Counted : Unknown;
  else if (!Atomic || !isSharedByThreads(At, *Atomic, C))
    return;
  C.warn(At, Diag::Accumulator, E->getExprLoc(), Type->Name,
         static_cast<unsigned>(Length), formatNumber(Terms, 15),
         1U << Type->precision(), Update->Target->getSourceRange());
}

} // namespace f16
