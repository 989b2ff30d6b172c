//===- Access.cpp - Members, swizzles, subscripts and sizeof --------------===//

#include "Expressions.h"
#include "Header.h"
#include "Types.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace f16::hlsl {

/// The number of each cell in `_m01_m10` or `_12_21`, counted row by row. Empty
/// for any other name, and if a cell lies outside \p Matrix.
static SmallVector<unsigned, 4> parseCells(StringRef Name, Shape Matrix) {
  bool FromZero = Name.starts_with("_m");
  char First = FromZero ? '0' : '1';
  SmallVector<unsigned, 4> Cells;
  while (Name.consume_front(FromZero ? "_m" : "_")) {
    if (Name.size() < 2)
      return {};
    unsigned Row = Name[0] - First, Column = Name[1] - First;
    if (Row >= Matrix.Rows || Column >= Matrix.Columns)
      return {};
    Cells.push_back(Row * Matrix.Columns + Column);
    Name = Name.drop_front(2);
  }
  if (!Name.empty() || Cells.size() > 4)
    return {};
  return Cells;
}

static Expr *accessRows(Sema &S, Expr *Matrix, SourceLocation Loc) {
  FieldDecl *Rows = *Matrix->getType()->getAsRecordDecl()->field_begin();
  return S
      .BuildFieldReferenceExpr(
          S.TemporaryMaterializationConversion(Matrix).get(), /*IsArrow=*/false,
          Loc, CXXScopeSpec(), Rows, DeclAccessPair::make(Rows, AS_public),
          {Rows->getDeclName(), Loc})
      .get();
}

Expr *accessCell(Sema &S, Expr *Matrix, unsigned Cell, SourceLocation Loc) {
  unsigned Columns = getNumeric(Matrix)->Form.Columns;
  Expr *E = accessRows(S, Matrix, Loc);
  for (unsigned Index : {Cell / Columns, Cell % Columns})
    E = S.CreateBuiltinArraySubscriptExpr(
             E, Loc, makeInteger(S.Context, Index, Loc), Loc)
            .get();
  return E;
}

std::optional<CellSwizzle> matchCellSwizzle(Expr *E) {
  auto *Shuffle = dyn_cast<ShuffleVectorExpr>(E->IgnoreParens());
  if (!Shuffle || !isa<ImplicitValueInitExpr>(Shuffle->getExpr(1)))
    return std::nullopt;
  CellSwizzle Swizzle{Shuffle->getExpr(0), {}};
  while (auto *Cast = dyn_cast<CStyleCastExpr>(Swizzle.Matrix)) {
    if (!Cast->getType()->isVectorType())
      break;
    Swizzle.Matrix = Cast->getSubExpr();
  }
  if (!Swizzle.Matrix->isLValue())
    return std::nullopt;
  for (unsigned I = 0; I + 2 != Shuffle->getNumSubExprs(); ++I) {
    unsigned Cell = Shuffle->getShuffleMaskIdx(I).getZExtValue();
    // One that repeats a cell cannot be assigned to.
    if (llvm::is_contained(Swizzle.Cells, Cell))
      return std::nullopt;
    Swizzle.Cells.push_back(Cell);
  }
  return Swizzle;
}

/// The numeric \p E, in a matrix that has its definition.
static std::optional<Numeric> getComplete(Sema &S, const Expr *E) {
  if (!E->isTypeDependent() && E->getType()->isRecordType())
    S.isCompleteType(E->getExprLoc(), E->getType());
  return getNumeric(E);
}

ExprResult buildMember(Sema &S, Expr *Base, const IdentifierInfo *Name,
                       SourceLocation Loc, Builder<Expr *> Stock) {
  if (!Base || !Name)
    return Stock(Base);
  std::optional<Numeric> N = getComplete(S, Base);
  if (!N) {
    // hlsl.h has these as methods, since a texture holds only its handle.
    ExprResult Member = Stock(Base);
    const auto *Method = dyn_cast_or_null<MemberExpr>(Member.get());
    return Method && (Name->isStr("mips") || Name->isStr("sample")) &&
                   isFromHeader(*Method->getMemberDecl())
               ? S.BuildCallExpr(nullptr, Member.get(), Loc, {}, Loc)
               : Member;
  }
  if (N->Form.isScalar()) {
    // Sema would swizzle a scalar through its address, which a bit-field or a
    // lane does not have.
    bool IsEnum = N->Lane->isEnumeralType();
    if (!IsEnum && (Name->isStr("x") || Name->isStr("r")))
      return new (S.Context) ParenExpr(Base->getBeginLoc(), Loc, Base);
    return Stock(
        convert(S, Base, {IsEnum ? promote(S.Context, N->Lane) : N->Lane, {}}));
  }
  if (!N->Form.isMatrix())
    return Stock(Base);

  SmallVector<unsigned, 4> Cells = parseCells(Name->getName(), N->Form);
  if (Cells.empty())
    return Stock(Base);
  if (Cells.size() == 1)
    return accessCell(S, Base, Cells[0], Loc);
  return isInTemplate(S) ? Stock(postpone(S, Base)) : readCells(S, Base, Cells);
}

ExprResult buildSubscript(Sema &S, Expr *Base, Expr *Index,
                          Builder<Expr *, Expr *> Stock) {
  if (Base->isTypeDependent() || Index->isTypeDependent())
    return Stock(Base, Index);
  std::optional<Numeric> N = getComplete(S, Base);
  if (!N && Base->getType()->isRecordType()) {
    convertForOperator(S, OO_Subscript, Base, Index);
    return Stock(Base, Index);
  }
  Base = N && N->Form.isMatrix() ? accessRows(S, Base, Index->getBeginLoc())
                                 : giveDefaultType(S, Base);
  if (std::optional<Numeric> I = getNumeric(Index); I && I->Form.count() == 1) {
    // Explicitly, as DXC does not warn that a float is cut to an integer.
    if (I->Lane->isFloatingType())
      Index = S.BuildCStyleCastExpr(
                   Index->getBeginLoc(),
                   S.Context.getTrivialTypeSourceInfo(S.Context.UnsignedIntTy),
                   Index->getBeginLoc(), Index)
                  .get();
    else if (S.Context.getTypeSize(I->Lane) != 32 || !I->Form.isScalar() ||
             I->Lane->isBooleanType())
      Index = convert(S, Index, {S.Context.IntTy, {}});
  }
  return Stock(Base, Index);
}

ExprResult packSizeOf(Sema &S, ExprResult Built) {
  auto *Size = dyn_cast_or_null<UnaryExprOrTypeTraitExpr>(Built.get());
  // The header asks for the width of a lane.
  if (!Size || Size->getKind() != UETT_SizeOf || isInHeader(S))
    return Built;
  ASTContext &Ctx = S.Context;
  if (Size->isValueDependent()) {
    Size->setType(Ctx.UnsignedIntTy);
    return Size;
  }
  QualType T = Size->getTypeOfArgument().getNonReferenceType();
  if (std::optional<Numeric> N = getNumeric(T); N && isLiteral(N->Lane))
    T = makeType(S, {Ctx.IntTy, N->Form});
  return IntegerLiteral::Create(
      Ctx, llvm::APInt(32, uint32_t(getPackedLayout(T, Ctx).Size)),
      Ctx.UnsignedIntTy, Size->getBeginLoc());
}

} // namespace f16::hlsl
