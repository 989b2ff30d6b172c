//===- Operators.cpp - Operators on scalars, vectors and matrices ---------===//
//
// The operands are brought to one type, and the node is made here: Sema would
// compare vectors to -1, add bools in one bit, and work out `v *= x` in the
// type of the vector.
//
//===----------------------------------------------------------------------===//

#include "Expressions.h"
#include "Header.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Lookup.h"

using namespace clang;

namespace f16::hlsl {
namespace {

/// Before HLSL 2021, &&, || and ?: evaluate every operand, lane by lane.
bool isEager(const Sema &S) {
  return S.getLangOpts().getHLSLVersion() < LangOptions::HLSL_2021 &&
         !isInHeader(S);
}

ExprResult reportOperands(Sema &S, SourceLocation Loc, Expr *L, Expr *R) {
  S.Diag(Loc, diag::err_typecheck_invalid_operands)
      << L->getType() << R->getType() << L->getSourceRange()
      << R->getSourceRange();
  return ExprError();
}

Expr *makeBinary(Sema &S, SourceLocation Loc, BinaryOperatorKind Op, Expr *L,
                 Expr *R, QualType T) {
  return BinaryOperator::Create(S.Context, L, R, Op, T, VK_PRValue, OK_Ordinary,
                                Loc, S.CurFPFeatureOverrides());
}

/// \p Lanes, the result of an operator, as the matrix that it may stand for.
Expr *reshape(Sema &S, Expr *Lanes, Shape Form) {
  return convert(S, Lanes, {getNumeric(Lanes)->Lane, Form});
}

/// \p Result as the enum that its operands of types \p A and \p B are, if they
/// are one.
Expr *keepEnum(Sema &S, Expr *Result, QualType A, QualType B) {
  return A == B && A->isEnumeralType() && !Result->getType()->isBooleanType()
             ? castLanes(S, Result, A)
             : Result;
}

/// The type that \p Op works in. Null if it cannot take such operands.
QualType getWorkingLane(const Sema &S, BinaryOperatorKind Op, Expr *L,
                        Expr *R) {
  const ASTContext &Ctx = S.Context;
  QualType A = getNumeric(L)->Lane, B = getNumeric(R)->Lane;
  bool Shifts = BinaryOperator::isShiftOp(Op);
  if ((Shifts || BinaryOperator::isBitwiseOp(Op)) &&
      (A->isFloatingType() || B->isFloatingType()))
    return {};
  if (Shifts && isLiteral(A) && !isLiteral(B))
    return B == Ctx.UnsignedIntTy ? B : Ctx.IntTy;
  QualType Lane = promote(Ctx, Shifts ? A : getCommonLane(Ctx, A, B));
  // A comparison is the last to know of its literals.
  if (BinaryOperator::isComparisonOp(Op) && isLiteral(Lane) &&
      !(evaluate(S, L) && evaluate(S, R)))
    return getCommonLane(Ctx, getDefaultLane(S, L), getDefaultLane(S, R));
  return Lane;
}

/// A shift uses only the low bits of its count. Clang's code does that, but its
/// constant evaluator does not.
Expr *maskCount(Sema &S, Expr *Count, QualType Lane) {
  ASTContext &Ctx = S.Context;
  unsigned Mask = Ctx.getTypeSize(Lane) - 1;
  std::optional<APValue> Value = evaluate(S, Count);
  if (!Value || (Value->isInt() && Value->getInt().ule(Mask)))
    return Count;
  SourceLocation Loc = Count->getExprLoc();
  return S.CreateBuiltinBinOp(Loc, BO_And, Count, makeInteger(Ctx, Mask, Loc))
      .get();
}

ExprResult buildLogical(Sema &S, SourceLocation Loc, BinaryOperatorKind Op,
                        Expr *L, Expr *R, Shape Form) {
  if (isEager(S)) {
    Op = Op == BO_LAnd ? BO_And : BO_Or;
  } else if (getNumeric(L)->Form.count() * getNumeric(R)->Form.count() == 1) {
    Form = {};
  } else {
    EngineReporter(S.Diags).report(Diag::ShaderShortCircuit, Loc,
                                   BinaryOperator::getOpcodeStr(Op),
                                   StringRef(Op == BO_LAnd ? "and" : "or"));
    return ExprError();
  }
  Numeric Truth{S.Context.BoolTy, Form};
  L = convertToLanes(S, L, Truth);
  R = convertToLanes(S, R, Truth);
  return reshape(S, makeBinary(S, Loc, Op, L, R, L->getType()), Form);
}

ExprResult buildArithmetic(Sema &S, SourceLocation Loc, BinaryOperatorKind Op,
                           Expr *L, Expr *R) {
  std::optional<Shape> Form =
      getCommonShape(getNumeric(L)->Form, getNumeric(R)->Form);
  if (Form && BinaryOperator::isLogicalOp(Op))
    return buildLogical(S, Loc, Op, L, R, *Form);
  QualType Lane = getWorkingLane(S, Op, L, R);
  if (!Form || Lane.isNull())
    return reportOperands(S, Loc, L, R);
  if (BinaryOperator::isShiftOp(Op))
    R = maskCount(S, R, Lane);
  L = convertToLanes(S, L, {Lane, *Form});
  R = convertToLanes(S, R, {Lane, *Form});
  if (BinaryOperator::isComparisonOp(Op))
    Lane = S.Context.BoolTy;
  return reshape(
      S, makeBinary(S, Loc, Op, L, R, makeType(S, {Lane, Form->flat()})),
      *Form);
}

/// Calls a function of updates.h, which finds \p Place once and writes it back.
ExprResult callUpdate(Sema &S, SourceLocation Loc, StringRef Name, Expr *Place,
                      Expr *Value) {
  if (!Place->isLValue() && !matchCellSwizzle(Place)) {
    S.Diag(Loc, diag::err_typecheck_expression_not_modifiable_lvalue)
        << Place->getSourceRange();
    return ExprError();
  }
  Expr *Arguments[] = {Value, Place};
  return callInstance(
      S, cast<FunctionTemplateDecl>(findInHeader(S, Name)),
      {QualType(Place->getType()->getCanonicalTypeUnqualified()),
       QualType(Value->getType()->getCanonicalTypeUnqualified())},
      Arguments, Loc);
}

StringRef getUpdateName(BinaryOperatorKind Op) {
  switch (Op) {
#define BINARY_OPERATION(Name, Spelling)                                       \
  case BO_##Name:                                                              \
    return "__" #Name;
#include "clang/AST/OperationKinds.def"
  }
  llvm_unreachable("every operator has a name");
}

ExprResult buildAssignment(Sema &S, SourceLocation Loc, Expr *L, Expr *R,
                           Builder<Expr *, Expr *> Stock) {
  ExprResult Value = convertOrReport(S, R, L->getType());
  if (Value.isInvalid())
    return Value;
  return matchCellSwizzle(L)
             ? callUpdate(S, Loc, getUpdateName(BO_Assign), L, Value.get())
             : Stock(L, Value.get());
}

ExprResult buildCompoundAssignment(Sema &S, SourceLocation Loc,
                                   BinaryOperatorKind Op, Expr *L, Expr *R) {
  Numeric Place = *getNumeric(L);
  QualType Lane =
      getWorkingLane(S, BinaryOperator::getOpForCompoundAssignment(Op), L, R);
  if (Lane.isNull() || !converts(getNumeric(R)->Form, Place.Form))
    return reportOperands(S, Loc, L, R);
  R = convert(S, R, {Lane, Place.Form});
  // Clang's node converts only a scalar to the working type and back.
  if (Place.Form.isMatrix() || matchCellSwizzle(L) ||
      (!Place.Form.isScalar() && Lane != Place.Lane))
    return callUpdate(S, Loc, getUpdateName(Op), L, R);

  // Sema says what is wrong with a place when it is assigned to.
  ExprResult Plain = S.CreateBuiltinBinOp(
      Loc, BO_Assign, L,
      new (S.Context)
          OpaqueValueExpr(Loc, L->getType().getUnqualifiedType(), VK_PRValue));
  if (Plain.isInvalid())
    return Plain;
  return CompoundAssignOperator::Create(
      S.Context, L, R, Op, L->getType(), VK_LValue, L->getObjectKind(), Loc,
      S.CurFPFeatureOverrides(), R->getType(), R->getType());
}

/// ++ and -- on a vector or a matrix.
ExprResult buildStep(Sema &S, SourceLocation Loc, UnaryOperatorKind Op,
                     Expr *Place) {
  Expr *One =
      convert(S, makeInteger(S.Context, 1, Loc), {getNumeric(Place)->Lane, {}});
  bool Up = UnaryOperator::isIncrementOp(Op);
  if (UnaryOperator::isPostfix(Op))
    return callUpdate(S, Loc, Up ? "__PostInc" : "__PostDec", Place, One);
  return buildCompoundAssignment(S, Loc, Up ? BO_AddAssign : BO_SubAssign,
                                 Place, One);
}

/// The type of a choice between \p L and \p R under a \p Condition of that
/// shape.
std::optional<Numeric> getChoiceType(const Sema &S, Shape Condition, Expr *L,
                                     Expr *R) {
  Numeric A = *getNumeric(L), B = *getNumeric(R);
  std::optional<Shape> Form = getCommonShape(A.Form, B.Form);
  if (Form && Condition.count() > 1)
    Form = getCommonShape(*Form, Condition);
  if (!Form)
    return std::nullopt;
  if (Form->count() == 1)
    Form = Shape();
  QualType Lane = getCommonLane(S.Context, A.Lane, B.Lane);
  if (!Form->isScalar() && Lane->isEnumeralType())
    Lane = promote(S.Context, Lane);
  if (Form->isMatrix() && isLiteral(Lane))
    Lane = getCommonLane(S.Context, getDefaultLane(S, L), getDefaultLane(S, R));
  return Numeric{Lane, *Form};
}

/// Sema would take the builtin for variadic, and make doubles of its floats.
Expr *callSelect(Sema &S, SourceLocation Loc, ArrayRef<Expr *> Operands) {
  ASTContext &Ctx = S.Context;
  LookupResult Found(S, &Ctx.Idents.get("__builtin_hlsl_select"), Loc,
                     Sema::LookupOrdinaryName);
  S.LookupName(Found, S.TUScope, /*AllowBuiltinCreation=*/true);
  auto *Builtin = Found.getAsSingle<FunctionDecl>();
  F16_ASSERT(Builtin, "HLSL has the builtin");
  Expr *Callee = ImplicitCastExpr::Create(
      Ctx, Ctx.getPointerType(Builtin->getType()), CK_BuiltinFnToFnPtr,
      S.BuildDeclRefExpr(Builtin, Ctx.BuiltinFnTy, VK_PRValue, Loc), nullptr,
      VK_PRValue, {});
  return CallExpr::Create(Ctx, Callee, Operands, Operands[1]->getType(),
                          VK_PRValue, Operands[2]->getEndLoc(),
                          S.CurFPFeatureOverrides());
}

} // namespace

ExprResult buildUnary(Sema &S, SourceLocation Loc, UnaryOperatorKind Op,
                      Expr *Operand, Builder<Expr *> Stock) {
  std::optional<Numeric> N = getNumeric(Operand);
  bool Steps = UnaryOperator::isIncrementDecrementOp(Op);
  if (!Steps && !UnaryOperator::isArithmeticOp(Op))
    return Stock(Operand);
  if (!N) {
    if (!UnaryOperator::isPostfix(Op))
      convertForOperator(S, UnaryOperator::getOverloadedOperator(Op), Operand,
                         {});
    return Stock(Operand);
  }
  if (Steps && N->Form.isScalar())
    return Stock(Operand);
  if (Steps ? N->Lane->isBooleanType()
            : Op == UO_Not && N->Lane->isFloatingType()) {
    S.Diag(Loc, diag::err_typecheck_unary_expr)
        << Operand->getType() << Operand->getSourceRange();
    return ExprError();
  }
  if (Steps)
    return isInTemplate(S) ? Stock(postpone(S, Operand))
                           : buildStep(S, Loc, Op, Operand);

  ASTContext &Ctx = S.Context;
  Operand = convertToLanes(
      S, Operand,
      {Op == UO_LNot ? Ctx.BoolTy : promote(Ctx, N->Lane), N->Form});
  Expr *Result = UnaryOperator::Create(
      Ctx, Operand, Op, Operand->getType(), VK_PRValue, OK_Ordinary, Loc,
      /*CanOverflow=*/false, S.CurFPFeatureOverrides());
  return keepEnum(S, reshape(S, Result, N->Form), N->Lane, N->Lane);
}

ExprResult buildBinary(Sema &S, SourceLocation Loc, BinaryOperatorKind Op,
                       Expr *L, Expr *R, Builder<Expr *, Expr *> Stock) {
  if (L->isTypeDependent() || R->isTypeDependent() || Op == BO_Comma ||
      BinaryOperator::isPtrMemOp(Op))
    return Stock(L, R);
  // C++ would assign to the temporary.
  if (Op == BO_Assign && L->getType()->isRecordType() &&
      isa<ExplicitCastExpr>(L->IgnoreParens()) && !L->isLValue()) {
    S.Diag(Loc, diag::err_typecheck_expression_not_modifiable_lvalue)
        << L->getSourceRange();
    return ExprError();
  }
  if (Op == BO_Assign && isHeapElement(R)) {
    ExprResult Resource = readHeap(S, R, L->getType());
    return Resource.isInvalid() ? Resource : Stock(L, Resource.get());
  }
  if (Op == BO_Assign && isTwinStruct(S, L->getType(), R) &&
      llvm::all_of(L->getType()->getAsCXXRecordDecl()->lookup(
                       S.Context.DeclarationNames.getCXXOperatorName(OO_Equal)),
                   [](const NamedDecl *D) { return D->isImplicit(); }))
    return Stock(L, castElementwise(S, R, L->getType().getUnqualifiedType()));
  if (!getNumeric(L) || !getNumeric(R)) {
    convertForOperator(S, BinaryOperator::getOverloadedOperator(Op), L, R);
    return Stock(giveDefaultType(S, L), R);
  }
  if (Op == BO_Assign)
    return buildAssignment(S, Loc, L, R, Stock);
  if (BinaryOperator::isCompoundAssignmentOp(Op))
    return buildCompoundAssignment(S, Loc, Op, L, R);
  QualType A = getNumeric(L)->Lane, B = getNumeric(R)->Lane;
  ExprResult Result = buildArithmetic(S, Loc, Op, L, R);
  return Result.isUsable() ? keepEnum(S, Result.get(), A, B) : Result;
}

bool refuseOperands(Sema &S, SourceLocation Loc, BinaryOperatorKind Op, Expr *L,
                    Expr *R) {
  if (Op == BO_Comma || L->isTypeDependent() || R->isTypeDependent() ||
      !(L->getType()->isVectorType()
            ? !getNumeric(R)
            : R->getType()->isVectorType() && !getNumeric(L)))
    return false;
  return reportOperands(S, Loc, L, R).isInvalid();
}

ExprResult buildSelect(Sema &S, SourceLocation Loc, Expr *Condition, Expr *L,
                       Expr *R) {
  std::optional<Numeric> Result =
      getChoiceType(S, getNumeric(Condition)->Form, L, R);
  if (!Result) {
    bool ArmsAgree = getChoiceType(S, {}, L, R).has_value();
    return reportOperands(S, Loc, ArmsAgree ? Condition : L, R);
  }
  Shape Mask = getNumeric(Condition)->Form.count() > 1 ? Result->Form : Shape();
  Expr *Operands[] = {convertToLanes(S, Condition, {S.Context.BoolTy, Mask}),
                      convertToLanes(S, L, *Result),
                      convertToLanes(S, R, *Result)};
  Expr *Lanes = callSelect(S, Loc, Operands);
  return reshape(S, Lanes, Result->Form);
}

ExprResult buildConditional(Sema &S, SourceLocation Question,
                            SourceLocation Colon, Expr *Condition, Expr *L,
                            Expr *R, Builder<Expr *, Expr *, Expr *> Stock) {
  if (!L || Condition->isTypeDependent() || L->isTypeDependent() ||
      R->isTypeDependent())
    return Stock(Condition, L, R);
  std::optional<Numeric> Mask = getNumeric(Condition);
  if (!Mask || !getNumeric(L) || !getNumeric(R))
    return Stock(prepareCondition(S, Condition), giveDefaultType(S, L),
                 giveDefaultType(S, R));
  if (isInTemplate(S))
    return Stock(postpone(S, Condition), L, R);

  // The builtin is no constant expression, so it stays out of those.
  ASTContext &Ctx = S.Context;
  std::optional<Numeric> Result = getChoiceType(S, {}, L, R);
  if (!Result || Mask->Form.count() > 1 ||
      (isEager(S) && (!evaluate(S, Condition) || L->HasSideEffects(Ctx) ||
                      R->HasSideEffects(Ctx))))
    return buildSelect(S, Question, Condition, L, R);
  L = convertToLanes(S, L, *Result);
  R = convertToLanes(S, R, *Result);
  return reshape(S,
                 new (Ctx) ConditionalOperator(
                     convert(S, Condition, {Ctx.BoolTy, {}}), Question, L,
                     Colon, R, L->getType(), VK_PRValue, OK_Ordinary),
                 Result->Form);
}

} // namespace f16::hlsl
