//===- TypeNames.cpp - Types in messages, as HLSL spells them -------------===//

#include "Numeric.h"
#include "Sema.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTDiagnostic.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace f16::hlsl {

/// \p Text, which Clang has printed, with HLSL's name for each type in it.
static std::string translate(std::string Text) {
  const std::pair<StringRef, StringRef> Names[] = {
      {"hlsl::", ""},
      {"long double[[:>:]]", "half"},
      {"_Float16[[:>:]]", "min16float"},
      {"unsigned _BitInt\\(16\\)", "min16uint"},
      {"_BitInt\\(16\\)", "min16int"},
      {"unsigned long[[:>:]]", "uint64_t"},
      {"unsigned short[[:>:]]", "uint16_t"},
      {"unsigned int[[:>:]]", "uint"},
      {"long[[:>:]]", "int64_t"},
      {"short[[:>:]]", "int16_t"},
      {"vector<([a-z0-9_]+), ([1-4])>", "\\1\\2"},
      {"__matrix<([a-z0-9_]+), ([1-4]), ([1-4])>", "\\1\\2x\\3"},
      {"__matrix<", "matrix<"}};
  for (auto [Pattern, Name] : Names)
    for (llvm::Regex Match(("[[:<:]]" + Pattern).str()); Match.match(Text);)
      Text = Match.sub(Name, Text);
  return Text;
}

static std::string describe(QualType T, const ASTContext &Ctx) {
  auto Print = [&](QualType Type) {
    return translate(Type.getAsString(Ctx.getPrintingPolicy()));
  };
  std::string Written = Print(T), Plain = Print(T.getCanonicalType());
  if (std::optional<Numeric> N = getNumeric(T);
      T->isDependentType() || (N && isLiteral(N->Lane)))
    return "'" + Written + "'";
  // The header's own aliases mean nothing to the user.
  if (Written == Plain || StringRef(Written).contains("__") ||
      !T->getAs<TypedefType>())
    return "'" + Plain + "'";
  return "'" + Written + "' (aka '" + Plain + "')";
}

static void formatArgument(DiagnosticsEngine::ArgumentKind Kind, intptr_t Value,
                           StringRef Modifier, StringRef Argument,
                           ArrayRef<DiagnosticsEngine::ArgumentValue> Earlier,
                           SmallVectorImpl<char> &Out, void *Cookie,
                           ArrayRef<intptr_t> Types) {
  const auto &Ctx = *static_cast<const ASTContext *>(Cookie);
  // NOLINTBEGIN(performance-no-int-to-ptr): the engine keeps pointers so.
  if (Kind == DiagnosticsEngine::ak_qualtype_pair) {
    const auto &Pair = *reinterpret_cast<const TemplateDiffTypes *>(Value);
    if (Pair.PrintTree)
      return;
    Kind = DiagnosticsEngine::ak_qualtype;
    Value = Pair.PrintFromType ? Pair.FromType : Pair.ToType;
  }
  if (Kind == DiagnosticsEngine::ak_qualtype)
    return llvm::append_range(
        Out,
        describe(QualType::getFromOpaquePtr(reinterpret_cast<void *>(Value)),
                 Ctx));
  // NOLINTEND(performance-no-int-to-ptr)
  SmallString<64> Text;
  FormatASTNodeDiagnosticArgument(Kind, Value, Modifier, Argument, Earlier,
                                  Text, Cookie, Types);
  // Only the arguments of a template are types.
  llvm::append_range(Out, Text.str().contains('<') ? translate(Text.str().str())
                                                   : Text.str().str());
}

void useHLSLTypeNames(ASTContext &Ctx) {
  Ctx.getDiagnostics().SetArgToStringFn(formatArgument, &Ctx);
}

} // namespace f16::hlsl
