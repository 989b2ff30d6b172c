//===- ConstantRange.cpp - -Wf16-overflow and -Wf16-underflow -------------===//

#include "Warnings.h"
#include "clang/Basic/DiagnosticSema.h"
#include <cmath>

using namespace clang;
using llvm::RoundingMode;

namespace f16 {
namespace {

/// In the order of the messages' %select.
enum class Use { Converted, Added, Packed };

class RangeChecker {
public:
  RangeChecker(const Site &At, WarningContext &C, HalfType To,
               RoundingMode Mode)
      : At(At), C(C), To(To), Mode(Mode) {}

  /// Checks each constant that may be the value of \p E.
  void checkSource(const Expr *E, Use How) {
    if (checkConstant(E, How))
      return;
    E = E->IgnoreParenImpCasts();
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
      forEachLiveChild(Choice, C.AST, [&](const Stmt *Arm) {
        if (Arm != Choice->getCond())
          checkSource(cast<Expr>(Arm), How);
      });
    } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E)) {
      if (Cast->getType()->isRealFloatingType() && !isHalf(Cast))
        checkSource(Cast->getSubExpr(), How);
    } else if (const auto *Sum = dyn_cast<BinaryOperator>(E);
               Sum && Sum->isAdditiveOp() && How == Use::Converted &&
               !isHalf(Sum)) {
      if (holdsHalf(Sum->getLHS()))
        checkTerm(Sum->getRHS(), Sum->getOpcode() == BO_Sub);
      else if (holdsHalf(Sum->getRHS()))
        checkTerm(Sum->getLHS(), false);
    }
  }

  /// \p Term meets a 16-bit value in a wider type, and the sum is narrowed.
  void checkTerm(const Expr *Term, bool IsSubtracted) {
    Sign = IsSubtracted ? -1 : 1;
    checkSource(Term, Use::Added);
    Sign = 1;
  }

private:
  bool isHalf(const Expr *E) const {
    return getHalfType(E->getType(), C.AST).has_value();
  }

  bool holdsHalf(const Expr *E) const {
    std::optional<HalfType> Type =
        getHalfType(ignoreConversions(E, C.AST)->getType(), C.AST);
    return Type && Type->Format == To.Format;
  }

  /// Returns whether \p E is a constant.
  bool checkConstant(const Expr *E, Use How) {
    SmallVector<double, 4> Lanes = evaluateLanes(E, C.AST);
    for (double Value : Lanes) {
      if (!std::isfinite(Value) || Value == 0)
        continue;
      // A term is at fault only if no 16-bit value could cancel it.
      double Least = Value;
      if (How == Use::Added && std::abs(Value) > To.largest())
        Least -= std::copysign(To.largest(), Value);
      if (To.round(Least, Mode).isInfinity())
        reportOverflow(E, Value, How);
      else if (To.round(Value, Mode).isZero())
        reportUnderflow(E, Value, How);
    }
    return !Lanes.empty();
  }

  /// Whether Clang says itself that this implicit conversion changes the value.
  bool isReportedByClang(const Expr *E) const {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(At.Node);
    if (!Cast || Cast->isPartOfExplicitCast() || Cast->getSubExpr() != E)
      return false;
    if (E->getType()->isIntegerType())
      return C.isStockEnabled(
          diag::warn_impcast_integer_float_precision_constant, E->getExprLoc());
    const LangOptions &Lang = C.AST.getLangOpts();
    return Lang.CPlusPlus11 && !Lang.HLSL && !At.Parents.empty() &&
           isa<InitListExpr>(At.Parents.back()) &&
           C.isStockEnabled(diag::ext_init_list_constant_narrowing,
                            E->getExprLoc());
  }

  void reportOverflow(const Expr *E, double Value, Use How) {
    if (!isReportedByClang(E) &&
        C.warn(At, Diag::Overflow, E->getBeginLoc(), formatNumber(Value),
               static_cast<unsigned>(How), Sign * Value < 0 ? "-" : "", To.Name,
               formatNumber(To.largest()), E->getSourceRange()))
      suggest(E, /*IsUnderflow=*/false, To.largest());
  }

  void reportUnderflow(const Expr *E, double Value, Use How) {
    if (C.warn(At, Diag::Underflow, E->getBeginLoc(), formatNumber(Value),
               How == Use::Added, To.Name, formatNumber(To.smallest()),
               E->getSourceRange()))
      suggest(E, /*IsUnderflow=*/true, To.smallest());
  }

  /// On a note, since only the user knows whether \p Nearest will do.
  void suggest(const Expr *E, bool IsUnderflow, double Nearest) {
    E = E->IgnoreParenImpCasts();
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      E = Unary->getSubExpr();
    if (!isa<FloatingLiteral>(E) || isHalf(E))
      return;
    std::string Text = formatNumber(Nearest);
    if (Text.find('.') == std::string::npos)
      Text += ".0";
    if (E->getType()->isSpecificBuiltinType(BuiltinType::Float))
      Text += 'f';
    if (FixItHint Fix = C.replace(At, E->getSourceRange(), Text); !Fix.isNull())
      C.Out.report(Diag::UseNearest, E->getBeginLoc(), IsUnderflow, Text, Fix);
  }

  const Site &At;
  WarningContext &C;
  HalfType To;
  RoundingMode Mode;
  int Sign = 1;
};

/// Whether \p E converts a literal that is well within both formats' range, as
/// each entry of a large table does. It need not be evaluated.
bool convertsModestLiteral(const Expr *E) {
  const auto *Cast = dyn_cast<CastExpr>(E);
  const Expr *Source = Cast ? Cast->getSubExpr() : nullptr;
  if (const auto *Sign = dyn_cast_or_null<UnaryOperator>(Source);
      Sign && Sign->getOpcode() == UO_Minus)
    Source = Sign->getSubExpr();
  const auto *Literal = dyn_cast_or_null<FloatingLiteral>(Source);
  if (!Literal)
    return false;
  const int Exponent = ilogb(Literal->getValue());
  return Exponent >= -14 && Exponent <= 14;
}

} // namespace

void checkConstantRange(const Site &At, const Expr *E, WarningContext &C) {
  if (convertsModestLiteral(E))
    return;
  if (std::optional<Narrowing> N = matchNarrowing(E, C.AST)) {
    bool IsPacked = N->Mode == RoundingMode::Dynamic;
    // Direct3D rounds towards zero, and Vulkan leaves it to the GPU.
    if (IsPacked)
      N->Mode = C.Opts.Portable ? RoundingMode::TowardZero
                                : RoundingMode::NearestTiesToEven;
    for (const Expr *Source : N->Sources)
      RangeChecker(At, C, N->To, N->Mode)
          .checkSource(Source, IsPacked ? Use::Packed : Use::Converted);
    return;
  }
  const auto *Update = dyn_cast<CompoundAssignOperator>(E);
  std::optional<HalfType> To = getHalfType(E->getType(), C.AST);
  if (Update && To && !getHalfType(Update->getRHS()->getType(), C.AST) &&
      (Update->getOpcode() == BO_AddAssign ||
       Update->getOpcode() == BO_SubAssign))
    RangeChecker(At, C, *To, RoundingMode::NearestTiesToEven)
        .checkTerm(Update->getRHS(), Update->getOpcode() == BO_SubAssign);
}

} // namespace f16
