//===- Conversions.cpp - From one numeric type to another -----------------===//
//
// A matrix is worked on as one long vector. The casts to and from that are
// explicit nodes, so that they survive in a template.
//
//===----------------------------------------------------------------------===//

#include "Expressions.h"
#include "Sema.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Initialization.h"

using namespace clang;

namespace f16::hlsl {

static Expr *castImplicitly(Sema &S, Expr *E, QualType To, CastKind Kind) {
  return ImplicitCastExpr::Create(S.Context, To, Kind, E, nullptr, VK_PRValue,
                                  S.CurFPFeatureOverrides());
}

static Expr *castExplicitly(Sema &S, Expr *E, QualType To, CastKind Kind) {
  SourceLocation Loc = E->getBeginLoc();
  return CStyleCastExpr::Create(
      S.Context, To, VK_PRValue, Kind, E, nullptr, S.CurFPFeatureOverrides(),
      S.Context.getTrivialTypeSourceInfo(To, Loc), Loc, Loc);
}

Expr *makeInteger(const ASTContext &Ctx, unsigned Value, SourceLocation Loc) {
  return IntegerLiteral::Create(Ctx, llvm::APInt(32, Value), Ctx.IntTy, Loc);
}

static CastKind getCastKind(QualType From, QualType To) {
  if (From.getCanonicalType() == To.getCanonicalType())
    return CK_NoOp;
  bool Floating = From->isFloatingType();
  if (To->isBooleanType())
    return Floating ? CK_FloatingToBoolean : CK_IntegralToBoolean;
  if (To->isFloatingType())
    return Floating ? CK_FloatingCast : CK_IntegralToFloating;
  return Floating ? CK_FloatingToIntegral : CK_IntegralCast;
}

Expr *castLanes(Sema &S, Expr *E, QualType Lane) {
  Numeric From = *getNumeric(E);
  F16_ASSERT(E->isPRValue() && !From.Form.isMatrix(), "lanes are in registers");
  // Clang makes an enum unsigned if it can, and the operators may leave a
  // negative value in one, which its constant evaluator must not see.
  if (From.Lane->isEnumeralType() && From.Lane != Lane) {
    From.Lane = promote(S.Context, From.Lane);
    auto *Result = dyn_cast<ImplicitCastExpr>(E->IgnoreParens());
    E = Result && Result->getSubExpr()->getType() == From.Lane
            ? Result->getSubExpr()
            : castImplicitly(S, E, From.Lane, CK_IntegralCast);
  }
  return From.Lane == Lane
             ? E
             : castImplicitly(S, E, makeType(S, {Lane, From.Form}),
                              getCastKind(From.Lane, Lane));
}

/// Clang reads the lanes of a bool vector in an aggregate as words, which is
/// right only if they are to become something else.
static bool misreadsBools(QualType From, QualType To) {
  std::optional<Numeric> Result = getNumeric(To);
  return Result && !Result->Form.isMatrix() && Result->Lane->isBooleanType() &&
         anyPart(From,
                 [](QualType Part) { return Part->isExtVectorBoolType(); });
}

Expr *castElementwise(Sema &S, Expr *E, QualType To) {
  if (!misreadsBools(E->getType(), To))
    return castExplicitly(S, E, To, CK_HLSLElementwiseCast);
  ASTContext &Ctx = S.Context;
  QualType Lane = getNumeric(E) ? Ctx.UnsignedIntTy : Ctx.FloatTy;
  E = castExplicitly(S, E, makeType(S, {Lane, getNumeric(To)->Form}),
                     CK_HLSLElementwiseCast);
  return castExplicitly(S, E, To, getCastKind(Lane, Ctx.BoolTy));
}

static Expr *flatten(Sema &S, Expr *Matrix) {
  Numeric N = *getNumeric(Matrix);
  S.isCompleteType(Matrix->getExprLoc(), Matrix->getType());
  QualType Lanes = makeType(S, {N.Lane, N.Form.flat()});
  // The result of an operator need not go through memory to reach the next.
  if (auto *Cast = dyn_cast<CStyleCastExpr>(Matrix->IgnoreParens());
      Cast && Cast->getSubExpr()->getType() == Lanes &&
      Cast->getSubExpr()->isPRValue() && !isInTemplate(S))
    return castImplicitly(S, Cast->getSubExpr(), Lanes, CK_NoOp);
  return castElementwise(S, Matrix, Lanes);
}

Expr *readCells(Sema &S, Expr *Matrix, ArrayRef<unsigned> Cells) {
  ASTContext &Ctx = S.Context;
  Expr *Lanes = flatten(S, Matrix);
  SmallVector<Expr *> Operands = {
      Lanes, new (Ctx) ImplicitValueInitExpr(Lanes->getType())};
  for (unsigned Cell : Cells)
    Operands.push_back(
        ConstantExpr::Create(Ctx, makeInteger(Ctx, Cell, Matrix->getEndLoc()),
                             APValue(Ctx.MakeIntValue(Cell, Ctx.IntTy))));
  return new (Ctx) ShuffleVectorExpr(
      Ctx, Operands,
      makeType(S, {getNumeric(Lanes)->Lane, {0, unsigned(Cells.size())}}),
      Matrix->getBeginLoc(), Matrix->getEndLoc());
}

/// The cells of \p Matrix that a conversion to \p To keeps, and maybe more
/// after them. A smaller matrix is the top left corner.
static Expr *readCorner(Sema &S, Expr *Matrix, Shape To) {
  Shape From = getNumeric(Matrix)->Form;
  if (To.Rows <= 1 || To.Columns >= From.Columns)
    return flatten(S, Matrix);
  // A shuffle does not survive instantiation, but the cast that makes one does.
  if (isInTemplate(S))
    return flatten(S,
                   castExplicitly(S, postpone(S, Matrix),
                                  makeType(S, {getNumeric(Matrix)->Lane, To}),
                                  CK_Dependent));
  SmallVector<unsigned> Cells;
  for (unsigned I = 0; I != To.count(); ++I)
    Cells.push_back(I / To.Columns * From.Columns + I % To.Columns);
  return readCells(S, Matrix, Cells);
}

Expr *convertToLanes(Sema &S, Expr *E, Numeric To) {
  Numeric From = *getNumeric(E);
  F16_ASSERT(converts(From.Form, To.Form), "the caller has checked the shapes");
  if (From.Form.isMatrix())
    E = readCorner(S, E, To.Form);
  else if (E->isGLValue())
    E = S.DefaultLvalueConversion(E).get();
  E = isLiteral(From.Lane) && From.Lane != To.Lane ? giveType(S, E, To.Lane)
                                                   : castLanes(S, E, To.Lane);

  Shape Have = getNumeric(E)->Form, Want = To.Form.flat();
  if (Have == Want)
    return E;
  QualType T = makeType(S, {To.Lane, Want});
  if (Have.count() > 1 || Want.isScalar())
    return castImplicitly(S, E, T, CK_HLSLVectorTruncation);
  if (!Have.isScalar())
    E = castImplicitly(S, E, To.Lane, CK_HLSLVectorTruncation);
  return castImplicitly(S, E, T, CK_VectorSplat);
}

Expr *convert(Sema &S, Expr *E, Numeric To) {
  if (!To.Form.isMatrix())
    return convertToLanes(S, E, To);
  Numeric From = *getNumeric(E);
  if (From.Form == To.Form && From.Lane == To.Lane)
    return E;
  return castElementwise(S, convertToLanes(S, E, To), makeType(S, To));
}

ExprResult convertOrReport(Sema &S, Expr *E, QualType To) {
  Numeric Want = *getNumeric(To);
  if (converts(getNumeric(E)->Form, Want.Form))
    return convert(S, E, Want);
  EngineReporter(S.Diags).report(Diag::ShaderConversion, E->getExprLoc(),
                                 E->getType().getUnqualifiedType(),
                                 To.getUnqualifiedType(), E->getSourceRange());
  return ExprError();
}

/// A cast of a struct to itself or to a base names the object, and not a copy.
/// It is `*(Base *)&E`, since CodeGen cannot copy from any other form.
static ExprResult castInPlace(Sema &S, Expr *E, QualType To) {
  ASTContext &Ctx = S.Context;
  SourceLocation Loc = E->getBeginLoc();
  if (Ctx.hasSameUnqualifiedType(To, E->getType()))
    return new (Ctx) ParenExpr(Loc, E->getEndLoc(), E);
  CXXCastPath Path;
  if (S.CheckDerivedToBaseConversion(E->getType(), To, Loc, E->getSourceRange(),
                                     &Path))
    return ExprError();
  QualType T = Ctx.getQualifiedType(To, E->getType().getQualifiers());
  Expr *Whole = UnaryOperator::Create(
      Ctx, E, UO_AddrOf, Ctx.getPointerType(E->getType()), VK_PRValue,
      OK_Ordinary, Loc, /*CanOverflow=*/false, {});
  Expr *Base = ImplicitCastExpr::Create(Ctx, Ctx.getPointerType(T),
                                        CK_UncheckedDerivedToBase, Whole, &Path,
                                        VK_PRValue, {});
  return UnaryOperator::Create(Ctx, Base, UO_Deref, T, VK_LValue, OK_Ordinary,
                               Loc,
                               /*CanOverflow=*/false, {});
}

ExprResult buildCast(Sema &S, QualType To, Expr *E, Builder<Expr *> Stock) {
  if (To->isDependentType() || E->isTypeDependent() || To->isVoidType())
    return Stock(E);
  if (isHeapElement(E))
    return readHeap(S, E, To);
  // Sema looks into a template's instance without asking for its definition.
  SourceLocation Loc = E->getExprLoc();
  for (QualType T : {To, E->getType()})
    if (getInnermostElement(T)->isRecordType() &&
        S.RequireCompleteType(Loc, T, diag::err_incomplete_type))
      return ExprError();

  if (To->isRecordType() && E->isLValue() &&
      (S.Context.hasSameUnqualifiedType(To, E->getType()) ||
       S.IsDerivedFrom(Loc, E->getType(), To)))
    return isInTemplate(S) ? Stock(postpone(S, E)) : castInPlace(S, E, To);
  std::optional<Numeric> From = getNumeric(E), Want = getNumeric(To);
  if (!From || !Want) {
    // A constant stays exact for the members that it will fill.
    ExprResult Cast = Stock(From && evaluate(S, E) ? E : giveDefaultType(S, E));
    return Cast.isUsable() && misreadsBools(E->getType(), To)
               ? castElementwise(S, E, To)
               : Cast;
  }
  if (!converts(From->Form, Want->Form) && From->Form.isMatrix() &&
      From->Form.count() >= Want->Form.count())
    return castElementwise(S, E, To);
  ExprResult Converted = convertOrReport(S, E, To);
  return Converted.isInvalid() ||
                 (Want->Form.isMatrix() && Converted.get()->isPRValue())
             ? Converted
             : Stock(Converted.get());
}

/// `Matrix._11_22 = Value`, for two operands that can be read again.
static ExprResult writeCells(Sema &S, Expr *Matrix, ArrayRef<unsigned> Cells,
                             Expr *Value, Numeric Lanes) {
  SourceLocation Loc = Value->getExprLoc();
  ExprResult All;
  for (auto [I, Cell] : llvm::enumerate(Cells)) {
    ExprResult One = S.CreateBuiltinBinOp(
        Loc, BO_Assign, accessCell(S, Matrix, Cell, Loc),
        S.CreateBuiltinArraySubscriptExpr(convert(S, Value, Lanes), Loc,
                                          makeInteger(S.Context, I, Loc), Loc)
            .get());
    if (One.isInvalid())
      return One;
    All = I ? S.CreateBuiltinBinOp(Loc, BO_Comma, All.get(), One.get()) : One;
  }
  return All;
}

ExprResult buildOutArgument(Sema &S, ParmVarDecl &Parameter, Expr *Argument,
                            Builder<> Stock) {
  ASTContext &Ctx = S.Context;
  QualType T = Parameter.getType().getNonReferenceType().getUnqualifiedType();
  const auto *Direction = Parameter.getAttr<HLSLParamModifierAttr>();
  std::optional<Numeric> Outer = getNumeric(Argument), Inner = getNumeric(T);
  if (!Outer || !Inner || !Direction || !Direction->isAnyOut())
    return Stock();
  std::optional<CellSwizzle> Swizzle = matchCellSwizzle(Argument);
  Expr *Source = Swizzle ? Swizzle->Matrix : Argument;
  if (!Source->isLValue())
    return Stock();

  SourceLocation Loc = Argument->getExprLoc();
  auto *Place = new (Ctx) OpaqueValueExpr(Loc, Source->getType(), VK_LValue,
                                          Source->getObjectKind(), Source);
  bool IsRead = Direction->isInOut();
  ExprResult First = new (Ctx) ImplicitValueInitExpr(T);
  if (IsRead)
    First = S.PerformCopyInitialization(
        InitializedEntity::InitializeTemporary(T), Loc,
        Swizzle ? readCells(S, Place, Swizzle->Cells) : Place);
  if (First.isInvalid())
    return First;
  auto *Copy =
      new (Ctx) OpaqueValueExpr(Loc, T, VK_LValue, OK_Ordinary, First.get());
  ExprResult WriteBack =
      !Swizzle ? S.BuildBinOp(nullptr, Loc, BO_Assign, Place, Copy)
      : convertOrReport(S, Copy, Argument->getType()).isInvalid()
          ? ExprError()
          : writeCells(S, Place, Swizzle->Cells, Copy, *Outer);
  if (WriteBack.isInvalid())
    return WriteBack;
  return HLSLOutArgExpr::Create(Ctx, T, Place, Copy, WriteBack.get(), IsRead);
}

} // namespace f16::hlsl
