//===- Shaders.cpp - -Wf16-coordinate and -Wf16-float-promotion -----------===//

#include "Warnings.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace f16 {
namespace {

bool isHalf(const Expr *E, const ASTContext &Ctx) {
  return getHalfType(E->getType(), Ctx).has_value();
}

bool isConstant(const Expr *E, const ASTContext &Ctx) {
  return !E->isValueDependent() && E->isEvaluatable(Ctx);
}

/// The operand of \p E if it converts something wider to 16 bits.
const Expr *getNarrowed(const Expr *E, const ASTContext &Ctx) {
  const auto *Cast = dyn_cast<CastExpr>(E);
  return Cast && isHalf(E, Ctx) && !isHalf(Cast->getSubExpr(), Ctx) &&
                 Cast->getCastKind() != CK_HLSLElementwiseCast
             ? Cast->getSubExpr()
             : nullptr;
}

bool isWrittenIn(const Stmt *Body, const VarDecl &Var) {
  const Expr *Place = nullptr;
  if (const auto *Binary = dyn_cast<BinaryOperator>(Body);
      Binary && Binary->isAssignmentOp())
    Place = Binary->getLHS();
  else if (const auto *Out = dyn_cast<HLSLOutArgExpr>(Body))
    Place = Out->getArgLValue();
  while (const auto *Lanes = dyn_cast_or_null<ExtVectorElementExpr>(Place))
    Place = Lanes->getBase()->IgnoreParenImpCasts();
  return (Place && getRootVariable(Place) == &Var) ||
         llvm::any_of(Body->children(), [&](const Stmt *Child) {
           return Child && isWrittenIn(Child, Var);
         });
}

/// Follows a value back, through the variables that keep it as it was.
class PositionFinder {
public:
  explicit PositionFinder(const ASTContext &Ctx) : Ctx(Ctx) {}

  /// The input that \p E has a pixel's position from, if it still tells each
  /// pixel from the next. With \p MayScale it need not be in pixels.
  const DeclaratorDecl *findPosition(const Expr *E, bool MayScale) {
    return follow<const DeclaratorDecl *>(E, MayScale, [&](const Expr *Step) {
      const auto *D =
          dyn_cast_or_null<DeclaratorDecl>(Step->getReferencedDeclOfCallee());
      return D && isPosition(*D, Step) && !isa<CastExpr>(Step) ? D : nullptr;
    });
  }

  /// Where a position on its way to \p E is scaled and then cut to 16 bits.
  const Expr *findNarrowing(const Expr *E) {
    return follow<const Expr *>(E, /*MayScale=*/true, [&](const Expr *Step) {
      const Expr *Wide = getNarrowed(Step, Ctx);
      return Wide && findPosition(Wide, /*MayScale=*/true) ? Step : nullptr;
    });
  }

private:
  /// Keeps a chain of variables that each use the last twice from taking long.
  static constexpr unsigned MaxSteps = 256;

  template <class Result>
  Result follow(const Expr *E, bool MayScale,
                llvm::function_ref<Result(const Expr *)> Test) {
    for (SmallVector<const Expr *> Work = {E};
         !Work.empty() && ++Steps < MaxSteps;) {
      E = Work.pop_back_val()->IgnoreParens();
      if (Result Found = Test(E))
        return Found;
      addSources(E, MayScale, Work);
    }
    return nullptr;
  }

  void addSources(const Expr *E, bool MayScale,
                  SmallVectorImpl<const Expr *> &Work) const {
    if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      Work.push_back(Cast->getSubExpr());
    } else if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(E)) {
      if (Lanes->getAccessor().getName().find_first_of("xyrg") !=
          StringRef::npos)
        Work.push_back(Lanes->getBase());
    } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
      llvm::append_range(Work, List->inits());
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
      bool Scales =
          MayScale && E->getType()->hasFloatingRepresentation() &&
          (Binary->getOpcode() == BO_Mul || Binary->getOpcode() == BO_Div);
      // The difference of two positions is small.
      if (Scales ||
          (Binary->isAdditiveOp() && isConstant(Binary->getRHS(), Ctx)))
        Work.push_back(Binary->getLHS());
      if ((Scales && Binary->getOpcode() == BO_Mul) ||
          (Binary->isAdditiveOp() && isConstant(Binary->getLHS(), Ctx)))
        Work.push_back(Binary->getRHS());
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
      const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
      if (Var && Var->isLocalVarDecl() && Var->hasInit() && isUnchanged(*Var))
        Work.push_back(Var->getInit());
    }
  }

  static bool isUnchanged(const VarDecl &Var) {
    const auto *Function = dyn_cast<FunctionDecl>(Var.getDeclContext());
    return Var.getType().isConstQualified() ||
           (Function && Function->hasBody() &&
            !isWrittenIn(Function->getBody(), Var));
  }

  bool isPosition(const DeclaratorDecl &D, const Expr *Use) const {
    const auto *Semantic = D.getAttr<HLSLParsedSemanticAttr>();
    if (!Semantic)
      return false;
    StringRef Name = Semantic->getSemanticName();
    // Before the rasteriser, SV_Position is not in pixels.
    bool InPixels = Name.equals_insensitive("SV_DispatchThreadID") ||
                    (Name.equals_insensitive("SV_Position") &&
                     Ctx.getTargetInfo().getTriple().getEnvironment() ==
                         llvm::Triple::Pixel);
    const auto *Input = dyn_cast_or_null<ParmVarDecl>(getRootVariable(Use));
    return InPixels && Input && isUnchanged(*Input);
  }

  const ASTContext &Ctx;
  unsigned Steps = 0;
};

/// The coordinates of \p E, if it samples a texture.
const Expr *getCoordinates(const Expr *E, const ASTContext &Ctx) {
  const auto *Call = dyn_cast<CXXMemberCallExpr>(E);
  const CXXMethodDecl *Method = Call ? Call->getMethodDecl() : nullptr;
  return Method && Method->getIdentifier() && Call->getNumArgs() > 1 &&
                 (Method->getName().starts_with("Sample") ||
                  Method->getName().starts_with("Gather")) &&
                 Ctx.getSourceManager().isInSystemHeader(Method->getLocation())
             ? Call->getArg(1)
             : nullptr;
}

/// What a tree of arithmetic in floats is made of.
struct Chain {
  unsigned Halves = 0;
  /// Its operands that are floats as they were written.
  SmallVector<const Expr *, 2> Floats;

  void add(const Expr *E, const ASTContext &Ctx) {
    E = E->IgnoreParenImpCasts();
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    if (isHalf(E, Ctx)) {
      Halves += !isConstant(E, Ctx);
    } else if (Binary && !isConstant(E, Ctx) &&
               (Binary->isAdditiveOp() || Binary->isMultiplicativeOp())) {
      add(Binary->getLHS(), Ctx);
      add(Binary->getRHS(), Ctx);
    } else {
      Floats.push_back(E);
    }
  }
};

/// The literal that \p E is, if it has the suffix of a float.
const FloatingLiteral *getSuffixed(const Expr *E, const ASTContext &Ctx) {
  if (const auto *Sign = dyn_cast<UnaryOperator>(E))
    E = Sign->getSubExpr()->IgnoreParens();
  const auto *Literal = dyn_cast<FloatingLiteral>(E);
  SmallString<16> Buffer;
  const SourceManager &Sources = Ctx.getSourceManager();
  return Literal && Lexer::getSpelling(Sources.getSpellingLoc(E->getExprLoc()),
                                       Buffer, Sources, Ctx.getLangOpts())
                        .ends_with_insensitive("f")
             ? Literal
             : nullptr;
}

} // namespace

void checkCoordinate(const Site &At, const Expr *E, WarningContext &C) {
  const Expr *Wide = getNarrowed(E, C.AST),
             *Coordinates = getCoordinates(E, C.AST);
  if ((!Wide && !Coordinates) ||
      !C.Out.isEnabled(Diag::Coordinate, E->getExprLoc()))
    return;
  PositionFinder Finder(C.AST);
  const Expr *Narrowing = Wide ? E : Finder.findNarrowing(Coordinates);
  if (!Narrowing)
    return;
  if (const DeclaratorDecl *Input = PositionFinder(C.AST).findPosition(
          getNarrowed(Narrowing, C.AST), /*MayScale=*/!Wide))
    C.warn(At, Diag::Coordinate, Narrowing->getBeginLoc(), Input,
           getHalfType(Narrowing->getType(), C.AST)->Name,
           Narrowing->getSourceRange());
}

void checkFloatPromotion(const Site &At, const Expr *E, WarningContext &C) {
  // A cast says that the float was meant.
  const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
  const Expr *Wide = getNarrowed(E, C.AST);
  if (const auto *Update = dyn_cast<CompoundAssignOperator>(E))
    Wide = isHalf(E, C.AST) && !isHalf(Update->getRHS(), C.AST)
               ? Update->getRHS()
               : nullptr;
  if (!Wide || (Cast ? Cast->isPartOfExplicitCast() : isa<CastExpr>(E)) ||
      !Wide->getType()->hasFloatingRepresentation() ||
      !C.Out.isEnabled(Diag::FloatPromotion, E->getExprLoc()))
    return;
  Chain Tree;
  Tree.Halves = !Cast;
  Tree.add(Wide, C.AST);

  // A variable may be a float for its range, and so may a constant that no
  // normal half is near.
  HalfType Type = *getHalfType(E->getType(), C.AST);
  const FloatingLiteral *First = nullptr;
  for (const Expr *Operand : Tree.Floats) {
    SmallVector<double, 4> Lanes = evaluateLanes(Operand, C.AST);
    if (Lanes.empty() || llvm::any_of(Lanes, [&](double Lane) {
          return Lane != 0 && !Type.round(Lane).isNormal();
        }))
      return;
    First = First ? First : getSuffixed(Operand, C.AST);
  }
  if (Tree.Halves && First)
    C.warn(At, Diag::FloatPromotion, First->getLocation(),
           formatNumber(First->getValueAsApproximateDouble()), Type.Name,
           Wide->getSourceRange());
}

} // namespace f16
