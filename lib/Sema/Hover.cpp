//===- Hover.cpp - What a 16-bit constant holds ---------------------------===//

#include "clang-f16/Sema/Hover.h"
#include "HalfValues.h"
#include "Traversal.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include <bitset>
#include <cmath>

using namespace clang;
using llvm::APFloat;
using llvm::RoundingMode;

namespace f16 {
namespace {

/// The value of the constant \p E before anything rounded it to 16 bits.
std::optional<double> findWritten(const Expr *E, const ASTContext &Ctx,
                                  unsigned Depth = 0) {
  // A constant may be initialised with itself.
  constexpr unsigned MaxDepth = 16;
  E = ignoreConversions(E, Ctx);
  if (isa<FloatingLiteral>(E))
    if (std::optional<double> Value = readLiteral(E, Ctx))
      return Value;
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_Minus)
    if (std::optional<double> Value =
            findWritten(Unary->getSubExpr(), Ctx, Depth))
      return -*Value;
  if (const auto *Name = dyn_cast<DeclRefExpr>(E); Name && Depth < MaxDepth)
    if (const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
        Var && Var->getAnyInitializer() && getHalfType(Var->getType(), Ctx))
      return findWritten(Var->getAnyInitializer(), Ctx, Depth + 1);
  return evaluateNumber(E, Ctx);
}

class Collector {
public:
  explicit Collector(const ASTContext &Ctx) : Ctx(Ctx) {}

  void visit(const Site &At) {
    const auto *E = dyn_cast<Expr>(At.Node);
    if (!E || E->isInstantiationDependent())
      return;
    if (std::optional<Narrowing> N = matchNarrowing(E, Ctx)) {
      if (N->Mode == RoundingMode::Dynamic)
        N->Mode = RoundingMode::TowardZero;
      if (N->Sources.size() == 1 && !isa<CXXOperatorCallExpr>(E))
        add(E->getSourceRange(), N->Sources.front(), N->To, N->Mode);
      for (const Expr *Source : N->Sources)
        add(Source->getSourceRange(), Source, N->To, N->Mode);
    } else if (std::optional<HalfType> Type = getHalfType(E->getType(), Ctx)) {
      add(E->getSourceRange(), E, *Type, RoundingMode::NearestTiesToEven);
    }
    if (const auto *Declarations = dyn_cast<DeclStmt>(
            At.Parents.empty() ? At.Node : At.Parents.back()))
      for (const Decl *D : Declarations->decls())
        addName(D, E);
    else if (At.Parents.empty())
      addName(At.Owner, E);
  }

  std::vector<ConstantInfo> Found;

private:
  /// The name in the declaration of a constant that \p Init initialises.
  void addName(const Decl *D, const Expr *Init) {
    const auto *Var = dyn_cast<VarDecl>(D);
    if (Var && Var->getInit() == Init && Var->getType().isConstQualified())
      if (std::optional<HalfType> Type = getHalfType(Var->getType(), Ctx))
        add(Var->getLocation(), Init, *Type, RoundingMode::NearestTiesToEven);
  }

  void add(SourceRange Range, const Expr *E, const HalfType &Type,
           RoundingMode Mode) {
    const SourceManager &Sources = Ctx.getSourceManager();
    Range = {Sources.getFileLoc(Range.getBegin()),
             Sources.getFileLoc(Range.getEnd())};
    if (!Sources.isWrittenInMainFile(Range.getBegin()) ||
        !Sources.isWrittenInMainFile(Range.getEnd()))
      return;
    // Parents come first, so a macro shows the value of all that it expands to.
    std::optional<double> Value = evaluateNumber(E, Ctx);
    if (!Value || !Seen.insert({Range.getBegin(), Range.getEnd()}).second)
      return;
    APFloat Stored = Type.round(*Value, Mode);
    Found.push_back(
        {Range, Type.Name.str(), findWritten(E, Ctx).value_or(*Value),
         Stored.convertToDouble(),
         static_cast<uint16_t>(Stored.bitcastToAPInt().getZExtValue()),
         Type.precision() - 1});
  }

  const ASTContext &Ctx;
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Seen;
};

} // namespace

std::string ConstantInfo::toMarkdown() const {
  std::string Fields = std::bitset<16>(Bits).to_string();
  Fields.insert(16 - FractionBits, " ").insert(1, " ");
  std::string Error = "none";
  if (std::isfinite(Written) && std::isinf(Stored))
    Error = formatNumber(Written) + " overflows";
  else if (std::isfinite(Written) && Written != Stored)
    Error = llvm::formatv(
        "{0} ({1}% of {2})", formatNumber(Stored - Written, 4),
        formatNumber(100 * std::abs((Stored - Written) / Written), 3),
        formatNumber(Written));
  // A _Float16 has at most 21 significant digits.
  return llvm::formatv(
      "`{0}`\n\n- stored value: {1}\n- bits: `0x{2:x-4}` (`{3}`)\n"
      "- rounding error: {4}",
      Type, formatNumber(Stored, 21), Bits, Fields, Error);
}

std::vector<ConstantInfo> findConstants(ASTContext &Ctx) {
  Collector Constants(Ctx);
  forEachUserSite(Ctx.getTranslationUnitDecl(),
                  [&](const Site &At) { Constants.visit(At); });
  return std::move(Constants.Found);
}

} // namespace f16
