//===- BitPatterns.cpp - Integers that hold a 16-bit float ----------------===//

#include "BitPatterns.h"
#include "../Operations.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace f16 {
namespace {

constexpr unsigned MaxSteps = 32;

/// The 16-bit float whose bits the member \p E holds.
std::optional<HalfType> getOwner(const MemberExpr *E, const ASTContext &Ctx) {
  // Without the conversion to a base class, as in Eigen::half.
  QualType Object = E->getBase()->IgnoreImpCasts()->getType();
  if (E->isArrow())
    Object = Object->getPointeeType();
  if (std::optional<HalfType> Type = getHalfType(Object, Ctx))
    return Type;
  const auto *Record =
      dyn_cast<RecordDecl>(E->getMemberDecl()->getDeclContext());
  if (!Record)
    return std::nullopt;
  // The vendors' __half_raw is to __half what its name says.
  const NamedDecl *Typedef = Record->getTypedefNameForAnonDecl();
  if (StringRef Name = (Typedef ? Typedef : Record)->getName();
      Name.consume_back("_raw"))
    for (const NamedDecl *D :
         Ctx.getTranslationUnitDecl()->lookup(&Ctx.Idents.get(Name)))
      if (const auto *Class = dyn_cast<RecordDecl>(D))
        return getHalfType(Ctx.getCanonicalTagType(Class), Ctx);
  // A union with more members is a variant, and no way to reinterpret.
  if (Record->isUnion() && llvm::hasNItems(Record->fields(), 2))
    for (const FieldDecl *Field : Record->fields())
      if (std::optional<HalfType> Type = getHalfType(Field->getType(), Ctx))
        return Type;
  return std::nullopt;
}

class BitFinder {
public:
  BitFinder(LocalValues &Locals, const ASTContext &Ctx)
      : Locals(Locals), Ctx(Ctx) {}

  std::optional<HalfType> find(const Expr *E) {
    if (!E || Steps == 0 || !E->getType()->isIntegerType())
      return std::nullopt;
    --Steps;
    E = E->IgnoreParens();
    // An operator's result keeps the typedef of its operands by accident.
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      return findInOperands(Binary);
    if (const Expr *Inner = E->IgnoreImplicit(); Inner != E)
      return find(Inner);
    if (std::optional<HalfType> Type = getBitsType(E->getType()))
      return Type;
    if (std::optional<Conversion> Call = matchConverter(E))
      return Call->Narrows ? std::optional(Call->Type) : std::nullopt;
    if (const Expr *Operand = getReinterpreted(E))
      return getHalfType(Operand->getType(), Ctx);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
      std::optional<HalfType> Type = find(Choice->getTrueExpr());
      return Type ? Type : find(Choice->getFalseExpr());
    }
    // A byte is a part of the bits, and a number in its own right.
    if (Ctx.getTypeSize(E->getType().getCanonicalType()) < 16)
      return std::nullopt;
    if (const Expr *Value = Locals.findValue(E)) {
      const CallExpr *Copy = matchCopy(Value);
      return Copy ? findPointee(Copy->getArg(1), Locals, Ctx) : find(Value);
    }
    if (const auto *Cast = dyn_cast<CastExpr>(E))
      return Cast->getCastKind() == CK_LValueBitCast
                 ? getHalfType(Cast->getSubExpr()->getType(), Ctx)
                 : find(Cast->getSubExpr());
    return isShort(E->getType(), Ctx) ? findInObject(E) : std::nullopt;
  }

private:
  std::optional<HalfType> findInObject(const Expr *E) {
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      return getOwner(Member, Ctx);
    if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E)) {
      const auto *Method = dyn_cast<MemberExpr>(Call->getCallee());
      StringRef Name = getCalleeName(Call);
      if (Method && (Name == "raw" || Name.contains_insensitive("bits")))
        return getOwner(Method, Ctx);
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
      if (Element->getBase()->getType()->isPointerType())
        return findPointee(Element->getBase(), Locals, Ctx);
      if (std::optional<Conversion> Call =
              matchConverter(Element->getBase()->IgnoreParenCasts()))
        return Call->Type;
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      if (Unary->getOpcode() == UO_Deref)
        return findPointee(Unary->getSubExpr(), Locals, Ctx);
    }
    return std::nullopt;
  }

  /// A change of sign or a step to a neighbour leaves a pattern. A shift or a
  /// narrow mask takes out a field, which is a number.
  std::optional<HalfType> findInOperands(const BinaryOperator *E) {
    const Expr *Left = E->getLHS(), *Right = E->getRHS();
    const BinaryOperatorKind Kind = withoutAssignment(E->getOpcode());
    if (Kind == BO_Xor || Kind == BO_Or) {
      std::optional<HalfType> Type = find(Left);
      return Type ? Type : find(Right);
    }
    if (Kind == BO_And && evaluateNumber(Left, Ctx))
      std::swap(Left, Right);
    const std::optional<double> Constant = evaluateNumber(Right, Ctx);
    if (!Constant || std::abs(*Constant) > UINT32_MAX)
      return std::nullopt;
    constexpr int64_t Upper = 0x7f00;
    if ((Kind == BO_And &&
         (static_cast<int64_t>(*Constant) & Upper) == Upper) ||
        (BinaryOperator::isAdditiveOp(Kind) && Constant == 1.0))
      return find(Left);
    // The upper half of a float is a bfloat.
    if (const Expr *Whole = getReinterpreted(Left->IgnoreParenImpCasts());
        Whole && Kind == BO_Shr && Constant == 16.0 &&
        Whole->getType()->isSpecificBuiltinType(BuiltinType::Float))
      return HalfType{"bfloat16", &llvm::APFloat::BFloat(), false};
    return std::nullopt;
  }

  LocalValues &Locals;
  const ASTContext &Ctx;
  unsigned Steps = MaxSteps;
};

} // namespace

bool isShort(QualType Type, const ASTContext &Ctx) {
  return Type->isIntegerType() && !Type->isEnumeralType() &&
         Ctx.getTypeSize(Type.getCanonicalType()) == 16;
}

std::optional<HalfType> getStoredType(QualType Type, const ASTContext &Ctx) {
  if (Type.isNull())
    return std::nullopt;
  while (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    Type = Array->getElementType();
  std::optional<HalfType> Found = getHalfType(Type, Ctx);
  return Found ? Found : getBitsType(Type);
}

const Expr *getReinterpreted(const Expr *E) {
  if (const auto *Cast = dyn_cast<BuiltinBitCastExpr>(E))
    return Cast->getSubExpr();
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || Call->getNumArgs() != 1)
    return nullptr;
  StringRef Name = getCalleeName(Call);
  const bool KeepsBits = (Name.starts_with("__") && Name.contains("_as_")) ||
                         llvm::is_contained({"bit_cast", "bitcast", "from_bits",
                                             "FromBits", "raw_uint16_to_half"},
                                            Name);
  return KeepsBits ? Call->getArg(0) : nullptr;
}

std::optional<HalfType> findBits(const Expr *E, LocalValues &Locals,
                                 const ASTContext &Ctx) {
  return BitFinder(Locals, Ctx).find(E);
}

std::optional<HalfType> findPointee(const Expr *E, LocalValues &Locals,
                                    const ASTContext &Ctx) {
  for (unsigned Step = 0; E && Step != MaxSteps; ++Step) {
    E = E->IgnoreParens();
    if (!E->getType()->isPointerType())
      break;
    if (auto Type = getStoredType(E->getType()->getPointeeType(), Ctx))
      return Type;
    if (const auto *Cast = dyn_cast<CastExpr>(E))
      E = Cast->getSubExpr();
    else
      E = Locals.findValue(E);
  }
  return std::nullopt;
}

} // namespace f16
