//===- Numeric.cpp - Scalars, vectors and matrices ------------------------===//

#include "Numeric.h"
#include "Header.h"
#include "Types.h"
#include "clang-f16/Basic/Assert.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace f16::hlsl {

/// No source can spell these.
static constexpr StringRef LiteralNames[] = {"literal int", "literal float"};

void declareLaneTypes(ASTContext &Ctx) {
  // The target refuses the keyword _BitInt.
  for (bool Unsigned : {false, true})
    Ctx.getTranslationUnitDecl()->addDecl(
        Ctx.buildImplicitTypedef(Ctx.getBitIntType(Unsigned, 16),
                                 Unsigned ? "__min16uint" : "__min16int"));
  for (bool Floating : {false, true})
    Ctx.getTranslationUnitDecl()->addDecl(Ctx.buildImplicitTypedef(
        Floating ? Ctx.DoubleTy : Ctx.LongTy, LiteralNames[Floating]));
}

QualType getLiteralType(const ASTContext &Ctx, bool Floating) {
  const auto *Alias = Ctx.getTranslationUnitDecl()
                          ->lookup(&Ctx.Idents.get(LiteralNames[Floating]))
                          .find_first<TypedefDecl>();
  F16_ASSERT(Alias, "the types of literals are declared before any is read");
  return Ctx.getTypedefType(ElaboratedTypeKeyword::None, std::nullopt, Alias);
}

bool isLiteral(QualType Lane) {
  const auto *Alias = dyn_cast<TypedefType>(Lane.getTypePtr());
  return Alias && llvm::is_contained(LiteralNames, Alias->getDecl()->getName());
}

std::optional<Numeric> getNumeric(QualType T) {
  if (T->isDependentType())
    return std::nullopt;
  Numeric N{T, {}};
  if (const auto *Vector = T->getAs<VectorType>())
    N = {Vector->getElementType(), {0, Vector->getNumElements()}};
  else if (std::optional<MatrixShape> Matrix = getMatrixShape(T))
    N = {Matrix->Element, {Matrix->Rows, Matrix->Columns}};
  if (!N.Lane->isRealType() ||
      (T->isRecordType() && T->getAsRecordDecl()->isInvalidDecl()))
    return std::nullopt;
  if (!isLiteral(N.Lane))
    N.Lane = N.Lane->getCanonicalTypeUnqualified();
  return N;
}

std::optional<Numeric> getNumeric(const Expr *E) {
  return E->isTypeDependent() ? std::nullopt : getNumeric(E->getType());
}

QualType makeType(Sema &S, Numeric N) {
  ASTContext &Ctx = S.Context;
  if (!N.Form.isMatrix())
    return N.Form.isScalar() ? N.Lane
                             : Ctx.getExtVectorType(N.Lane, N.Form.Columns);
  F16_ASSERT(!isLiteral(N.Lane), "no matrix is made of literals alone");
  return getHeaderClass(S, "__matrix",
                        {N.Lane, makeArgument(Ctx, N.Form.Rows),
                         makeArgument(Ctx, N.Form.Columns)});
}

bool hasMinimumPrecision(QualType Lane) {
  return Lane->isFloat16Type() || Lane->isBitIntType();
}

/// Whether \p Lane gives way to the width and sign of the other operand.
static bool yields(QualType Lane) {
  return isLiteral(Lane) || Lane->isBooleanType() || Lane->isEnumeralType();
}

QualType promote(const ASTContext &Ctx, QualType Lane) {
  if (Lane->isEnumeralType() && Ctx.getTypeSize(Lane) == 64)
    return Lane->getAsEnumDecl()->getIntegerType().getCanonicalType();
  return Lane->isBooleanType() || Lane->isEnumeralType() ? Ctx.IntTy : Lane;
}

QualType getCommonLane(const ASTContext &Ctx, QualType A, QualType B) {
  if (A == B)
    return A;
  if (B->isFloatingType() && (!A->isFloatingType() || isLiteral(A)))
    std::swap(A, B);
  if (isLiteral(A) && isLiteral(B))
    return A;

  if (A->isFloatingType()) {
    if (isLiteral(A))
      return Ctx.FloatTy;
    if (yields(B))
      return A;
    // A half of 32 bits stays one only beside what yields.
    if (!B->isFloatingType())
      return A == Ctx.LongDoubleTy ? Ctx.FloatTy : A;
    uint64_t Bits = std::max(Ctx.getTypeSize(A), Ctx.getTypeSize(B));
    return Bits == 16 ? Ctx.HalfTy : Bits == 32 ? Ctx.FloatTy : Ctx.DoubleTy;
  }

  if (yields(A) && yields(B))
    return A->isEnumeralType()   ? promote(Ctx, A)
           : B->isEnumeralType() ? promote(Ctx, B)
                                 : Ctx.IntTy;
  if (yields(A) || yields(B))
    return yields(A) ? B : A;
  if (hasMinimumPrecision(A) && hasMinimumPrecision(B))
    return A->isSignedIntegerType() ? B : A;
  return Ctx.getIntTypeForBitwidth(
      std::max(Ctx.getTypeSize(A), Ctx.getTypeSize(B)),
      A->isSignedIntegerType() && B->isSignedIntegerType());
}

bool converts(Shape From, Shape To) {
  if (From.count() == 1 || To.count() == 1)
    return true;
  if (From.isMatrix() && To.isMatrix())
    return To.Rows <= From.Rows && To.Columns <= From.Columns;
  auto IsLine = [](Shape Of) { return Of.Rows <= 1 || Of.Columns == 1; };
  return To.count() == From.count() ||
         (To.count() < From.count() && IsLine(From) && IsLine(To));
}

std::optional<Shape> getCommonShape(Shape L, Shape R) {
  auto [Larger, Smaller] =
      R.count() > L.count() ? std::pair(R, L) : std::pair(L, R);
  if (converts(Smaller, Larger))
    return Larger;
  if (converts(Larger, Smaller))
    return Smaller;
  return std::nullopt;
}

} // namespace f16::hlsl
