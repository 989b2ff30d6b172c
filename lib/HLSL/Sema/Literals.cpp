//===- Literals.cpp - Numbers that take their type from their use ---------===//

#include "Expressions.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/LiteralSupport.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace f16::hlsl {

static Expr *makeFloat(Sema &S, NumericLiteralParser &Parser, QualType T,
                       SourceLocation Loc) {
  llvm::APFloat Value(S.Context.getFloatTypeSemantics(T));
  bool IsExact =
      Parser.GetFloatValue(Value, llvm::RoundingMode::NearestTiesToEven) ==
      llvm::APFloat::opOK;
  return FloatingLiteral::Create(S.Context, Value, IsExact, T, Loc);
}

ExprResult buildLiteral(Sema &S, const Token &Tok, Builder<> Stock) {
  ASTContext &Ctx = S.Context;
  const LangOptions &Lang = S.getLangOpts();
  SourceLocation Loc = Tok.getLocation();
  SmallString<32> Buffer;
  // The parser of numbers reads one character past the end.
  Buffer.resize(Tok.getLength() + 1);
  NumericLiteralParser Parser(S.PP.getSpelling(Tok, Buffer), Loc, S.SourceMgr,
                              Lang, Ctx.getTargetInfo(), S.Diags);
  if (Parser.hadError)
    return ExprError();
  bool AreTyped = Lang.getHLSLVersion() > LangOptions::HLSL_2021 &&
                  !S.SourceMgr.isInSystemHeader(Loc);

  if (Parser.isFloatingLiteral()) {
    if (Parser.isHalf && !Lang.NativeHalfType)
      return makeFloat(S, Parser, AreTyped ? Ctx.LongDoubleTy : Ctx.FloatTy,
                       Loc);
    bool HasSuffix = Parser.isHalf || Parser.isFloat || Parser.isLong ||
                     Parser.isFloat16 || Parser.isFloat128 ||
                     Parser.isImaginary || Parser.hasUDSuffix();
    return HasSuffix || AreTyped
               ? Stock()
               : makeFloat(S, Parser, getLiteralType(Ctx, true), Loc);
  }

  llvm::APInt Value(64, 0);
  if (!Parser.isIntegerLiteral() || Parser.isImaginary ||
      Parser.hasUDSuffix() || Parser.GetIntegerValue(Value))
    return Stock();
  // Clang's long long is a third type of 64 bits.
  if (Parser.isLongLong)
    return IntegerLiteral::Create(
        Ctx, Value, Parser.isUnsigned ? Ctx.UnsignedLongTy : Ctx.LongTy, Loc);
  if (AreTyped)
    return Stock();
  if (!Parser.isUnsigned && !Parser.isLong)
    return IntegerLiteral::Create(Ctx, Value, getLiteralType(Ctx, false), Loc);

  // Until HLSL 202x, only `ll` gives more than 32 bits.
  QualType T = Parser.isUnsigned || Parser.getRadix() != 10 ? Ctx.UnsignedIntTy
                                                            : Ctx.IntTy;
  llvm::APInt Word = Value.trunc(32);
  if (!Value.isIntN(32))
    S.Diag(Loc, diag::warn_impcast_integer_precision_constant)
        << toString(Value, 10, false) << toString(Word, 10, T == Ctx.IntTy)
        << Ctx.UnsignedLongTy << T;
  return IntegerLiteral::Create(Ctx, Word, T, Loc);
}

std::optional<APValue> evaluate(const Sema &S, const Expr *E) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || !E->EvaluateAsRValue(Result, S.Context) ||
      Result.HasSideEffects)
    return std::nullopt;
  return std::move(Result.Val);
}

static bool hasLiteralLanes(const Stmt *Node) {
  const auto *E = dyn_cast_or_null<Expr>(Node);
  std::optional<Numeric> N = E ? getNumeric(E) : std::nullopt;
  return N && isLiteral(N->Lane);
}

/// The bits, with a sign, that the widest constant in \p E needs.
static unsigned countBits(const Sema &S, const Expr *E) {
  if (std::optional<APValue> Value = evaluate(S, E); Value && Value->isInt())
    return Value->getInt().getSignificantBits() +
           // So that nothing negative is taken for a uint.
           (Value->getInt() < INT32_MIN);
  unsigned Bits = 0;
  for (const Stmt *Child : E->children())
    if (hasLiteralLanes(Child))
      Bits = std::max(Bits, countBits(S, cast<Expr>(Child)));
  return Bits;
}

QualType getDefaultLane(const Sema &S, const Expr *E) {
  const ASTContext &Ctx = S.Context;
  if (E->getType()->hasFloatingRepresentation())
    return Ctx.FloatTy;
  unsigned Bits = countBits(S, E);
  return Bits <= 32 ? Ctx.IntTy : Bits == 33 ? Ctx.UnsignedIntTy : Ctx.LongTy;
}

Expr *giveDefaultType(Sema &S, Expr *E) {
  return hasLiteralLanes(E) ? giveType(S, E, getDefaultLane(S, E)) : E;
}

Expr *standInForLiteral(Sema &S, Expr *E) {
  if (!hasLiteralLanes(E))
    return E;
  Numeric N = *getNumeric(E);
  N.Lane = N.Lane->isFloatingType() ? S.Context.FloatTy : S.Context.IntTy;
  return new (S.Context)
      OpaqueValueExpr(E->getExprLoc(), makeType(S, N), VK_PRValue);
}

/// Null unless \p E is a scalar constant.
static Expr *fold(Sema &S, Expr *E, QualType Lane) {
  if (!E->getType()->isScalarType() || !evaluate(S, E))
    return nullptr;
  ASTContext &Ctx = S.Context;
  Expr *Cast = castLanes(S, E, Lane);
  // Warnings look for these two conversions. Of any other, Clang would say that
  // it narrows a long or a double, which the user never wrote.
  if (Lane->isFloatingType() ? Ctx.getTypeSize(Lane) == 16
                             : E->getType()->isFloatingType())
    return Cast;
  std::optional<APValue> Value = evaluate(S, Cast);
  SourceLocation Loc = E->getBeginLoc();
  if (!Value)
    return Cast;
  if (Value->isFloat())
    return FloatingLiteral::Create(Ctx, Value->getFloat(), false, Lane, Loc);
  if (Lane->isBooleanType())
    return CXXBoolLiteralExpr::Create(Ctx, Value->getInt().getBoolValue(), Lane,
                                      Loc);
  return IntegerLiteral::Create(Ctx, Value->getInt(), Lane, Loc);
}

/// \p InOperator says that \p Lane is one that arithmetic can be done in.
static Expr *retype(Sema &S, Expr *E, QualType Lane, bool InOperator) {
  if (Expr *Constant = fold(S, E, Lane))
    return Constant;
  // An intrinsic of literals, or integers that have joined floats.
  if (auto *Cast = dyn_cast<ImplicitCastExpr>(E);
      Cast && !hasLiteralLanes(Cast->getSubExpr()))
    return castLanes(S, Cast->getSubExpr(), Lane);

  // The arms of a choice can take any type, but arithmetic keeps to its kind.
  // It has 32 bits unless its use or its constants ask for more.
  QualType Work = Lane;
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!InOperator &&
      (isa<UnaryOperator>(E) || (Binary && !Binary->isCommaOp()))) {
    QualType Own = getNumeric(E)->Lane;
    bool Wide = S.Context.getTypeSize(Lane) == 64 &&
                Lane->isFloatingType() == Own->isFloatingType();
    Work = !Wide             ? getDefaultLane(S, E)
           : isLiteral(Lane) ? Lane
                             : Own.getCanonicalType();
    InOperator = true;
  }
  S.runWithSufficientStackSpace(E->getExprLoc(), [&] {
    for (Stmt *&Child : E->children())
      if (hasLiteralLanes(Child))
        Child = retype(S, cast<Expr>(Child), Work, InOperator);
  });
  E->setType(makeType(S, {Work, getNumeric(E)->Form}));
  return castLanes(S, E, Lane);
}

Expr *giveType(Sema &S, Expr *E, QualType Lane) {
  QualType Plain = Lane->isEnumeralType() ? promote(S.Context, Lane) : Lane;
  return castLanes(S, retype(S, E, Plain, /*InOperator=*/false), Lane);
}

} // namespace f16::hlsl
