//===- Destinations.cpp - What an expression or a helper narrows ----------===//

#include "../Operations.h"
#include "../Traversal.h"
#include "Branches.h"
#include "ConstantFlow.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::RoundingMode;

namespace f16 {
namespace {

class DestinationFinder {
public:
  DestinationFinder(const ASTContext &Ctx, bool SplitsArms)
      : Ctx(Ctx), SplitsArms(SplitsArms) {}

  void add(Destination D) {
    const Expr *E = D.Source->IgnoreParenImpCasts();
    const auto *Choice = dyn_cast<ConditionalOperator>(E);
    const auto *Cast = dyn_cast<ExplicitCastExpr>(E);
    std::optional<Operation> Op = matchOperation(E);
    if (Choice && SplitsArms && !isConstant(D.Source)) {
      forEachLiveChild(Choice, Ctx, [&](const Stmt *Arm) {
        D.Source = cast<Expr>(Arm);
        if (Arm != Choice->getCond())
          add(D);
      });
    } else if (Cast && isWideFloat(Cast, Ctx) &&
               isWideFloat(Cast->getSubExpr(), Ctx) && !isConstant(D.Source)) {
      D.Source = Cast->getSubExpr();
      add(D);
    } else if (Op && Op->Right && D.How == Destination::Converted &&
               isWideFloat(E, Ctx) &&
               (holdsHalf(Op->Left, D.To) || holdsHalf(Op->Right, D.To)) &&
               !isConstant(D.Source)) {
      if (holdsHalf(Op->Left, D.To))
        addOperand(Op->Kind, Op->Right, D);
      else if (Op->Kind != BO_Div)
        addOperand(Op->Kind == BO_Sub ? BO_Add : Op->Kind, Op->Left, D);
    } else {
      Found.push_back(D);
    }
  }

  /// \p Operand meets a 16-bit value in a wider type.
  void addOperand(BinaryOperatorKind Kind, const Expr *Operand, Destination D) {
    if (BinaryOperator::isAdditiveOp(Kind))
      add({Operand, D.To, D.Mode, Destination::Added, Kind == BO_Sub});
    else if (Kind == BO_Mul)
      add({Operand, D.To, D.Mode, Destination::Scales});
  }

  SmallVector<Destination, 2> Found;

private:
  bool isConstant(const Expr *E) const {
    return !evaluateLanes(E, Ctx).empty();
  }

  bool holdsHalf(const Expr *E, const HalfType &Wanted) const {
    QualType Inner = ignoreConversions(E, Ctx)->getType();
    std::optional<HalfType> Type = getHalfType(Inner, Ctx);
    if (!Type)
      Type = getBitsType(Inner);
    return Type && Type->Format == Wanted.Format;
  }

  const ASTContext &Ctx;
  bool SplitsArms;
};

/// Whether \p Condition picks elements, as `i < n` and `!mask[i]` do. Any other
/// may be an option by which the caller avoids a conversion.
bool picksElements(const Expr *Condition, const ASTContext &Ctx) {
  const Expr *E = Condition->IgnoreParenImpCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(E);
      Not && Not->getOpcode() == UO_LNot)
    return picksElements(Not->getSubExpr(), Ctx);
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!Binary)
    return isa<ArraySubscriptExpr>(E);
  const Expr *Left = Binary->getLHS(), *Right = Binary->getRHS();
  if (Binary->isLogicalOp())
    return picksElements(Left, Ctx) && picksElements(Right, Ctx);
  if (Binary->isEqualityOp())
    return isa<IntegerLiteral>(Right->IgnoreImpCasts()) &&
           evaluateNumber(Right, Ctx) == 0.0 && picksElements(Left, Ctx);
  return Binary->isRelationalOp() && !evaluateNumber(Left, Ctx) &&
         !evaluateNumber(Right, Ctx);
}

/// Whether \p E may notice or repair a value that is out of range.
bool looksAtRange(const Expr *E, const ASTContext &Ctx) {
  if (std::optional<Operation> Op = matchOperation(E);
      Op && BinaryOperator::isComparisonOp(Op->Kind))
    return isWideFloat(Op->Left, Ctx) || getHalfType(Op->Left->getType(), Ctx);
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || Call->getNumArgs() == 0 ||
      Call->getArg(0)->getType()->isIntegerType())
    return false;
  return llvm::any_of(
      ArrayRef<StringRef>{"isinf", "finite", "classify", "min", "max", "clamp"},
      [&](StringRef Part) { return getCalleeName(Call).contains(Part); });
}

class HelperScanner {
public:
  HelperScanner(ConstantFlow &Flow, const ASTContext &Ctx)
      : Flow(Flow), Ctx(Ctx) {}

  Helper run(const FunctionDecl *Function) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        scan(Init->getInit(), false);
    scan(Function->getBody(), false);
    Helper Found;
    if (Nodes > MaxNodes)
      return Found;
    if (Returns.size() == 1)
      Found.Result = Returns.front();
    for (const Expr *E : Reached)
      addSinks(E, Found);
    // A predicate converts in order to find out what happens.
    if (!Found.Sinks.empty() &&
        (Function->getReturnType()->isBooleanType() ||
         llvm::any_of(All, [&](auto *E) { return looksAtRange(E, Ctx); })))
      Found.Sinks.clear();
    return Found;
  }

private:
  static constexpr unsigned MaxNodes = 400, MaxSinks = 8;

  void scan(const Stmt *S, bool IsOptional) {
    if (!S || ++Nodes > MaxNodes)
      return;
    if (isa<BinaryOperator, CallExpr, CastExpr, CXXConstructExpr,
            ConvertVectorExpr>(S)) {
      All.push_back(cast<Expr>(S));
      if (!IsOptional && !MayHaveLeft)
        Reached.push_back(cast<Expr>(S));
    }
    const Expr *Condition = getCondition(S);
    const bool Selects = Condition && !isLoop(S) && !isConstantBranch(S, Ctx) &&
                         (isa<SwitchStmt>(S) || !picksElements(Condition, Ctx));
    // What was converted before may be one of the choices.
    if (Selects)
      Reached.erase(Reached.begin(),
                    Reached.begin() + std::exchange(Earlier, 0));
    forEachLiveChild(S, Ctx, [&](const Stmt *Child) {
      if (isa<CompoundStmt>(S))
        Earlier = Reached.size();
      scan(Child, IsOptional || Selects);
    });
    if (const auto *Return = dyn_cast<ReturnStmt>(S))
      Returns.push_back(Return->getRetValue());
    // A failed assertion is no way to avoid the conversion.
    MayHaveLeft |= IsOptional && isJump(S) && !isa<Expr>(S);
  }

  void addSinks(const Expr *E, Helper &To) {
    SmallVector<Destination, 2> Own = findDestinations(E, Ctx, false);
    for (const Destination &D : Own)
      if (To.Sinks.size() < MaxSinks && Flow.dependsOnParameter(D.Source))
        To.Sinks.push_back({{}, D});
    std::optional<Invocation> Call = matchInvocation(E);
    if (!Own.empty() || !Call ||
        llvm::none_of(Call->Arguments,
                      [&](const Expr *A) { return isWideFloat(A, Ctx); }))
      return;
    const Helper &Inner = Flow.getHelper(Call->Callee);
    if (Inner.Sinks.empty() || llvm::none_of(Call->Arguments, [&](auto *A) {
          return Flow.dependsOnParameter(A);
        }))
      return;
    for (const Helper::Sink &Sink : Inner.Sinks)
      if (To.Sinks.size() < MaxSinks && Sink.Path.size() < MaxSinks) {
        To.Sinks.push_back(Sink);
        To.Sinks.back().Path.insert(To.Sinks.back().Path.begin(), *Call);
      }
  }

  ConstantFlow &Flow;
  const ASTContext &Ctx;
  SmallVector<const Expr *, 32> All, Reached;
  SmallVector<const Expr *, 2> Returns;
  unsigned Nodes = 0;
  /// How much of Reached is from before this statement.
  size_t Earlier = 0;
  bool MayHaveLeft = false;
};

} // namespace

bool isWideFloat(const Expr *E, const ASTContext &Ctx) {
  return getElementType(E->getType())->isRealFloatingType() &&
         !getHalfType(E->getType(), Ctx);
}

SmallVector<Destination, 2>
findDestinations(const Expr *E, const ASTContext &Ctx, bool SplitsArms) {
  DestinationFinder Finder(Ctx, SplitsArms);
  if (std::optional<Narrowing> N = matchNarrowing(E, Ctx)) {
    for (const Expr *Source : N->Sources)
      Finder.add({Source, N->To, N->Mode,
                  N->Mode == RoundingMode::Dynamic ? Destination::Packed
                                                   : Destination::Converted});
  } else if (std::optional<Operation> Op =
                 isa<CompoundAssignOperator, CXXOperatorCallExpr>(E)
                     ? matchOperation(E)
                     : std::nullopt;
             Op && Op->Right &&
             BinaryOperator::isCompoundAssignmentOp(Op->Kind)) {
    if (std::optional<HalfType> To = getHalfType(E->getType(), Ctx);
        To && !getHalfType(Op->Right->getType(), Ctx))
      Finder.addOperand(withoutAssignment(Op->Kind), Op->Right,
                        {E, *To, RoundingMode::NearestTiesToEven});
  }
  return std::move(Finder.Found);
}

std::optional<Invocation> matchInvocation(const Expr *E) {
  Invocation Call{};
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    Call = {Construct->getConstructor(),
            {Construct->getArgs(), Construct->getNumArgs()}};
  else if (const auto *Plain = dyn_cast<CallExpr>(E))
    Call = {Plain->getDirectCallee(), {Plain->getArgs(), Plain->getNumArgs()}};
  if (!Call.Callee || !Call.Callee->hasBody(Call.Callee) ||
      Call.Callee->isWeak() || Call.Callee->isMultiVersion() ||
      Call.Callee->isInvalidDecl() || Call.Callee->isDependentContext())
    return std::nullopt;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee)) {
    if (Method->isVirtual())
      return std::nullopt;
    if (isa<CXXOperatorCallExpr>(E) &&
        !Method->isExplicitObjectMemberFunction())
      Call.Arguments = Call.Arguments.drop_front();
  }
  return Call;
}

const Helper &ConstantFlow::getHelper(const FunctionDecl *Function) {
  constexpr unsigned MaxDepth = 8;
  // The empty entry ends recursion.
  auto [Entry, IsNew] = Helpers.try_emplace(Function);
  llvm::SaveAndRestore Depth(HelperDepth, HelperDepth + 1);
  if (IsNew && HelperDepth <= MaxDepth)
    Entry->second = HelperScanner(*this, Ctx).run(Function);
  return Entry->second;
}

} // namespace f16
