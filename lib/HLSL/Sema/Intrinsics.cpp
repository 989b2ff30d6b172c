//===- Intrinsics.cpp - Intrinsics that take any shape --------------------===//
//
// hlsl.h writes each of these for one scalar or vector type, and signatures.h
// there says how it names the types that it takes. A call brings its arguments
// to such a type, and gives the result their shape.
//
//===----------------------------------------------------------------------===//

#include "Expressions.h"
#include "Header.h"
#include "Types.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace f16::hlsl {
namespace {

/// The template parameters E, T and R.
enum Slot : unsigned { Domain, Form, Result };

QualType getDefault(const FunctionTemplateDecl &Intrinsic, Slot Index) {
  const TemplateParameterList &List = *Intrinsic.getTemplateParameters();
  const auto *Parameter =
      Index < List.size() ? dyn_cast<TemplateTypeParmDecl>(List.getParam(Index))
                          : nullptr;
  return Parameter && Parameter->hasDefaultArgument()
             ? Parameter->getDefaultArgument().getArgument().getAsType()
             : QualType();
}

/// Empty if \p T is a type that stands for itself.
StringRef getTag(QualType T) {
  const RecordDecl *Tag = T.isNull() ? nullptr : T->getAsRecordDecl();
  return Tag ? Tag->getName() : "";
}

bool isWrittenAs(QualType T, Slot Index) {
  const auto *Parameter =
      T.getNonReferenceType()->getAs<TemplateTypeParmType>();
  return Parameter && Parameter->getIndex() == Index;
}

/// The lane of the domain \p Named that stands in for \p Lane.
QualType enterDomain(const ASTContext &Ctx, QualType Named, QualType Lane) {
  StringRef Tag = getTag(Named);
  if (Tag.empty())
    return Named.getCanonicalType();
  if (Tag == "__same" && Lane->isBooleanType())
    return Lane;
  Lane = promote(Ctx, Lane);
  bool Floating = Lane->isFloatingType();
  if (Tag == "__same" || Tag == "__number")
    return Lane;
  if (Tag == "__floating")
    return Floating ? Lane : Ctx.FloatTy;
  if (Tag == "__single")
    return Floating && Lane != Ctx.DoubleTy ? Lane : Ctx.FloatTy;
  if (Tag == "__integer")
    return Floating                    ? Ctx.UnsignedIntTy
           : hasMinimumPrecision(Lane) ? Ctx.IntTy
                                       : Lane;
  if (Tag == "__word")
    return Floating
               ? Ctx.FloatTy
               : Ctx.getIntTypeForBitwidth(32, Lane->isSignedIntegerType());
  F16_ASSERT(Tag == "__halfword", "signatures.h has no other domain");
  return Floating ? Ctx.HalfTy : Ctx.UnsignedShortTy;
}

/// What the arguments of the generic parameters have in common.
struct Operands {
  QualType Lane;
  /// The same, had the literals been given their default types.
  QualType TypedLane;
  Shape Form;
};

/// Only a scalar spreads. Unlike an operator, an intrinsic cuts the others down
/// to a vector of one lane.
std::optional<Shape> combine(Shape A, Shape B) {
  if (A.isScalar() || B.isScalar())
    return A.isScalar() ? B : A;
  if (A.isMatrix() != B.isMatrix())
    return getCommonShape(A, B);
  return Shape{std::min(A.Rows, B.Rows), std::min(A.Columns, B.Columns)};
}

std::optional<Operands> unify(Sema &S, const FunctionDecl &Pattern,
                              MultiExprArg Arguments) {
  Operands All;
  auto Add = [&](QualType &Sum, QualType Lane) {
    Sum = Sum.isNull() ? Lane : getCommonLane(S.Context, Sum, Lane);
  };
  for (auto [E, Parameter] : llvm::zip(Arguments, Pattern.parameters())) {
    std::optional<Numeric> N = getNumeric(E);
    if (!N)
      return std::nullopt;
    QualType T = Parameter->getType();
    if (!T->isDependentType() || isWrittenAs(T, Result))
      continue;
    Add(All.Lane, N->Lane);
    Add(All.TypedLane, isLiteral(N->Lane) ? getDefaultLane(S, E) : N->Lane);
    if (!isWrittenAs(T, Form))
      continue;
    std::optional<Shape> Both = combine(All.Form, N->Form);
    if (!Both)
      return std::nullopt;
    All.Form = *Both;
  }
  if (!isLiteral(All.Lane))
    All.TypedLane = All.Lane;
  return All;
}

void checkPackedValue(Sema &S, const NamedDecl &Callee, const Expr *Argument) {
  QualType Lane = getNumeric(Argument)->Lane;
  if (!isLiteral(Lane) &&
      !isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr>(
          Argument->IgnoreParens()) &&
      (Lane->isIntegralOrEnumerationType() || Lane->isDoubleType()))
    EngineReporter(S.Diags).report(
        Diag::HLSLConversion, Argument->getExprLoc(), Callee.getIdentifier(),
        Argument->getType().getUnqualifiedType(), Argument->getSourceRange());
}

bool isTwo(const APValue &V) {
  if (V.isVector())
    return llvm::all_of(ArrayRef(&V.getVectorElt(0), V.getVectorLength()),
                        isTwo);
  return (V.isInt() && V.getInt() == 2) ||
         (V.isFloat() && V.getFloat().isExactlyValue(2));
}

/// mul has a formula for each pair of shapes, over one type of lane.
ExprResult callProduct(Sema &S, MultiExprArg Arguments, QualType Lane,
                       SourceRange Range) {
  Shape L = getNumeric(Arguments[0])->Form, R = getNumeric(Arguments[1])->Form;
  if (L.isScalar() || R.isScalar())
    return S.CreateBuiltinBinOp(Range.getBegin(), BO_Mul, Arguments[0],
                                Arguments[1]);
  // As in DXC, the longer of two inner dimensions is cut short.
  unsigned &Other = R.isMatrix() ? R.Rows : R.Columns;
  L.Columns = Other = std::min(L.Columns, Other);
  SmallVector<TemplateArgument> Sizes = {Lane};
  for (unsigned Size : {L.Rows, L.Columns, R.isMatrix() ? R.Columns : 0})
    if (Size)
      Sizes.push_back(makeArgument(S.Context, Size));
  StringRef Name = L.isMatrix() ? (R.isMatrix() ? "__mul_mm" : "__mul_mv")
                                : (R.isMatrix() ? "__mul_vm" : "__mul_vv");
  return callInstance(S, cast<FunctionTemplateDecl>(findInHeader(S, Name)),
                      Sizes, Arguments, Range);
}

} // namespace

bool isGeneric(const NamedDecl &D) {
  const auto *Template = dyn_cast<FunctionTemplateDecl>(&D);
  return Template && isFromHeader(D) &&
         llvm::is_contained({"__lanes", "__vector"},
                            getTag(getDefault(*Template, Form)));
}

ExprResult callGeneric(Sema &S, FunctionTemplateDecl &Intrinsic,
                       MultiExprArg Given, SourceRange Range) {
  ASTContext &Ctx = S.Context;
  const FunctionDecl &Pattern = *Intrinsic.getTemplatedDecl();
  std::optional<Operands> All = Given.size() == Pattern.getNumParams()
                                    ? unify(S, Pattern, Given)
                                    : std::nullopt;
  bool OnVectors = getTag(getDefault(Intrinsic, Form)) == "__vector";
  if (!All || (OnVectors && All->Form.isMatrix()))
    return ExprEmpty();
  QualType Lane =
      enterDomain(Ctx, getDefault(Intrinsic, Domain), All->TypedLane);

  FunctionTemplateDecl *Callee = &Intrinsic;
  StringRef Name = Intrinsic.getName();
  if (Name == "select")
    return buildSelect(S, Range.getBegin(), Given[0], Given[1], Given[2]);
  if (Name == "mul")
    return callProduct(S, Given, Lane, Range);
  if (Name == "f32tof16")
    checkPackedValue(S, Intrinsic, Given[0]);
  // Like DXC, makes pow(x, 2) a product, which holds for x < 0 too.
  if (Name == "pow")
    if (std::optional<APValue> Power = evaluate(S, Given[1]);
        Power && isTwo(*Power))
      Callee = &cast<FunctionTemplateDecl>(findInHeader(S, "__square"));

  SmallVector<Expr *> Arguments(Given);
  if (All->Form.isMatrix())
    for (auto [E, Parameter] : llvm::zip(Arguments, Pattern.parameters()))
      if (isWrittenAs(Parameter->getType(), Form) &&
          !Parameter->hasAttr<HLSLParamModifierAttr>() &&
          converts(getNumeric(E)->Form, All->Form))
        E = convertToLanes(S, E, {Lane, All->Form});

  Shape Flat = OnVectors ? Shape{0, All->Form.count()} : All->Form.flat();
  QualType ResultLane = enterDomain(Ctx, getDefault(Intrinsic, Result), Lane);
  SmallVector<TemplateArgument, 4> Types = {Lane, makeType(S, {Lane, Flat}),
                                            makeType(S, {ResultLane, Flat})};
  if (OnVectors)
    Types.push_back(makeArgument(Ctx, Flat.Columns));
  ExprResult Call = callInstance(S, *Callee, Types, Arguments, Range);
  std::optional<Numeric> Value =
      Call.isUsable() ? getNumeric(Call.get()) : std::nullopt;
  if (!Value)
    return Call;

  QualType Returned = Pattern.getReturnType();
  if (isWrittenAs(Returned, Form) || isWrittenAs(Returned, Result))
    Value->Form = All->Form;
  // A function of literals is a literal, so `h * sqrt(2.0)` stays a half.
  if (isLiteral(All->Lane) && Returned->isDependentType() &&
      !getTag(getDefault(Intrinsic, Domain)).empty() &&
      !getTag(getDefault(Intrinsic, Result)).empty())
    Value->Lane = getLiteralType(Ctx, Value->Lane->isFloatingType());
  return convert(S, Call.get(), *Value);
}

void checkPackingBuiltin(Sema &S, CallExpr &Call) {
  constexpr unsigned Function = 0, NotAnObject = 0;
  if (Call.getNumArgs() != 1) {
    bool TooMany = Call.getNumArgs();
    S.Diag(TooMany ? Call.getArg(1)->getBeginLoc() : Call.getEndLoc(),
           TooMany ? diag::err_typecheck_call_too_many_args
                   : diag::err_typecheck_call_too_few_args)
        << Function << 1 << Call.getNumArgs() << NotAnObject
        << Call.getSourceRange();
    return;
  }
  const Expr *Argument = Call.getArg(0)->IgnoreUnlessSpelledInSource();
  QualType T = Argument->getType().getUnqualifiedType();
  constexpr unsigned ScalarOrVector = 5, NoIntegers = 0, FloatingPoint = 1;
  if (T->isRecordType() ||
      !S.Context.hasSameType(getLaneType(T), S.Context.FloatTy))
    S.Diag(Argument->getBeginLoc(), diag::err_builtin_invalid_arg_type)
        << 1 << ScalarOrVector << NoIntegers << FloatingPoint << T;
}

} // namespace f16::hlsl
