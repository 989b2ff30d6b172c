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

Reinterpretation match(const Expr *E, WarningContext &C) {
  if (const Expr *Operand = getReinterpreted(E)) {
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
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || Call->getNumArgs() < 3)
    return {};
  StringRef Name = getCalleeName(Call);
  Name.consume_front("__builtin_");
  Name.consume_back("Async");
  if (!llvm::is_contained({"memcpy", "memmove", "cudaMemcpy", "hipMemcpy"},
                          Name))
    return {};
  return {findPointee(Call->getArg(1), C.Locals, C.AST),
          findPointee(Call->getArg(0), C.Locals, C.AST)};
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
  const Reinterpretation Found = match(E, C);
  // Some intrinsics do their shuffles in the other format.
  if (Found.changesFormat() && !isOnlyMoved(At, C) &&
      !C.AST.getSourceManager().isInSystemMacro(E->getExprLoc()))
    C.warn(At, Diag::Bits, E->getBeginLoc(),
           static_cast<unsigned>(BitsMistake::Layout), Found.From->Name,
           Found.To->Name, "", E->getSourceRange());
}

} // namespace f16
