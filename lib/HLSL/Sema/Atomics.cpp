//===- Atomics.cpp - The destination of an atomic operation ---------------===//

#include "Expressions.h"
#include "Types.h"
#include "clang-f16/Basic/Diagnostics.h"

using namespace clang;

namespace f16::hlsl {
namespace {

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
                     makeInteger(S.Context, Lane, Place->getExprLoc()));
}

} // namespace

void passInPlace(Sema &S, CallExpr &Call) {
  auto *Copy = dyn_cast<HLSLOutArgExpr>(Call.getArg(0));
  if (!Copy)
    return;
  if (Copy->getType()->isArithmeticType())
    return Call.setArg(0, makeAddressable(S, Copy->getArgLValue()));
  EngineReporter(S.Diags).report(Diag::ShaderRefused, Call.getExprLoc(),
                                 "an atomic operation needs a scalar");
}

} // namespace f16::hlsl
