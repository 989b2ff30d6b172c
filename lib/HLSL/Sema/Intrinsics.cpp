//===- Intrinsics.cpp - What hlsl.h cannot say about its functions --------===//

#include "Sema.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace f16::hlsl {
namespace {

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

void checkPackedValue(Sema &S, CallExpr &Call) {
  const Expr *Argument = asWritten(Call.getArg(0));
  QualType T = Argument->getType().getUnqualifiedType(), Lane = getLaneType(T);
  if (!isLiteral(*Argument, S) &&
      !isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr>(
          Argument->IgnoreParens()) &&
      (Lane->isIntegralOrEnumerationType() || Lane->isDoubleType()))
    EngineReporter(S.Diags).report(Diag::HLSLConversion, Argument->getExprLoc(),
                                   Call.getDirectCallee()->getIdentifier(), T,
                                   Argument->getSourceRange());
}

/// The lvalue \p Place, taken to hold a \p T.
Expr *reinterpret(const ASTContext &Ctx, Expr *Place, QualType T) {
  SourceLocation Loc = Place->getExprLoc();
  return CStyleCastExpr::Create(
      Ctx, T, VK_LValue, CK_LValueBitCast, Place, nullptr, FPOptionsOverride(),
      Ctx.getTrivialTypeSourceInfo(Ctx.getLValueReferenceType(T), Loc), Loc,
      Loc);
}

/// Lane \p Index of the lvalue \p Vector, as an lvalue that has an address.
Expr *addressLane(Sema &S, Expr *Vector, Expr *Index) {
  ASTContext &Ctx = S.Context;
  QualType Lane = getLaneType(Vector->getType());
  Expr *First = reinterpret(Ctx, Vector, Lane);
  Expr *Pointer = UnaryOperator::Create(
      Ctx, First, UO_AddrOf, Ctx.getPointerType(Lane), VK_PRValue, OK_Ordinary,
      Vector->getExprLoc(), /*CanOverflow=*/false, FPOptionsOverride());
  return new (Ctx) ArraySubscriptExpr(Pointer, Index, Lane, VK_LValue,
                                      OK_Ordinary, Vector->getEndLoc());
}

Expr *makeNumber(const ASTContext &Ctx, uint64_t Value, SourceLocation Loc) {
  return IntegerLiteral::Create(Ctx, llvm::APInt(32, Value), Ctx.UnsignedIntTy,
                                Loc);
}

Expr *makeAddressable(Sema &S, Expr *Place) {
  Place = Place->IgnoreParens();
  if (auto *Subscript = dyn_cast<ArraySubscriptExpr>(Place);
      Subscript && Subscript->getBase()->getType()->isVectorType())
    return addressLane(S, Subscript->getBase(), Subscript->getIdx());
  auto *Swizzle = dyn_cast<ExtVectorElementExpr>(Place);
  if (!Swizzle)
    return Place;
  unsigned Lane = 0;
  for (; Swizzle; Swizzle = dyn_cast<ExtVectorElementExpr>(Place)) {
    SmallVector<uint32_t, 4> Lanes;
    Swizzle->getEncodedElementAccess(Lanes);
    Lane = Lanes[Lane];
    Place = Swizzle->getBase()->IgnoreParenImpCasts();
  }
  return addressLane(S, Place,
                     makeNumber(S.Context, Lane, Place->getExprLoc()));
}

/// An atomic operation needs its destination, not a copy to write back.
void passInPlace(Sema &S, CallExpr &Call) {
  auto *Copy = dyn_cast<HLSLOutArgExpr>(Call.getArg(0));
  if (!Copy)
    return;
  if (Copy->getType()->isArithmeticType())
    return Call.setArg(0, makeAddressable(S, Copy->getArgLValue()));
  EngineReporter(S.Diags).report(Diag::ShaderRefused, Call.getExprLoc(),
                                 "an atomic operation needs a scalar");
}

/// Like DXC, makes pow(x, 2) a product, which holds for x < 0 too.
void noteSquare(Sema &S, CallExpr &Call) {
  const Expr *Exponent = Call.getArg(1);
  Expr::EvalResult Result;
  if (!Exponent->EvaluateAsRValue(Result, S.Context) || Result.HasSideEffects)
    return;
  auto IsTwo = [](const APValue &V) {
    return (V.isInt() && V.getInt() == 2) ||
           (V.isFloat() && V.getFloat().isExactlyValue(2));
  };
  const APValue &Value = Result.Val;
  if (Value.isVector() ? llvm::all_of(ArrayRef(&Value.getVectorElt(0),
                                               Value.getVectorLength()),
                                      IsTwo)
                       : IsTwo(Value))
    Call.setArg(2, CXXBoolLiteralExpr::Create(S.Context, true, S.Context.BoolTy,
                                              Exponent->getExprLoc()));
}

} // namespace

void mendIntrinsicCall(Sema &S, CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->getIdentifier() || isa<CXXMethodDecl>(Callee))
    return;
  StringRef Name = Callee->getName();
  if (Name == "__builtin_hlsl_elementwise_f32tof16")
    return checkPackingBuiltin(S, Call);
  if (!isFromHeader(*Callee))
    return;
  if (Name == "f32tof16")
    checkPackedValue(S, Call);
  else if (Name.starts_with("Interlocked"))
    passInPlace(S, Call);
  else if (Name == "pow")
    noteSquare(S, Call);
}

} // namespace f16::hlsl
