//===- MixedFormats.cpp - Operations on a half and a bfloat ---------------===//

#include "clang-f16/Sema/MixedFormats.h"
#include "HalfValues.h"
#include "clang-f16/Basic/Assert.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace f16 {
namespace {

enum class Format { Other, Half, BFloat, Unknown };

QualType valueType(const Expr *E) {
  return E->getType().getAtomicUnqualifiedType();
}

Format formatOf(const Expr *E) {
  if (!E || E->getType().isNull())
    return Format::Other;
  const Type *T = E->getType().getCanonicalType().getTypePtr();
  if (isa<AtomicType, ComplexType, VectorType, ConstantMatrixType>(T))
    T = getElementType(valueType(E)).getTypePtr();
  const auto *Builtin = T->getAs<BuiltinType>();
  switch (Builtin ? Builtin->getKind() : BuiltinType::Void) {
  case BuiltinType::Half:
  case BuiltinType::Float16:
    return Format::Half;
  case BuiltinType::BFloat16:
    return Format::BFloat;
  case BuiltinType::PseudoObject:
    return Format::Unknown;
  default:
    return Format::Other;
  }
}

bool isMixed(const Expr *L, const Expr *R) {
  std::pair Formats(formatOf(L), formatOf(R));
  return Formats == std::pair(Format::Half, Format::BFloat) ||
         Formats == std::pair(Format::BFloat, Format::Half);
}

bool hasLanes(const Expr *E) {
  return valueType(E)->isVectorType() || valueType(E)->isMatrixType();
}

/// A property has a type only once its getter is called. Returns false if that
/// is an error.
bool readProperty(Sema &S, Expr *&E) {
  if (formatOf(E) == Format::Unknown)
    E = S.CheckPlaceholderExpr(E).get();
  return E;
}

/// \p Shape with floats for its parts.
QualType withFloats(const ASTContext &Ctx, QualType Shape) {
  if (const auto *Vector = Shape->getAs<VectorType>())
    return Ctx.getExtVectorType(Ctx.FloatTy, Vector->getNumElements());
  if (const auto *Matrix = Shape->getAs<ConstantMatrixType>())
    return Ctx.getConstantMatrixType(Ctx.FloatTy, Matrix->getNumRows(),
                                     Matrix->getNumColumns());
  return Shape->isAnyComplexType() ? Ctx.getComplexType(Ctx.FloatTy)
                                   : QualType(Ctx.FloatTy);
}

/// Whether this may be the statement of "omp atomic", in which Clang finds the
/// variable only through implicit conversions.
bool mayBeOpenMPAtomic(Sema &S) {
  if (!S.getLangOpts().OpenMP)
    return false;
  for (const Scope *In = S.getCurScope(); In; In = In->getParent())
    if (In->isOpenMPDirectiveScope())
      return true;
  return S.inTemplateInstantiation();
}

/// The conversion is explicit, since Clang drops an implicit one whenever it
/// rebuilds an expression, and not every rebuilding comes through here.
Expr *convert(Sema &S, Expr *E, QualType To) {
  SourceLocation Begin = E->getBeginLoc(), End = E->getEndLoc();
  TypeSourceInfo *Written = S.Context.getTrivialTypeSourceInfo(To, Begin);
  Expr *Value = S.DefaultLvalueConversion(E).get();
  if (!Value)
    return E;
  ExprResult Result;
  if (To->isVectorType())
    Result = S.ConvertVectorExpr(Value, Written, Begin, End);
  else if (mayBeOpenMPAtomic(S) && !hasLanes(E))
    Result = S.ImpCastExprToType(Value, To,
                                 To->isAnyComplexType() ? CK_FloatingComplexCast
                                                        : CK_FloatingCast);
  else
    Result = S.BuildCStyleCastExpr(Begin, Written, Begin, Value);
  F16_ASSERT(Result.isUsable(), "numbers of one shape convert to each other");
  return Result.get();
}

Expr *widen(Sema &S, Expr *E) {
  return convert(S, E, withFloats(S.Context, valueType(E)));
}

/// Whether to replace \p Stock, which Clang built from mixed lanes. An update
/// in a template waits for the instantiation, which could not copy its
/// replacement.
bool needsRebuilding(Sema &S, ExprResult Stock) {
  return Stock.isUsable() && !Stock.get()->containsErrors() &&
         !(S.CurContext->isDependentContext() &&
           isa<CompoundAssignOperator>(Stock.get()));
}

Expr *computeLanes(Sema &S, SourceLocation Loc, BinaryOperatorKind Kind,
                   Expr *L, Expr *R, QualType Result) {
  ExprResult Wide = S.CreateBuiltinBinOp(Loc, Kind, widen(S, L), widen(S, R));
  return Wide.isUsable() ? convert(S, Wide.get(), Result) : nullptr;
}

/// L = L op R, evaluating each once. Clang's constant evaluator takes no
/// compound assignment of vectors that is computed in another type.
ExprResult updateLanes(Sema &S, CompoundAssignOperator &Stock, Expr *L,
                       Expr *R) {
  auto Once = [&](Expr *E) {
    return new (S.Context)
        OpaqueValueExpr(E->getExprLoc(), E->getType(), E->getValueKind(),
                        E->getObjectKind(), E);
  };
  SourceLocation Loc = Stock.getOperatorLoc();
  Expr *Right = Once(S.DefaultLvalueConversion(R).get()), *Left = Once(L);
  Expr *Value = computeLanes(
      S, Loc, BinaryOperator::getOpForCompoundAssignment(Stock.getOpcode()),
      Left, Right, valueType(L));
  ExprResult Store =
      Value ? S.CreateBuiltinBinOp(Loc, BO_Assign, Left, Value) : ExprError();
  if (!Store.isUsable())
    return ExprError();
  return PseudoObjectExpr::Create(S.Context, &Stock, {Right, Left, Store.get()},
                                  /*resultIndex=*/2);
}

} // namespace

bool mayMixFormats(const Expr *L, const Expr *R) {
  return formatOf(R) != Format::Other && formatOf(L) != Format::Other;
}

Expr *widenIfMixed(Sema &S, const Expr *L, Expr *R) {
  return isMixed(L, R) && !hasLanes(L) && !hasLanes(R) ? widen(S, R) : R;
}

ExprResult buildMixedOperator(Sema &S, SourceLocation Loc,
                              BinaryOperatorKind Kind, Expr *L, Expr *R,
                              OperationBuilder Build) {
  bool Updates = BinaryOperator::isCompoundAssignmentOp(Kind);
  BinaryOperatorKind Plain =
      Updates ? BinaryOperator::getOpForCompoundAssignment(Kind) : Kind;
  if (!BinaryOperator::isAdditiveOp(Plain) && Plain != BO_Mul &&
      Plain != BO_Div && !BinaryOperator::isComparisonOp(Plain))
    return Build(L, R);
  // Clang updates a property by building the plain operator, which comes here.
  if ((!Updates && !readProperty(S, L)) || !readProperty(S, R))
    return ExprError();
  if (!isMixed(L, R) || (!hasLanes(L) && !hasLanes(R)))
    return Build(L, widenIfMixed(S, L, R));

  ExprResult Stock = Build(L, R);
  if (!needsRebuilding(S, Stock))
    return Stock;
  if (Updates)
    return updateLanes(S, *cast<CompoundAssignOperator>(Stock.get()), L, R);
  Expr *Result = computeLanes(S, Loc, Kind, L, R, Stock.get()->getType());
  return Result ? ExprResult(Result) : ExprError();
}

ExprResult buildMixedChoice(Sema &S, Expr *L, Expr *R, OperationBuilder Build) {
  if (!readProperty(S, L) || !readProperty(S, R))
    return ExprError();
  ExprResult Stock = Build(L, widenIfMixed(S, L, R));
  if (!isMixed(L, R) || !valueType(L)->isVectorType() ||
      !valueType(R)->isVectorType() || !needsRebuilding(S, Stock))
    return Stock;
  // Clang would take the bits of one vector for lanes of the other format.
  QualType Result = Stock.get()->getType().getUnqualifiedType();
  return Build(convert(S, widen(S, L), Result),
               convert(S, widen(S, R), Result));
}

} // namespace f16
