//===- Layout.cpp - -Wf16-bits: one format read as the other --------------===//

#include "BitPatterns.h"
#include "Warnings.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace f16 {
namespace {

struct Reinterpretation {
  std::optional<HalfType> From, To;

  bool changesFormat() const {
    return From && To && From->Format != To->Format;
  }
};

/// The format of a value, or of the bits in it.
std::optional<HalfType> findFormat(const Expr *E, WarningContext &C) {
  if (std::optional<HalfType> Type = findBits(E, C.Locals, C.AST))
    return Type;
  // Vectors are cast to one of integers and back without a change.
  while (true) {
    E = E->IgnoreParens();
    if (std::optional<HalfType> Type = getHalfType(E->getType(), C.AST))
      return Type;
    const auto *Cast = dyn_cast<CastExpr>(E);
    if (!Cast || !E->getType()->isVectorType() ||
        Cast->getCastKind() != CK_BitCast) {
      std::optional<Conversion> Call = matchConverter(E);
      return Call && Call->Narrows ? std::optional(Call->Type) : std::nullopt;
    }
    E = Cast->getSubExpr();
  }
}

Reinterpretation matchCast(const CastExpr *Cast, WarningContext &C) {
  const Expr *Source = Cast->getSubExpr();
  const QualType Type = Cast->getType();
  if (Cast->getCastKind() == CK_LValueBitCast)
    return {getStoredType(Source->getType(), C.AST),
            getStoredType(Type, C.AST)};
  if (Cast->getCastKind() != CK_BitCast)
    return {};
  std::optional<HalfType> To = getStoredType(
      Type->isPointerType() ? Type->getPointeeType() : Type, C.AST);
  if (!To)
    return {};
  return {Type->isPointerType() ? findPointee(Source, C.Locals, C.AST)
                                : findFormat(Source, C),
          To};
}

/// The member of the union \p Var that \p S writes, or null.
const ValueDecl *getWritten(const Stmt *S, const ValueDecl *Var) {
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    if (!llvm::is_contained(Declarations->decls(), Var))
      return nullptr;
    const auto *List =
        dyn_cast_or_null<InitListExpr>(cast<VarDecl>(Var)->getInit());
    return List && List->getNumInits() != 0 ? List->getInitializedFieldInUnion()
                                            : nullptr;
  }
  const auto *E = dyn_cast<Expr>(S);
  std::optional<Operation> Op =
      E ? matchOperation(E->IgnoreImplicit()) : std::nullopt;
  const auto *Member = Op && Op->Kind == BO_Assign
                           ? dyn_cast<MemberExpr>(Op->Left->IgnoreParens())
                           : nullptr;
  return Member && getRootVariable(Member) == Var ? Member->getMemberDecl()
                                                  : nullptr;
}

/// A member of a union that is read in the statement after another is written.
Reinterpretation matchUnion(const Site &At, const MemberExpr *E,
                            const ASTContext &Ctx) {
  const auto *Name = dyn_cast<DeclRefExpr>(E->getBase()->IgnoreParenImpCasts());
  std::optional<HalfType> To =
      Name ? getStoredType(E->getType(), Ctx) : std::nullopt;
  const auto Parents = llvm::reverse(At.Parents);
  const auto Block = llvm::find_if(Parents, llvm::IsaPred<CompoundStmt>);
  if (!To || Block == Parents.begin() || Block == Parents.end())
    return {};
  const Stmt *Reader = *std::prev(Block);
  const auto Body = cast<CompoundStmt>(*Block)->body();
  const auto *Place = llvm::find(Body, Reader);
  if (Place == Body.begin() || !isa<Expr, DeclStmt, ReturnStmt>(Reader) ||
      getWritten(Reader, Name->getDecl()))
    return {};
  const ValueDecl *Written = getWritten(*std::prev(Place), Name->getDecl());
  return {Written ? getStoredType(Written->getType(), Ctx) : std::nullopt, To};
}

Reinterpretation match(const Site &At, const Expr *E, WarningContext &C) {
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return matchUnion(At, Member, C.AST);
  if (const Expr *Operand = getReinterpreted(E)) {
    // A bfloat is the upper half of a float.
    if (const auto *Shift =
            dyn_cast<BinaryOperator>(Operand->IgnoreParenCasts());
        Shift && Shift->getOpcode() == BO_Shl && isWideFloat(E, C.AST) &&
        evaluateNumber(Shift->getRHS(), C.AST) == 16.0)
      return {findFormat(Shift->getLHS(), C),
              HalfType{"bfloat16", &llvm::APFloat::BFloat(), false}};
    std::optional<HalfType> To = getStoredType(E->getType(), C.AST);
    return {To ? findFormat(Operand, C) : std::nullopt, To};
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return matchCast(Cast, C);
  if (std::optional<Conversion> Call = matchConverter(E);
      Call && !Call->Narrows)
    return {findFormat(Call->Operand, C), Call->Type};
  if (const auto *Assign = dyn_cast<BinaryOperator>(E);
      Assign && Assign->getOpcode() == BO_Assign &&
      isShort(E->getType(), C.AST) &&
      !isa<DeclRefExpr>(Assign->getLHS()->IgnoreParens()))
    return {findBits(Assign->getRHS(), C.Locals, C.AST),
            findBits(Assign->getLHS(), C.Locals, C.AST)};
  const CallExpr *Copy = matchCopy(E);
  if (!Copy)
    return {};
  std::optional<HalfType> From = findPointee(Copy->getArg(1), C.Locals, C.AST);
  if (!From)
    From = findBits(getAddressed(Copy->getArg(1)), C.Locals, C.AST);
  return {From, findPointee(Copy->getArg(0), C.Locals, C.AST)};
}

/// Whether \p E is `*(T *)p` or `((T *)p)[i]`, where the cast changes format.
bool isPunned(const Expr *E, WarningContext &C) {
  E = E->IgnoreUnlessSpelledInSource();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    E = Element->getBase();
  else if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    E = Unary->getSubExpr();
  const auto *Cast = dyn_cast<CastExpr>(E->IgnoreParenImpCasts());
  return Cast && matchCast(Cast, C).changesFormat();
}

/// Whether the other format only carries the bits: in a copy that reinterprets
/// both sides, or on the way to a further cast.
bool isOnlyMoved(const Site &At, WarningContext &C) {
  if (const auto *Next =
          At.Parents.empty() ? nullptr : dyn_cast<CastExpr>(At.Parents.back());
      Next && Next->getCastKind() == CK_BitCast)
    return true;
  for (const Stmt *Parent : llvm::reverse(At.Parents)) {
    const auto *E = dyn_cast<Expr>(Parent);
    if (!E)
      break;
    if (std::optional<Operation> Op = matchOperation(E))
      return Op->Kind == BO_Assign && isPunned(Op->Left, C) &&
             isPunned(Op->Right, C);
  }
  return false;
}

} // namespace

void checkLayout(const Site &At, const Expr *E, WarningContext &C) {
  const Reinterpretation Found = match(At, E, C);
  // Some intrinsics do their shuffles in the other format.
  if (Found.changesFormat() && !isOnlyMoved(At, C) &&
      !C.AST.getSourceManager().isInSystemMacro(E->getExprLoc()))
    C.warn(At, Diag::Bits, E->getBeginLoc(),
           static_cast<unsigned>(BitsMistake::Layout), Found.From->Name,
           Found.To->Name, "", E->getSourceRange());
}

} // namespace f16
