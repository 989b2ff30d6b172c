//===- Pragmas.cpp - Diagnostic pragmas for our warnings ------------------===//

#include "clang-f16/Sema/Pragmas.h"
#include "clang-f16/Basic/ClangInternals.h"
#include "clang-f16/Basic/WarningFlags.h"
#include "clang/Lex/LiteralSupport.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace f16 {
namespace {

std::optional<diag::Severity> parseSeverity(const Token &Tok) {
  if (Tok.isNot(tok::identifier))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<diag::Severity>>(
             Tok.getIdentifierInfo()->getName())
      .Case("ignored", diag::Severity::Ignored)
      .Case("warning", diag::Severity::Warning)
      .Case("error", diag::Severity::Error)
      .Case("fatal", diag::Severity::Fatal)
      .Default(std::nullopt);
}

class DiagnosticHandler final : public PragmaHandler {
public:
  DiagnosticHandler(StringRef Namespace, std::unique_ptr<PragmaHandler> Stock)
      : PragmaHandler(Stock->getName()), Namespace(Namespace),
        Stock(std::move(Stock)) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                    Token &First) override {
    SmallVector<Token, 4> Line;
    do
      PP.LexUnexpandedToken(Line.emplace_back());
    while (!Line.back().isOneOf(tok::eod, tok::eof));
    if (apply(PP, First.getLocation(), ArrayRef(Line).drop_back()))
      return;

    auto Copy = std::make_unique<Token[]>(Line.size());
    llvm::copy(Line, Copy.get());
    PP.EnterTokenStream(std::move(Copy), Line.size(),
                        /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
    Stock->HandlePragma(PP, Introducer, First);
  }

private:
  /// Applies `Severity "-WGroup"` to our warnings. Returns whether that leaves
  /// nothing for Clang to do.
  bool apply(Preprocessor &PP, SourceLocation Loc, ArrayRef<Token> Line) const {
    if (Line.size() < 2 || !llvm::all_of(Line.drop_front(), [](const Token &T) {
          return T.is(tok::string_literal) && !T.hasUDSuffix();
        }))
      return false;
    std::optional<diag::Severity> Severity = parseSeverity(Line.front());
    // No engine: Clang's handler reports a malformed string.
    StringLiteralParser Flag(Line.drop_front(), PP.getSourceManager(),
                             PP.getLangOpts(), PP.getTargetInfo());
    StringRef Group = Flag.GetString();
    if (!Severity || Flag.hadError || !Group.consume_front("-W"))
      return false;

    SmallVector<Diag> Members = getWarningsInGroup(Group);
    DiagnosticsEngine &Diags = PP.getDiagnostics();
    for (Diag Kind : Members)
      Diags.setSeverity(getDiagID(Diags, Kind), *Severity, Loc);
    if (Members.empty() || Group == "everything")
      return false;
    // This is what writes the pragma into -E output.
    if (PPCallbacks *Callbacks = PP.getPPCallbacks())
      Callbacks->PragmaDiagnostic(Loc, Namespace, *Severity, Flag.GetString());
    return true;
  }

  StringRef Namespace;
  std::unique_ptr<PragmaHandler> Stock;
};

} // namespace

void extendDiagnosticPragmas(Preprocessor &PP) {
  for (StringRef Name : {"clang", "GCC"}) {
    PragmaNamespace &Namespace =
        *internals::pragmaHandlers(PP).FindHandler(Name)->getIfNamespace();
    std::unique_ptr<PragmaHandler> Stock(Namespace.FindHandler("diagnostic"));
    Namespace.RemovePragmaHandler(Stock.get());
    Namespace.AddPragma(new DiagnosticHandler(Name, std::move(Stock)));
  }
}

} // namespace f16
