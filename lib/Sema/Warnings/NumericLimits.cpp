//===- NumericLimits.cpp - -Wf16-numeric-limits ---------------------------===//

#include "Warnings.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace f16 {
namespace {

/// A member that stands for a number. Questions such as has_infinity are left
/// out: they are how careful code finds out that there is no specialisation.
struct Limit {
  llvm::StringLiteral Member;
  llvm::StringLiteral Half, BFloat; ///< The right values.
  llvm::StringLiteral Macro;        ///< After __FLT16_ or __BFLT16_.
};

constexpr Limit Limits[] = {
    {"max", "65504", "3.389531e+38", "MAX__"},
    {"lowest", "-65504", "-3.389531e+38", "MAX__"},
    {"min", "6.103516e-05", "1.175494e-38", "MIN__"},
    {"denorm_min", "5.960464e-08", "9.18355e-41", "DENORM_MIN__"},
    {"epsilon", "0.0009765625", "0.0078125", "EPSILON__"},
    {"round_error", "0.5", "0.5", ""},
    {"infinity", "infinity", "infinity", ""},
    {"quiet_NaN", "a NaN", "a NaN", ""},
    {"signaling_NaN", "a NaN", "a NaN", ""},
    {"radix", "2", "2", ""},
    {"digits", "11", "8", "MANT_DIG__"},
    {"digits10", "3", "2", "DIG__"},
    {"max_digits10", "5", "4", "DECIMAL_DIG__"},
    {"min_exponent", "-13", "-125", "MIN_EXP__"},
    {"max_exponent", "16", "128", "MAX_EXP__"},
    {"min_exponent10", "-4", "-37", "MIN_10_EXP__"},
    {"max_exponent10", "4", "38", "MAX_10_EXP__"},
};

/// The numeric_limits<T> that \p Name is a member of, or is qualified by.
const ClassTemplateSpecializationDecl *getLimitsClass(const DeclRefExpr *Name) {
  const DeclContext *Declarer = Name->getDecl()->getDeclContext();
  if (!Declarer->isRecord())
    return nullptr;
  // libstdc++ keeps the data members in a base that is no template.
  for (const auto *Class : {dyn_cast<CXXRecordDecl>(Declarer),
                            static_cast<const CXXRecordDecl *>(
                                Name->getQualifier().getAsRecordDecl())})
    if (const auto *Instance =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
        Instance && Instance->getName() == "numeric_limits" &&
        Instance->hasDefinition())
      return Instance;
  return nullptr;
}

const VarDecl *findIsSpecialized(const CXXRecordDecl *Class,
                                 const ASTContext &Ctx) {
  if (const auto *Var = Class->lookup(&Ctx.Idents.get("is_specialized"))
                            .find_first<VarDecl>())
    return Var;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const CXXRecordDecl *BaseClass = Base.getType()->getAsCXXRecordDecl())
      if (const VarDecl *Var = findIsSpecialized(BaseClass, Ctx))
        return Var;
  return nullptr;
}

bool isUnspecialised(const ClassTemplateSpecializationDecl *Class,
                     const ASTContext &Ctx) {
  const VarDecl *Flag = findIsSpecialized(Class, Ctx);
  // An inline member has no value until someone uses it.
  if (Flag && !Flag->getInit())
    Flag = Flag->getInstantiatedFromStaticDataMember();
  if (Flag && Flag->getInit())
    if (std::optional<double> Value = evaluateNumber(Flag->getInit(), Ctx))
      return *Value == 0;
  return Class->isInStdNamespace() && !Class->isExplicitSpecialization() &&
         isa<ClassTemplateDecl *>(Class->getSpecializedTemplateOrPartial());
}

} // namespace

void checkNumericLimits(const Site &At, const Expr *E, WarningContext &C) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if (Call && Call->getNumArgs() != 0)
    return;
  const auto *Name =
      dyn_cast<DeclRefExpr>(Call ? Call->getCallee()->IgnoreImpCasts() : E);
  if (!Name || (!Call && !isa<VarDecl>(Name->getDecl())))
    return;
  const ClassTemplateSpecializationDecl *Class = getLimitsClass(Name);
  if (!Class || Class->getTemplateArgs().size() == 0 ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return;
  QualType Argument = Class->getTemplateArgs()[0].getAsType();
  std::optional<HalfType> Type = getHalfType(Argument, C.AST);
  const IdentifierInfo *Member = Name->getDecl()->getIdentifier();
  if (!Type || !Member)
    return;
  const Limit *Row = llvm::find_if(
      Limits, [&](const Limit &L) { return L.Member == Member->getName(); });
  if (Row == std::end(Limits) || !isUnspecialised(Class, C.AST))
    return;

  FixItHint Fix;
  bool IsHalf = Type->Format == &llvm::APFloat::IEEEhalf();
  if (!Row->Macro.empty() &&
      (Argument->isFloat16Type() || Argument->isBFloat16Type())) {
    std::string Text = ((IsHalf ? "__FLT16_" : "__BFLT16_") + Row->Macro).str();
    Fix = C.replace(At, E->getSourceRange(),
                    Row->Member == "lowest" ? "(-" + Text + ")" : Text);
  }
  C.warn(At, Diag::NumericLimits, E->getBeginLoc(), Type->Name,
         (Row->Member + (Call ? "()" : "")).str(),
         IsHalf ? Row->Half : Row->BFloat, E->getSourceRange(), Fix);
}

} // namespace f16
