//===- ConstantRange.cpp - -Wf16-overflow, -underflow, -rounds-to-one -----===//

#include "Warnings.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticSema.h"
#include <cmath>

using namespace clang;
using llvm::RoundingMode;

namespace f16 {
namespace {

/// Judges one constant at one destination.
class RangeChecker {
public:
  /// The warning stands at \p Blamed, in the code of \p At.
  RangeChecker(const Site &At, WarningContext &C, const Destination &D,
               const Arrival &A, const Expr *Blamed)
      : At(At), C(C), D(D), A(A), Blamed(Blamed), Mode(D.Mode) {
    // Direct3D rounds towards zero, and Vulkan leaves it to the GPU.
    if (D.How == Destination::Packed)
      Mode = C.Opts.Portable ? RoundingMode::TowardZero
                             : RoundingMode::NearestTiesToEven;
  }

  void run() {
    const double Value = A.Value, Largest = D.To.largest();
    if (!std::isfinite(Value) || Value == 0)
      return;
    if (D.How != Destination::Added)
      checkOne();
    if (D.How == Destination::Scales)
      return;
    // A term is at fault only if no 16-bit value could cancel it.
    double Least = Value;
    if (D.How == Destination::Added && std::abs(Value) > Largest)
      Least -= std::copysign(Largest, Value);
    if (D.To.round(Least, Mode).isInfinity()) {
      if (!isReportedByClang() && warn(Diag::Overflow, formatNumber(Value),
                                       static_cast<unsigned>(D.How),
                                       (Value < 0) != D.IsSubtracted ? "-" : "",
                                       D.To.Name, formatNumber(Largest)))
        suggest(/*IsUnderflow=*/false, Largest);
    } else if (D.To.round(Value, Mode).isZero() &&
               warn(Diag::Underflow, formatNumber(Value),
                    D.How == Destination::Added, D.To.Name,
                    formatNumber(D.To.smallest()))) {
      suggest(/*IsUnderflow=*/true, D.To.smallest());
    }
  }

private:
  /// A table of cosines or weights has such entries by chance.
  bool isInTable() const {
    constexpr unsigned LongestList = 4;
    return llvm::any_of(At.Parents, [](const Stmt *Parent) {
      const auto *List = dyn_cast<InitListExpr>(Parent);
      return List && List->getNumInits() > LongestList &&
             !List->getType()->isRecordType();
    });
  }

  void checkOne() {
    double Value = A.Value;
    if (Value == 1 && isa<FloatingLiteral>(A.Origin))
      Value = readLiteral(A.Origin, C.AST).value_or(Value);
    // Anything closer is a double's rounding error.
    constexpr double Noise = 1e-14;
    if (std::abs(Value - 1) < Noise ||
        !D.To.round(Value, Mode).isExactlyValue(1) || isInTable())
      return;
    // A factor has the most effect on the number just below a power of two.
    llvm::APFloat Below = D.To.round(1), Next = Below;
    Below.next(/*nextDown=*/true);
    const bool Scales = D.How == Destination::Scales;
    if (Scales && D.To.round(Below.convertToDouble() * Value, Mode) != Below)
      return;
    Next.next(/*nextDown=*/Value < 1);
    std::string Text = formatNumber(Value);
    warn(Diag::RoundsToOne, Text == "1" ? formatNumber(Value, 15) : Text,
         D.To.Name, formatNumber(Next.convertToDouble()), Scales);
  }

  /// Code that keeps its constants in variables may keep its conditions there
  /// too, as in `bool Wide = sizeof(T) > 2; if (Wide)`.
  bool mayBeRuledOut() const {
    return A.Origin != D.Source &&
           llvm::any_of(At.Parents, [&](const Stmt *Parent) {
             const auto *If = dyn_cast<IfStmt>(Parent);
             return If && !isConstantBranch(If, C.AST) &&
                    C.Flow.mayBeDecided(If->getCond());
           });
  }

  template <typename... Ts> bool warn(Diag Kind, const Ts &...Args) {
    // A default argument has no place in the call.
    const SourceLocation Loc = isa<CXXDefaultArgExpr>(Blamed)
                                   ? At.Node->getBeginLoc()
                                   : Blamed->getBeginLoc();
    if (mayBeRuledOut() ||
        !C.warn(At, Kind, Loc, Args..., Blamed->getSourceRange()))
      return false;
    const Expr *Origin = A.Origin;
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Origin))
      Origin = Default->getExpr();
    if (Origin->getBeginLoc() != Loc)
      C.Out.report(Diag::ValueTrail, Origin->getBeginLoc(), 0,
                   Origin->getSourceRange());
    if (Blamed != D.Source)
      C.Out.report(Diag::ValueTrail, D.Source->getBeginLoc(), 1,
                   D.Source->getSourceRange());
    return true;
  }

  /// Whether Clang says itself that this implicit conversion changes the value.
  bool isReportedByClang() const {
    const Expr *E = D.Source;
    const auto *Cast = dyn_cast<ImplicitCastExpr>(At.Node);
    if (!Cast || Cast->isPartOfExplicitCast() || Cast->getSubExpr() != E ||
        A.Origin != E)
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

  /// On a note, since only the user knows whether \p Nearest will do.
  void suggest(bool IsUnderflow, double Nearest) {
    const Expr *E = Blamed->IgnoreParenImpCasts();
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      E = Unary->getSubExpr();
    if (!isa<FloatingLiteral>(E) || !isWideFloat(E, C.AST) ||
        evaluateNumber(Blamed, C.AST) != A.Value)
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
  const Destination &D;
  const Arrival &A;
  const Expr *Blamed;
  RoundingMode Mode;
};

bool isNearOne(double Value) { return std::abs(Value - 1) < 0.01; }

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
  return Exponent >= -14 && Exponent <= 14 &&
         !isNearOne(Literal->getValueAsApproximateDouble());
}

/// Whether \p Argument is worth a look into the function that takes it.
bool mayBeAtFault(const Expr *Argument, const ASTContext &Ctx) {
  constexpr unsigned FirstInfinite = 65520;
  const auto *Integer = dyn_cast<IntegerLiteral>(Argument->IgnoreImplicit());
  return isWideFloat(Argument, Ctx) ||
         (Integer && Integer->getValue().uge(FirstInfinite));
}

void checkArguments(const Site &At, const Expr *E, WarningContext &C) {
  std::optional<Invocation> Call = matchInvocation(E);
  if (!Call || llvm::none_of(Call->Arguments, [&](const Expr *Argument) {
        return mayBeAtFault(Argument, C.AST);
      }))
    return;
  for (const auto &[Path, D] : C.Flow.getHelper(Call->Callee).Sinks) {
    SmallVector<Invocation, 4> Calls = {*Call};
    llvm::append_range(Calls, Path);
    // The helper's own constants are reported in the helper.
    for (const Arrival &A : C.Flow.follow(D.Source, Calls))
      if (A.Argument)
        RangeChecker(At, C, D, A, A.Argument).run();
  }
}

} // namespace

void checkConstantRange(const Site &At, const Expr *E, WarningContext &C) {
  if (convertsModestLiteral(E))
    return;
  if (const auto *Literal = dyn_cast<FloatingLiteral>(E)) {
    if (std::optional<HalfType> To = getHalfType(E->getType(), C.AST);
        To && Literal->getValue().isExactlyValue(1))
      RangeChecker(At, C, {E, *To, RoundingMode::NearestTiesToEven}, {1, E}, E)
          .run();
    return;
  }
  SmallVector<Destination, 2> Found =
      findDestinations(E, C.AST, /*SplitsArms=*/true);
  if (Found.empty())
    return checkArguments(At, E, C);
  for (const Destination &D : Found)
    for (const Arrival &A : C.Flow.follow(D.Source))
      RangeChecker(At, C, D, A, D.Source).run();
}

} // namespace f16
