//===- Alignment.cpp - -Wf16-alignment ------------------------------------===//
//
// An address is worked out modulo a power of two, from the alignment that a
// declaration or a type promises and the offsets that are added to it.
//
//===----------------------------------------------------------------------===//

#include "BitPatterns.h"
#include "Warnings.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/bit.h"

using namespace clang;

namespace f16 {
namespace {

/// A number that is Offset more than a multiple of Modulus.
struct Residue {
  /// That of a constant. No type asks for more.
  static constexpr uint64_t Exact = 1 << 16;

  Residue(uint64_t Offset = 0, uint64_t Modulus = 1)
      : Modulus(std::min(Modulus, Exact)), Offset(Offset % this->Modulus) {}

  /// The largest power of two that certainly divides it.
  uint64_t divisor() const {
    return Offset ? uint64_t(1) << llvm::countr_zero(Offset) : Modulus;
  }
  Residue operator+(Residue R) const {
    return {Offset + R.Offset, std::min(Modulus, R.Modulus)};
  }
  Residue operator-() const { return {Modulus - Offset, Modulus}; }
  Residue operator*(Residue R) const {
    return {Offset * R.Offset,
            std::min(Modulus * R.divisor(), R.Modulus * divisor())};
  }

  uint64_t Modulus, Offset;
};

bool hasLayout(QualType Type) {
  return !Type.isNull() && !Type->isDependentType() && Type->isObjectType() &&
         !Type->isIncompleteType() && !Type->isSizelessType() &&
         Type->isConstantSizeType() &&
         !(Type->isRecordType() && Type->getAsRecordDecl()->isInvalidDecl());
}

class AddressEvaluator {
public:
  AddressEvaluator(const Site &At, WarningContext &C)
      : At(At), C(C), Ctx(C.AST) {}

  /// The value of a pointer or an integer.
  Residue value(const Expr *E) {
    E = E->IgnoreParens();
    if (!step(E))
      return {};
    if (Expr::EvalResult Result;
        E->getType()->isIntegerType() && E->EvaluateAsInt(Result, Ctx))
      return {Result.Val.getInt().extOrTrunc(64).getZExtValue(),
              Residue::Exact};
    if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      if (Cast->getCastKind() == CK_ArrayToPointerDecay)
        return address(Cast->getSubExpr());
      if (llvm::is_contained({CK_NoOp, CK_BitCast, CK_LValueToRValue,
                              CK_IntegralCast, CK_AddressSpaceConversion},
                             Cast->getCastKind()))
        return value(Cast->getSubExpr());
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      if (Unary->getOpcode() == UO_AddrOf)
        return address(Unary->getSubExpr());
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
      return compute(Binary);
    } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
      if (Residue Promised = allocated(Call); Promised.Modulus > 1)
        return Promised;
    } else if (const Expr *Value = C.Locals.findValue(E)) {
      return value(Value);
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(E);
               Name && E->getType()->isIntegerType()) {
      return counted(dyn_cast<VarDecl>(Name->getDecl()));
    }
    return aligned(E->getType()->getPointeeType());
  }

  /// The address of an lvalue.
  Residue address(const Expr *E) {
    E = E->IgnoreParens();
    if (!step(E))
      return {};
    if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
      if (const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
          Var && !Var->getType()->isReferenceType() &&
          hasLayout(Ctx.getBaseElementType(Var->getType())))
        return Residue(0, Ctx.getDeclAlign(Var).getQuantity());
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
      if (Element->getBase()->getType()->isPointerType())
        return value(Element->getBase()) +
               value(Element->getIdx()) * size(E->getType());
    } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
      if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
          Field && !Field->getType()->isReferenceType() &&
          !Field->getParent()->isInvalidDecl())
        return (Member->isArrow() ? value(Member->getBase())
                                  : address(Member->getBase())) +
               Residue(Ctx.getFieldOffset(Field) / Ctx.getCharWidth(),
                       Residue::Exact);
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      if (Unary->getOpcode() == UO_Deref)
        return value(Unary->getSubExpr());
    } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      if (Cast->getCastKind() == CK_NoOp ||
          Cast->getCastKind() == CK_LValueBitCast)
        return address(Cast->getSubExpr());
    }
    return aligned(E->getType());
  }

private:
  bool step(const Expr *E) {
    if (Steps == 0 || E->isInstantiationDependent())
      return false;
    --Steps;
    return true;
  }

  Residue aligned(QualType Type) const {
    return Residue(
        0, hasLayout(Type) ? Ctx.getTypeAlignInChars(Type).getQuantity() : 1);
  }

  Residue size(QualType Type) const {
    return hasLayout(Type) ? Residue(Ctx.getTypeSizeInChars(Type).getQuantity(),
                                     Residue::Exact)
                           : Residue();
  }

  /// A loop's counter is its start and any number of steps.
  Residue counted(const VarDecl *Var) {
    const Counter *Count = C.Loops.findCounter(Var, At.Parents);
    const auto *Update =
        Count ? dyn_cast<BinaryOperator>(Count->Update) : nullptr;
    if (!Update || (Update->getOpcode() != BO_AddAssign &&
                    Update->getOpcode() != BO_SubAssign))
      return {};
    return value(Count->Start) + Residue() * value(Update->getRHS());
  }

  Residue allocated(const CallExpr *Call) {
    StringRef Name = getCalleeName(Call);
    if (Name == "malloc" || Name == "calloc")
      return aligned(Ctx.DoubleTy);
    if (Call->getNumArgs() != 2)
      return {};
    if (Name == "aligned_alloc")
      return {0, value(Call->getArg(0)).divisor()};
    if (Name == "__builtin_assume_aligned")
      return {0, value(Call->getArg(1)).divisor()};
    return {};
  }

  Residue compute(const BinaryOperator *E) {
    Residue Left = value(E->getLHS()), Right = value(E->getRHS());
    if (E->getType()->isPointerType()) {
      Residue &Index = E->getLHS()->getType()->isPointerType() ? Right : Left;
      Index = Index * size(E->getType()->getPointeeType());
    } else if (!E->getLHS()->getType()->isIntegerType() ||
               !E->getRHS()->getType()->isIntegerType()) {
      return {};
    }
    const bool IsExact = Right.Modulus == Residue::Exact;
    switch (withoutAssignment(E->getOpcode())) {
    case BO_Add:
      return Left + Right;
    case BO_Sub:
      return Left + -Right;
    case BO_Mul:
      return Left * Right;
    case BO_Shl:
      return IsExact && Right.Offset < 64
                 ? Left * Residue(uint64_t(1) << Right.Offset, Residue::Exact)
                 : Residue();
    case BO_Or:
      // The low ones of a constant are known whatever they are joined to.
      return {Left.Offset | Right.Offset,
              std::max(std::min(Left.Modulus, Right.Modulus),
                       (Right + Residue(1, Residue::Exact)).divisor())};
    case BO_And:
      return {0, std::max(Left.divisor(), Right.divisor())};
    default:
      return {};
    }
  }

  const Site &At;
  WarningContext &C;
  const ASTContext &Ctx;
  unsigned Steps = 128;
};

/// Whether the pointer that \p At makes will be used as what it points to.
bool needsAlignment(const Site &At, QualType Pointee) {
  const auto Users = llvm::reverse(At.Parents);
  const auto Found = llvm::find_if(Users, [](const Stmt *Parent) {
    const auto *Cast = dyn_cast<CastExpr>(Parent);
    return !isa<ParenExpr>(Parent) && !(Cast && Cast->getCastKind() == CK_NoOp);
  });
  const Stmt *User = Found == Users.end() ? nullptr : *Found;
  if (isa_and_nonnull<CastExpr>(User))
    return false;
  const auto *Call = dyn_cast_or_null<CallExpr>(User);
  StringRef Callee = Call ? getCalleeName(Call) : "";
  if (Callee.contains("loadu") || Callee.contains("storeu") ||
      Callee.contains_insensitive("unaligned"))
    return false;
  // x86's unaligned loads take pointers to these types too.
  const auto *Typedef = Pointee->getAs<TypedefType>();
  return !Typedef || !Typedef->getDecl()->getName().starts_with("__m") ||
         isa_and_nonnull<UnaryOperator, ArraySubscriptExpr>(User) ||
         Callee.contains("_load_") || Callee.contains("_store_") ||
         Callee.contains("_stream_");
}

} // namespace

void checkAlignment(const Site &At, const Expr *E, WarningContext &C) {
  const auto *Cast = dyn_cast<CastExpr>(E);
  if (!Cast || (Cast->getCastKind() != CK_BitCast &&
                Cast->getCastKind() != CK_LValueBitCast))
    return;
  const bool IsReference = Cast->getCastKind() == CK_LValueBitCast;
  auto GetObject = [&](const Expr *Of) {
    QualType Type = Of->getType();
    return IsReference || Type->isArrayType() ? Type : Type->getPointeeType();
  };
  const Expr *Source = Cast->getSubExpr();
  const QualType To = GetObject(E);
  // A template's alignas has no value yet.
  if (!hasLayout(To) || At.Owner->isTemplated() ||
      !C.wants(Diag::Alignment, E->getBeginLoc()) ||
      !(getStoredType(To, C.AST) || getStoredType(GetObject(Source), C.AST) ||
        getStoredType(GetObject(Source->IgnoreParenCasts()), C.AST)) ||
      !(IsReference || needsAlignment(At, To)))
    return;
  AddressEvaluator Evaluator(At, C);
  const Residue Address =
      IsReference ? Evaluator.address(Source) : Evaluator.value(Source);
  const uint64_t Needed = C.AST.getTypeAlignInChars(To).getQuantity();
  const uint64_t Modulus = std::min(Address.Modulus, Needed);
  if (const uint64_t Past = Address.Offset % Modulus)
    C.warn(At, Diag::Alignment, E->getBeginLoc(), static_cast<unsigned>(Past),
           static_cast<unsigned>(Modulus), To.getUnqualifiedType(),
           static_cast<unsigned>(Needed), Source->getSourceRange());
}

} // namespace f16
