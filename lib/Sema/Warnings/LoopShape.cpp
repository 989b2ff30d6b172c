//===- LoopShape.cpp - What a loop changes, and how often it runs ---------===//

#include "LoopShape.h"
#include "../Traversal.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include <cmath>

using namespace clang;

namespace f16 {
namespace {

constexpr double Unbounded = std::numeric_limits<double>::infinity();
/// What a loop that halves or doubles its counter is taken to run. Such loops
/// reduce over a warp or a block.
constexpr double GeometricIterations = 8;

/// Whether \p E is \p Target with other things added or subtracted.
bool addsTo(const Expr *E, const Expr *Target, const ASTContext &Ctx) {
  while (std::optional<Operation> Op =
             matchOperation(ignoreConversions(E, Ctx))) {
    if (!BinaryOperator::isAdditiveOp(Op->Kind))
      break;
    if (isSame(Op->Left, Target, Ctx) ||
        (Op->Kind == BO_Add && Op->Right &&
         (isSame(Op->Right, Target, Ctx) || addsTo(Op->Right, Target, Ctx))))
      return true;
    E = Op->Left;
  }
  return false;
}

const VarDecl *getVariable(const Expr *E, const ASTContext &Ctx) {
  const auto *Name = dyn_cast<DeclRefExpr>(ignoreConversions(E, Ctx));
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

/// The parts of a loop that run on every iteration, and the one before them.
struct LoopParts {
  const Stmt *Init = nullptr;
  const Expr *Condition = nullptr;
  const Stmt *Increment = nullptr;
  const Stmt *Body = nullptr;
};

LoopParts getParts(const Stmt *Loop) {
  if (const auto *For = dyn_cast<ForStmt>(Loop))
    return {For->getInit(), For->getCond(), For->getInc(), For->getBody()};
  if (const auto *While = dyn_cast<WhileStmt>(Loop))
    return {nullptr, While->getCond(), nullptr, While->getBody()};
  if (const auto *Do = dyn_cast<DoStmt>(Loop))
    return {nullptr, Do->getCond(), nullptr, Do->getBody()};
  const auto *Range = cast<CXXForRangeStmt>(Loop);
  return {nullptr, nullptr, Range->getInc(), Range->getBody()};
}

class Analyser {
public:
  Analyser(const Stmt *Loop, LoopShape &Shape, const ASTContext &Ctx)
      : Loop(Loop), Parts(getParts(Loop)), Shape(Shape), Ctx(Ctx) {}

  void run() {
    for (const Stmt *Part : {static_cast<const Stmt *>(Parts.Condition),
                             Parts.Increment, Parts.Body})
      if (Part)
        scan(Part);
    Shape.Iterations = Unbounded;
    if (const auto *Range = dyn_cast<CXXForRangeStmt>(Loop))
      return measureRange(Range);
    if (!Parts.Condition)
      return;
    Shape.IsDependent = Parts.Condition->isInstantiationDependent();
    if (evaluateNumber(Parts.Condition, Ctx) == 0.0)
      return limit(1, true);
    findCounters(Parts.Condition);
    for (const Counter &C : Shape.Counters)
      measure(C);
  }

private:
  void noteWrite(const Expr *Object, const Expr *Write, bool Overwrites) {
    const ValueDecl *Root = getRootVariable(Object);
    if (!Root)
      return;
    Shape.Writes[Root].push_back(Write);
    if (isa<DeclRefExpr, MemberExpr>(Object->IgnoreParenImpCasts()))
      Shape.Changed.insert(Root);
    if (Overwrites)
      Shape.Overwritten.insert(Root);
  }

  /// A callee may do anything to what it gets by reference or by address.
  void scanArguments(const CallExpr *Call) {
    for (const Expr *Argument : Call->arguments()) {
      QualType Type = Argument->getType();
      if (Argument->isLValue() && !Type.isConstQualified())
        noteWrite(Argument, Call, true);
      else if (Type->isPointerType() &&
               !Type->getPointeeType().isConstQualified())
        Shape.Overwritten.insert(getRootVariable(Argument));
    }
  }

  void scanExpression(const Expr *E) {
    if (std::optional<Operation> Op = matchOperation(E)) {
      if (BinaryOperator::isAssignmentOp(Op->Kind))
        noteWrite(Op->Left, E, Op->Kind == BO_Assign && !matchSum(E, Ctx));
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      if (Unary->getOpcode() == UO_AddrOf)
        noteWrite(Unary->getSubExpr(), E, true);
    } else if (const auto *Method = dyn_cast<CXXMemberCallExpr>(E);
               Method && Method->getMethodDecl() &&
               !Method->getMethodDecl()->isConst()) {
      noteWrite(Method->getImplicitObjectArgument(), E, true);
      scanArguments(Method);
    } else if (const auto *Call = dyn_cast<CallExpr>(E);
               Call && !isa<CXXOperatorCallExpr>(Call)) {
      scanArguments(Call);
    }
  }

  void scan(const Stmt *S) {
    if (const auto *E = dyn_cast<Expr>(S)) {
      // The address that it takes does not escape.
      if (std::optional<AtomicSum> Atomic = matchAtomicSum(E, Ctx)) {
        scan(Atomic->Target);
        return scan(Atomic->Term);
      }
      scanExpression(E);
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Var = dyn_cast<VarDecl>(D);
            Var && Var->hasLocalStorage())
          Shape.Locals.insert(Var);
    } else if (const auto *For = dyn_cast<ForStmt>(S)) {
      if (const auto *Init = dyn_cast_or_null<DeclStmt>(For->getInit()))
        for (const Decl *D : Init->decls())
          Shape.InnerCounters.insert(dyn_cast<ValueDecl>(D));
    }
    forEachLiveChild(S, Ctx, [&](const Stmt *Child) { scan(Child); });
  }

  const Expr *findStart(const VarDecl *Var) const {
    if (const auto *Init = dyn_cast_or_null<Expr>(Parts.Init))
      if (std::optional<Operation> Op = matchOperation(Init->IgnoreImplicit());
          Op && Op->Kind == BO_Assign && getVariable(Op->Left, Ctx) == Var)
        return Op->Right;
    return Var->isLocalVarDecl() ? Var->getInit() : nullptr;
  }

  void addCounter(const Expr *Side, BinaryOperatorKind Test,
                  const Expr *Bound) {
    Side = ignoreConversions(Side, Ctx);
    // As in `while (++x < n)`.
    if (std::optional<Sum> Update = matchSum(Side, Ctx))
      Side = Update->Target;
    const VarDecl *Var = getVariable(Side, Ctx);
    auto Found = Shape.Writes.find(Var);
    if (Var && Found != Shape.Writes.end() && Found->second.size() == 1)
      Shape.Counters.push_back(
          {Var, Test, Bound, Found->second.front(), findStart(Var)});
  }

  void findCounters(const Expr *Condition) {
    std::optional<Operation> Op =
        matchOperation(ignoreConversions(Condition, Ctx));
    if (Op && Op->Kind == BO_LAnd) {
      findCounters(Op->Left);
      findCounters(Op->Right);
    } else if (Op && (BinaryOperator::isRelationalOp(Op->Kind) ||
                      Op->Kind == BO_NE)) {
      addCounter(Op->Left, Op->Kind, Op->Right);
      addCounter(Op->Right, BinaryOperator::reverseComparisonOp(Op->Kind),
                 Op->Left);
    } else {
      // `for (n = 16; n; n >>= 1)` compares with an unwritten zero.
      addCounter(Condition, BO_NE, nullptr);
    }
  }

  void limit(double Iterations, bool IsExact) {
    if (Iterations < Shape.Iterations) {
      Shape.Iterations = std::max(Iterations, 0.0);
      Shape.IsExact = IsExact;
    }
  }

  /// A constant that \p E cannot exceed, as in `min(n, 8)` or `n % 8`.
  std::optional<double> findCeiling(const Expr *E) const {
    E = ignoreConversions(E, Ctx);
    if (const auto *Call = dyn_cast<CallExpr>(E);
        Call && getCalleeName(Call) == "min")
      for (const Expr *Argument : Call->arguments())
        if (std::optional<double> Value = evaluateNumber(Argument, Ctx))
          return Value;
    std::optional<Operation> Op = matchOperation(E);
    if (Op && (Op->Kind == BO_Rem || Op->Kind == BO_And))
      return evaluateNumber(Op->Right, Ctx);
    return std::nullopt;
  }

  /// How far \p C has to go, and whether that is exact rather than a ceiling.
  std::pair<double, bool> findDistance(const Counter &C, bool GoesDown) const {
    std::optional<double> From =
        C.Start ? evaluateNumber(C.Start, Ctx) : std::nullopt;
    std::optional<double> To = C.Bound ? evaluateNumber(C.Bound, Ctx) : 0.0;
    if (From && To)
      return {GoesDown ? *From - *To : *To - *From, true};
    if (C.Start && C.Bound)
      if (std::optional<Operation> Op =
              matchOperation(ignoreConversions(C.Bound, Ctx));
          Op && Op->Right && BinaryOperator::isAdditiveOp(Op->Kind) &&
          isSame(Op->Left, C.Start, Ctx))
        return {evaluateNumber(Op->Right, Ctx).value_or(Unbounded), true};
    // Indices are not negative.
    std::optional<double> Top = GoesDown ? From : To;
    if (const Expr *TopExpr = GoesDown ? C.Start : C.Bound; !Top && TopExpr)
      Top = findCeiling(TopExpr);
    return {Top.value_or(Unbounded), false};
  }

  bool isGeometric(const Counter &C) const {
    std::optional<Operation> Op = matchOperation(C.Update);
    if (Op && Op->Kind == BO_Assign)
      Op = matchOperation(ignoreConversions(Op->Right, Ctx));
    if (!Op || getVariable(Op->Left, Ctx) != C.Var)
      return false;
    BinaryOperatorKind Kind = Op->Kind;
    if (BinaryOperator::isCompoundAssignmentOp(Kind))
      Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
    return Kind == BO_Mul || Kind == BO_Div || BinaryOperator::isShiftOp(Kind);
  }

  void measure(const Counter &C) {
    if (C.Update->isInstantiationDependent() ||
        (C.Start && C.Start->isInstantiationDependent()))
      Shape.IsDependent = true;
    if (isGeometric(C))
      return limit(GeometricIterations, false);
    std::optional<Sum> Update = matchSum(C.Update, Ctx);
    if (!Update || Update->Step == 0.0 ||
        (!Update->Step && !C.Var->getType()->isIntegerType()))
      return;
    double Step = Update->Step.value_or(1);
    bool GoesDown =
        C.Test == BO_GT || C.Test == BO_GE || (C.Test == BO_NE && Step < 0);
    auto [Distance, IsExact] = findDistance(C, GoesDown);
    double Steps = Distance / std::abs(Step);
    limit(C.Test == BO_LE || C.Test == BO_GE ? std::floor(Steps) + 1
                                             : std::ceil(Steps),
          IsExact && Update->Step);
  }

  void measureRange(const CXXForRangeStmt *For) {
    Shape.Locals.insert(For->getLoopVariable());
    const Expr *Range = For->getRangeInit();
    Shape.IsDependent = !Range || Range->isInstantiationDependent();
    if (Shape.IsDependent)
      return;
    if (const auto *List =
            dyn_cast<CXXStdInitializerListExpr>(Range->IgnoreImplicit()))
      Range = List->getSubExpr();
    if (const auto *Array = Ctx.getAsConstantArrayType(Range->getType()))
      return limit(Array->getLimitedSize(), true);
    // std::array<T, N> and its like. A span of any length has a huge N.
    const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        Range->getType()->getAsCXXRecordDecl());
    if (Class && Class->getTemplateArgs().size() == 2)
      if (const TemplateArgument &Size = Class->getTemplateArgs()[1];
          Size.getKind() == TemplateArgument::Integral)
        limit(Size.getAsIntegral().roundToDouble(),
              Class->getName() == "array");
  }

  const Stmt *Loop;
  LoopParts Parts;
  LoopShape &Shape;
  const ASTContext &Ctx;
};

} // namespace

std::optional<Sum> matchSum(const Expr *E, const ASTContext &Ctx) {
  std::optional<Operation> Op = matchOperation(E);
  if (!Op)
    return std::nullopt;
  Sum Result{Op->Left, 1.0};
  const Expr *Term = Op->Right;
  if (Op->Kind == BO_Assign && addsTo(Op->Right, Result.Target, Ctx)) {
    Op = matchOperation(ignoreConversions(Op->Right, Ctx));
    if (Op->Right && isSame(Op->Left, Result.Target, Ctx))
      Term = Op->Right;
    else if (Op->Right && isSame(Op->Right, Result.Target, Ctx))
      Term = Op->Left;
  } else if (Op->Kind != BO_AddAssign && Op->Kind != BO_SubAssign) {
    return std::nullopt;
  }
  if (Term)
    Result.Step = evaluateNumber(Term, Ctx);
  if (Result.Step && (Op->Kind == BO_Sub || Op->Kind == BO_SubAssign))
    Result.Step = -*Result.Step;
  return Result;
}

const ValueDecl *getRootVariable(const Expr *E) {
  E = E->IgnoreParenCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return Name->getDecl();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
               ? Member->getMemberDecl()
               : getRootVariable(Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return getRootVariable(Element->getBase());
  if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(E))
    return getRootVariable(Lanes->getBase());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_Deref)
    return getRootVariable(Unary->getSubExpr());
  if (const auto *Offset = dyn_cast<BinaryOperator>(E);
      Offset && Offset->isAdditiveOp() &&
      Offset->getLHS()->getType()->isPointerType())
    return getRootVariable(Offset->getLHS());
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
      Call && Call->getOperator() == OO_Subscript)
    return getRootVariable(Call->getArg(0));
  return nullptr;
}

const LoopShape &LoopShapes::get(const Stmt *Loop) {
  auto [Entry, IsNew] = Shapes.try_emplace(Loop);
  if (IsNew)
    Analyser(Loop, Entry->second, Ctx).run();
  return Entry->second;
}

const Counter *LoopShapes::findCounter(const VarDecl *Var,
                                       ArrayRef<const Stmt *> Parents) {
  for (const Stmt *Parent : Parents) {
    const auto *For = dyn_cast<ForStmt>(Parent);
    const auto *Init =
        For ? dyn_cast_or_null<DeclStmt>(For->getInit()) : nullptr;
    if (Init && llvm::is_contained(Init->decls(), Var))
      for (const Counter &C : get(For).Counters)
        if (C.Var == Var && C.Start)
          return &C;
  }
  return nullptr;
}

} // namespace f16
