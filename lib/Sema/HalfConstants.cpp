//===- HalfConstants.cpp - The values of constants ------------------------===//

#include "HalfValues.h"
#include "clang-f16/Sema/Language.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Format.h"

using namespace clang;
using llvm::APFloat;
using llvm::RoundingMode;

namespace f16 {
namespace {

double toDouble(APFloat Value) {
  bool Inexact;
  // Towards zero, so that a finite long double stays finite.
  Value.convert(APFloat::IEEEdouble(), RoundingMode::TowardZero, &Inexact);
  return Value.convertToDouble();
}

} // namespace

SmallVector<double, 4> evaluateLanes(const Expr *E, const ASTContext &Ctx) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || E->isTypeDependent() ||
      !getElementType(E->getType())->isRealType() ||
      !E->EvaluateAsRValue(Result, Ctx) || Result.HasSideEffects)
    return {};
  const APValue &Value = Result.Val;
  SmallVector<double, 4> Lanes;
  for (unsigned I = 0, N = Value.isVector() ? Value.getVectorLength() : 1;
       I != N; ++I) {
    const APValue &Lane = Value.isVector() ? Value.getVectorElt(I) : Value;
    if (Lane.isFloat())
      Lanes.push_back(toDouble(Lane.getFloat()));
    else if (Lane.isInt())
      Lanes.push_back(Lane.getInt().roundToDouble(Lane.getInt().isSigned()));
  }
  return Lanes;
}

std::optional<double> evaluateNumber(const Expr *E, const ASTContext &Ctx) {
  // A constant may be initialised with itself.
  constexpr unsigned MaxSteps = 64;
  std::optional<HalfType> RoundTo;
  for (unsigned Step = 0; E && Step != MaxSteps; ++Step) {
    if (SmallVector<double, 4> Lanes = evaluateLanes(E, Ctx); Lanes.size() == 1)
      return RoundTo ? RoundTo->round(Lanes[0]).convertToDouble() : Lanes[0];
    std::optional<HalfType> Type = getHalfType(E->getType(), Ctx);
    // Its operand or its result is bits, and no number.
    if (matchConverter(E))
      break;
    if (Type)
      RoundTo = Type;
    const auto *Name = dyn_cast<DeclRefExpr>(E);
    const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Var && Type && Var->getType().isConstQualified() &&
        !isa<ParmVarDecl>(Var))
      E = Var->getAnyInitializer();
    else
      E = unwrap(E, Ctx);
  }
  return std::nullopt;
}

std::optional<double> readLiteral(const Expr *E, const ASTContext &Ctx) {
  const SourceManager &Sources = Ctx.getSourceManager();
  SmallString<32> Buffer;
  StringRef Text = Lexer::getSpelling(Sources.getSpellingLoc(E->getBeginLoc()),
                                      Buffer, Sources, Ctx.getLangOpts());
  for (StringRef Suffix : {"bf16", "f16", "h"})
    if (std::optional<APFloat> Value =
            parseSuffixedLiteral(Text, Suffix, APFloat::IEEEdouble()))
      return Value->convertToDouble();
  return std::nullopt;
}

std::string formatNumber(double Value, int Digits) {
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::format("%.*g", Digits, Value);
  return Text;
}

} // namespace f16
