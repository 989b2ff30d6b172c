//===- ConstantFlow.cpp - Which constants arrive at an expression ---------===//

#include "ConstantFlow.h"
#include "../Operations.h"
#include "../Traversal.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include <cmath>

using namespace clang;

namespace f16 {
namespace {

/// A call that is being followed, and the one around it.
struct Frame {
  Invocation Call;
  const Frame *Caller;
};

/// \p Value in \p Type, unless that has 16 bits or cannot hold it.
std::optional<double> convert(double Value, QualType Type,
                              const ASTContext &Ctx) {
  Type = getElementType(Type);
  if (Type->isSpecificBuiltinType(BuiltinType::Float))
    return static_cast<float>(Value);
  if (Type->isRealFloatingType())
    return getHalfType(Type, Ctx) ? std::nullopt : std::optional(Value);
  if (Type->isBooleanType())
    return Value != 0;
  if (!Type->isIntegerType())
    return std::nullopt;
  // Beyond 2^53 a double would round it.
  const bool IsSigned = Type->isSignedIntegerOrEnumerationType();
  const double End = std::exp2(std::min(Ctx.getIntWidth(Type) - IsSigned, 53U));
  Value = std::trunc(Value);
  if (Value < End && Value >= (IsSigned ? -End : 0))
    return Value;
  return std::nullopt;
}

double compute(BinaryOperatorKind Kind, double Left, double Right) {
  switch (Kind) {
  case BO_Add:
    return Left + Right;
  case BO_Sub:
    return Left - Right;
  case BO_Mul:
    return Left * Right;
  default:
    return Left / Right;
  }
}

bool keepsValue(const CastExpr *Cast) {
  if (Cast->getCastKind() == CK_BitCast)
    return getElementType(Cast->getType()).getCanonicalType() ==
           getElementType(Cast->getSubExpr()->getType()).getCanonicalType();
  return llvm::is_contained({CK_NoOp, CK_LValueToRValue, CK_FloatingCast,
                             CK_IntegralCast, CK_IntegralToFloating,
                             CK_FloatingToIntegral, CK_IntegralToBoolean,
                             CK_FloatingToBoolean, CK_VectorSplat},
                            Cast->getCastKind());
}

/// The expression that gives \p E its value as it is, or null.
const Expr *getCopied(const Expr *E) {
  if (const Expr *Inner = E->IgnoreParens(); Inner != E)
    return Inner;
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return keepsValue(Cast) ? Cast->getSubExpr() : nullptr;
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return Temporary->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return Literal->getInitializer();
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && (Call->getBuiltinCallee() == Builtin::BIforward ||
               Call->getBuiltinCallee() == Builtin::BImove))
    return Call->getArg(0);
  return nullptr;
}

/// Whether \p E is like `visible ? score : -1e9f`, with two parameters.
bool isMasking(const Expr *E) {
  auto IsParameter = [](const Expr *Part) {
    const auto *Name = dyn_cast<DeclRefExpr>(Part->IgnoreParenImpCasts());
    return Name && isa<ParmVarDecl>(Name->getDecl());
  };
  const auto *Choice = dyn_cast<ConditionalOperator>(E->IgnoreParenImpCasts());
  return Choice && IsParameter(Choice->getCond()) &&
         Choice->getCond()->IgnoreParenImpCasts()->getType()->isBooleanType() &&
         (IsParameter(Choice->getTrueExpr()) ||
          IsParameter(Choice->getFalseExpr()));
}

} // namespace

/// Answers one question.
class ConstantFlow::Follower {
public:
  explicit Follower(ConstantFlow &Flow) : Flow(Flow), Ctx(Flow.Ctx) {}

  /// \p TakesArms is false where a later branch may repeat the condition of an
  /// earlier one, and so avoid the constant that it chose.
  Arrivals follow(const Expr *E, const Frame *In, bool TakesArms) {
    if (Steps == 0 || E->isValueDependent() || E->isTypeDependent())
      return {};
    --Steps;
    Arrivals Found;
    SmallVector<double, 4> Lanes = evaluateLanes(E, Ctx);
    for (double Value : Lanes)
      Found.push_back({Value, E, nullptr, Lanes.size() == 1});
    // What was narrowed already has been judged there.
    if (!Found.empty() || !getElementType(E->getType())->isRealType() ||
        getHalfType(E->getType(), Ctx))
      return Found;
    for (Arrival A : followParts(E, In, TakesArms))
      if (std::optional<double> Value = convert(A.Value, E->getType(), Ctx)) {
        A.Value = *Value;
        Found.push_back(A);
      }
    return Found;
  }

  /// Whether what is known may settle \p Condition, one way or the other.
  bool mayBeDecided(const Expr *Condition, const Frame *In) {
    const Expr *E = Condition->IgnoreParenCasts();
    if (Steps == 0)
      return true;
    --Steps;
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      return mayBeDecided(Binary->getLHS(), In)
                 ? Binary->isLogicalOp() || mayBeDecided(Binary->getRHS(), In)
                 : Binary->isLogicalOp() && mayBeDecided(Binary->getRHS(), In);
    if (const auto *Not = dyn_cast<UnaryOperator>(E);
        Not && Not->getOpcode() == UO_LNot)
      return mayBeDecided(Not->getSubExpr(), In);
    if (const Expr *Value = Flow.Locals.findValue(E))
      return mayBeDecided(Value, In);
    return !follow(E, In, /*TakesArms=*/false).empty() || Steps == 0;
  }

  bool SawParameter = false;

private:
  Arrivals followParts(const Expr *E, const Frame *In, bool TakesArms) {
    if (const Expr *Inner = getCopied(E))
      return follow(Inner, In, TakesArms);
    if (const auto *Name = dyn_cast<DeclRefExpr>(E))
      return followVariable(Name, In, TakesArms);
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      return followArithmetic(Binary, In, TakesArms);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
      return followChoice(Choice, In, TakesArms);
    Arrivals Found;
    if (const auto *Sign = dyn_cast<UnaryOperator>(E)) {
      if (Sign->getOpcode() == UO_Minus || Sign->getOpcode() == UO_Plus)
        Found = follow(Sign->getSubExpr(), In, TakesArms);
      for (Arrival &A : Found)
        A.Value = Sign->getOpcode() == UO_Minus ? -A.Value : A.Value;
    } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
      for (const Expr *Lane : List->inits())
        add(Found, follow(Lane, In, TakesArms), E->getType()->isRealType());
    } else if (std::optional<Invocation> Call = matchInvocation(E);
               Call && !matchConverter(E)) {
      // The caller may know better than to ask for a helper's sentinel.
      Frame Callee{*Call, In};
      if (const Expr *Result = Flow.getHelper(Call->Callee).Result)
        return follow(Result, &Callee, TakesArms && isMasking(Result));
    }
    return Found;
  }

  static void add(Arrivals &To, const Arrivals &More, bool IsOnly) {
    for (Arrival A : More) {
      A.IsOnly &= IsOnly;
      To.push_back(A);
    }
  }

  Arrivals followChoice(const ConditionalOperator *Choice, const Frame *In,
                        bool TakesArms) {
    const bool IsConstant = isConstantBranch(Choice, Ctx);
    Arrivals Found;
    if (IsConstant || (TakesArms && !mayBeDecided(Choice->getCond(), In)))
      forEachLiveChild(Choice, Ctx, [&](const Stmt *Arm) {
        if (Arm != Choice->getCond())
          add(Found, follow(cast<Expr>(Arm), In, TakesArms), IsConstant);
      });
    return Found;
  }

  Arrivals followArgument(const ParmVarDecl *Parameter, const Frame *In,
                          bool TakesArms) {
    SawParameter |= !In;
    const unsigned Index = Parameter->getFunctionScopeIndex();
    if (!In || In->Call.Callee != Parameter->getDeclContext() ||
        Index >= In->Call.Arguments.size())
      return {};
    const Expr *Argument = In->Call.Arguments[Index];
    Arrivals Found = follow(Argument, In->Caller, TakesArms);
    if (!In->Caller)
      for (Arrival &A : Found)
        A.Argument = Argument;
    return Found;
  }

  Arrivals followVariable(const DeclRefExpr *Name, const Frame *In,
                          bool TakesArms) {
    const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
    if (Var && !Var->hasLocalStorage()) {
      const Expr *Init = Flow.Locals.findValue(Name);
      return Init ? follow(Init, nullptr, /*TakesArms=*/false) : Arrivals();
    }
    const Reading Read = Flow.Locals.read(Name);
    if (Read.MayBeGuarded || (!Read.IsCertain && !TakesArms))
      return {};
    TakesArms &= Read.IsDirect;
    Arrivals Found;
    for (const auto &[Value, Condition] : Read.Sources)
      if (Read.IsCertain || (Condition && !mayBeDecided(Condition, In)))
        add(Found,
            Value ? follow(Value, In, TakesArms)
                  : followArgument(cast<ParmVarDecl>(Var), In, TakesArms),
            Read.IsCertain);
    return Found;
  }

  Arrivals followArithmetic(const BinaryOperator *E, const Frame *In,
                            bool TakesArms) {
    const BinaryOperatorKind Kind = withoutAssignment(E->getOpcode());
    if (!llvm::is_contained({BO_Add, BO_Sub, BO_Mul, BO_Div}, Kind))
      return {};
    Arrivals Found;
    const Arrivals Left = follow(E->getLHS(), In, TakesArms);
    if (Left.empty())
      return Found;
    for (const Arrival &R : follow(E->getRHS(), In, TakesArms))
      for (const Arrival &L : Left) {
        // Two choices may never be made together.
        if (!L.IsOnly && !R.IsOnly)
          continue;
        const bool IsRight =
            !L.Argument && (R.Argument || L.Origin == E->getLHS());
        Found.push_back(IsRight ? R : L);
        Found.back().Value = compute(Kind, L.Value, R.Value);
        Found.back().IsOnly = L.IsOnly && R.IsOnly;
      }
    return Found;
  }

  ConstantFlow &Flow;
  const ASTContext &Ctx;
  unsigned Steps = 96;
};

Arrivals ConstantFlow::follow(const Expr *E, ArrayRef<Invocation> Calls) {
  SmallVector<Frame, 4> Frames;
  Frames.reserve(Calls.size());
  const Frame *In = nullptr;
  for (const Invocation &Call : Calls)
    In = &Frames.emplace_back(Frame{Call, In});
  return Follower(*this).follow(E, In, /*TakesArms=*/true);
}

bool ConstantFlow::mayBeDecided(const Expr *Condition) {
  return Follower(*this).mayBeDecided(Condition, nullptr);
}

bool ConstantFlow::dependsOnParameter(const Expr *E) {
  Follower Probe(*this);
  Probe.follow(E, nullptr, /*TakesArms=*/true);
  return Probe.SawParameter;
}

} // namespace f16
