//===- Bits.cpp - -Wf16-bits: bits taken for a number, or the reverse -----===//

#include "BitPatterns.h"
#include "Warnings.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace f16 {
namespace {

/// Whether \p Name says that it holds bits, and does not count them.
bool namesBits(StringRef Name) {
  const std::string Lower = Name.lower();
  Name = Lower;
  return Name.contains("f16") || Name.contains("fp16") ||
         (Name.ends_with("bits") && Name != "nbits" &&
          !Name.starts_with("n_") && !Name.starts_with("num"));
}

/// How to reinterpret \p Type, in the direction of \p ToBits.
StringRef getRemedy(const HalfType &Type, bool ToBits) {
  if (!Type.isVendors())
    return "a bit cast";
  if (Type.isBFloat())
    return ToBits ? "__bfloat16_as_ushort" : "__ushort_as_bfloat16";
  return ToBits ? "__half_as_ushort" : "__ushort_as_half";
}

class BitsChecker {
public:
  BitsChecker(const Site &At, WarningContext &C) : At(At), C(C), Ctx(C.AST) {}

  /// \p Source is an integer that is converted to \p To.
  void checkNarrowed(const Expr *Source, const HalfType &To) {
    if (checkLiteral(Source, To))
      return;
    const Expr *Written = Source->IgnoreParenImpCasts();
    const ValueDecl *Var = getRootVariable(Written);
    if (findBits(Source, C.Locals, Ctx) ||
        (isShort(Written->getType(), Ctx) && Var && Var->getIdentifier() &&
         !isa<MemberExpr>(Written) && namesBits(Var->getName())) ||
        (isImplicit() && isTakenApart() && !evaluateNumber(Source, Ctx)))
      warn(BitsMistake::BitsToHalf, Source, To.Name, getRemedy(To, false));
  }

  /// \p Source is an integer that is used as a number.
  void checkNumber(const Expr *Source) {
    if (std::optional<HalfType> Type = findBits(Source, C.Locals, Ctx))
      warnOfNumber(Source, *Type);
  }

  /// \p Source is a 16-bit float that \p E rounds to an integer.
  void checkRounded(const Expr *E, const Expr *Source, const HalfType &From) {
    const Expr *Value = Source->IgnoreUnlessSpelledInSource();
    if (const Expr *Assigned = C.Locals.findValue(Value))
      Value = Assigned->IgnoreUnlessSpelledInSource();
    // Whoever wants an integer has no reason to narrow first.
    const bool IsFresh = isNarrowedFloat(Value);
    const bool IsComputed = matchOperation(Value) || isa<CallExpr>(Value);
    const bool IsPattern = isShort(E->getType(), Ctx);
    if (findReader(E) || isUsedAsBits(IsPattern) ||
        (IsFresh && (IsPattern || isImplicit())) ||
        (IsPattern && E->getType()->isUnsignedIntegerType() && isImplicit() &&
         !IsComputed))
      warn(BitsMistake::HalfToInteger, Source, From.Name,
           getRemedy(From, true));
  }

  /// \p Source is a wider number that \p E rounds to an integer.
  void checkStored(const Expr *E, const Expr *Source) {
    std::optional<HalfType> To = findReader(E);
    // Zero is its own bits.
    if (To && evaluateNumber(Source, Ctx) != 0.0)
      warn(BitsMistake::NumberToBits, Source,
           E->getType().getAsString(Ctx.getPrintingPolicy()),
           !To->isVendors() ? "its library's function"
           : To->isBFloat() ? "__float2bfloat16"
                            : "__float2half");
  }

  void checkArithmetic(const BinaryOperator *E) {
    const BinaryOperatorKind Kind = withoutAssignment(E->getOpcode());
    if (!llvm::is_contained({BO_Add, BO_Sub, BO_Mul, BO_Div}, Kind))
      return;
    std::optional<HalfType> Left =
        getBitsType(E->getLHS()->IgnoreParenImpCasts()->getType());
    // The difference of two patterns is their distance in last places.
    if (Left && (E->getRHS()->getType()->isRealFloatingType() ||
                 (E->getOpcode() != BO_Sub &&
                  getBitsType(E->getRHS()->IgnoreParenImpCasts()->getType()))))
      warnOfNumber(E->getLHS(), *Left);
  }

private:
  void warn(BitsMistake Kind, const Expr *E, StringRef Type, StringRef Second,
            StringRef Third = "") {
    C.warn(At, Diag::Bits, E->getBeginLoc(), static_cast<unsigned>(Kind), Type,
           Second, Third, E->getSourceRange());
  }

  void warnOfNumber(const Expr *E, const HalfType &Type) {
    if (getBitsType(E->IgnoreParenImpCasts()->getType()))
      warn(BitsMistake::BitsToNumber, E, Type.Name, "its library's function");
    else
      warn(BitsMistake::BitsToHalf, E, "float", getRemedy(Type, false));
  }

  bool isNarrowedFloat(const Expr *E) const {
    for (; E; E = unwrap(E, Ctx))
      if (std::optional<Narrowing> N = matchNarrowing(E, Ctx))
        return isWideFloat(N->Sources.front(), Ctx);
    return false;
  }

  /// The innermost parent that does more than pass the value on, and whether
  /// the way there has a cast that the user wrote.
  std::pair<const Expr *, bool> findUser() const {
    bool IsCast = isa<ExplicitCastExpr, CXXTemporaryObjectExpr>(At.Node);
    for (const Stmt *Parent : llvm::reverse(At.Parents)) {
      IsCast |= isa<ExplicitCastExpr>(Parent);
      const auto *Copy = dyn_cast<CXXConstructExpr>(Parent);
      if (!isa<CastExpr, ParenExpr, MaterializeTemporaryExpr,
               CXXBindTemporaryExpr>(Parent) &&
          !(Copy && Copy->isElidable()))
        return {dyn_cast<Expr>(Parent), IsCast};
    }
    return {nullptr, IsCast};
  }

  bool isImplicit() const {
    const auto *Call = dyn_cast<CallExpr>(At.Node);
    return !findUser().second && !(Call && !getCalleeName(Call).empty());
  }

  /// Whether the new 16-bit float goes straight into a call such as
  /// __half2float, so that converting the number would have been pointless.
  bool isTakenApart() const {
    const auto *Call = dyn_cast_or_null<CallExpr>(findUser().first);
    return Call && !isa<CXXMemberCallExpr>(Call) && isWideFloat(Call, Ctx) &&
           unwrap(Call, Ctx);
  }

  /// The 16-bit float for whose bits the integer \p E will be taken.
  std::optional<HalfType> findReader(const Expr *E) const {
    const Expr *User = findUser().first;
    if (std::optional<HalfType> Type = getBitsType(E->getType()); Type || !User)
      return Type;
    if (std::optional<Conversion> Call = matchConverter(User);
        Call && !Call->Narrows)
      return Call->Type;
    if (getReinterpreted(User))
      return getHalfType(User->getType(), Ctx);
    const auto *Assign = dyn_cast<BinaryOperator>(User);
    return Assign && Assign->getOpcode() == BO_Assign
               ? findBits(Assign->getLHS(), C.Locals, Ctx)
               : std::nullopt;
  }

  /// Whether the integer is masked or shifted as only a pattern would be.
  bool isUsedAsBits(bool IsShort) const {
    const auto *Binary = dyn_cast_or_null<BinaryOperator>(findUser().first);
    std::optional<double> Operand =
        Binary ? evaluateNumber(Binary->getRHS(), Ctx) : std::nullopt;
    if (!Operand)
      return false;
    // The sign, the magnitude and the two formats' exponents.
    if (Binary->isBitwiseOp() || Binary->isEqualityOp())
      return llvm::is_contained({0x8000, 0x7fff, 0x7c00, 0x7f80}, *Operand);
    return IsShort && Binary->isShiftOp() &&
           *Operand == (Binary->getOpcode() == BO_Shr ? 15 : 16);
  }

  /// Reports a constant that is written as a pattern is, with four hex digits.
  bool checkLiteral(const Expr *Source, const HalfType &To) {
    const Expr *E = Source->IgnoreParenCasts();
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
      return checkLiteral(Choice->getTrueExpr(), To) ||
             checkLiteral(Choice->getFalseExpr(), To);
    if (const Expr *Value = C.Locals.findValue(E))
      E = Value->IgnoreParenCasts();
    else if (const auto *Name = dyn_cast<DeclRefExpr>(E))
      if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Name->getDecl());
          Enumerator && Enumerator->getInitExpr())
        E = Enumerator->getInitExpr()->IgnoreParenCasts();
    const auto *Literal = dyn_cast<IntegerLiteral>(E);
    const uint64_t Value = Literal ? Literal->getValue().getLimitedValue() : 0;
    // Below this, a round number is likelier than the bits of a tiny one.
    constexpr uint64_t Least = 0x2001;
    if (Value < Least || Value > UINT16_MAX)
      return false;
    const SourceManager &Sources = Ctx.getSourceManager();
    SmallString<16> Buffer;
    StringRef Text =
        Lexer::getSpelling(Sources.getSpellingLoc(Literal->getLocation()),
                           Buffer, Sources, Ctx.getLangOpts());
    // Samples are scaled by 0x7fff or 0x8000.
    const Expr *User = findUser().first;
    std::optional<Operation> Op = User ? matchOperation(User) : std::nullopt;
    if (!Text.starts_with_insensitive("0x") ||
        (Op && Value >= INT16_MAX &&
         BinaryOperator::isMultiplicativeOp(withoutAssignment(Op->Kind))))
      return false;
    llvm::APFloat Meant(*To.Format, llvm::APInt(16, Value));
    warn(BitsMistake::Literal, Source, To.Name, Text,
         Meant.isNaN() ? "a NaN" : formatNumber(Meant.convertToDouble()));
    return true;
  }

  const Site &At;
  WarningContext &C;
  const ASTContext &Ctx;
};

/// The floating value that \p E rounds to an integer, or null.
const Expr *getRounded(const Expr *E, const ASTContext &Ctx) {
  if (!E->getType()->isIntegerType() || E->getType()->isBooleanType())
    return nullptr;
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    if (Cast->getCastKind() != CK_FloatingToIntegral)
      return nullptr;
    // A class may get there through its conversion to float.
    const Expr *Written = Cast->getSubExpr()->IgnoreUnlessSpelledInSource();
    return getHalfType(Written->getType(), Ctx) ? Written : Cast->getSubExpr();
  }
  if (isa<CXXMemberCallExpr>(E))
    return unwrap(E, Ctx);
  // __half2ushort_rn and its relatives.
  const auto *Call = dyn_cast<CallExpr>(E);
  StringRef Name = Call && Call->getNumArgs() == 1 ? getCalleeName(Call) : "";
  return Name.starts_with("__") &&
                 (Name.contains("2ushort_") || Name.contains("2short_"))
             ? Call->getArg(0)
             : nullptr;
}

} // namespace

void checkBits(const Site &At, const Expr *E, WarningContext &C) {
  BitsChecker Checker(At, C);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return Checker.checkArithmetic(Binary);
  if (std::optional<Narrowing> N = matchNarrowing(E, C.AST)) {
    // -Wf16-hlsl-conversion has f32tof16.
    for (const Expr *Source : N->Sources)
      if (const Expr *Written = Source->IgnoreParenImpCasts();
          Written->getType()->isIntegerType() &&
          N->Mode != llvm::RoundingMode::Dynamic)
        Checker.checkNarrowed(Written, N->To);
  } else if (const auto *Cast = dyn_cast<CastExpr>(E);
             Cast && Cast->getCastKind() == CK_IntegralToFloating) {
    Checker.checkNumber(Cast->getSubExpr());
  } else if (const Expr *Source = getRounded(E, C.AST)) {
    if (std::optional<HalfType> From = getHalfType(Source->getType(), C.AST))
      Checker.checkRounded(E, Source, *From);
    else
      Checker.checkStored(E, Source);
  }
}

} // namespace f16
