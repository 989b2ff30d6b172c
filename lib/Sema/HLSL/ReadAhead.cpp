//===- ReadAhead.cpp - Taking the tokens before the parser does -----------===//

#include "Parts.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace f16::hlsl {
namespace {

constexpr llvm::StringLiteral EndOfHeader = "__f16_source";

/// Leaves the pragma among the tokens, as `__f16_pack_matrix row_major`.
class PackMatrixHandler final : public PragmaHandler {
public:
  PackMatrixHandler() : PragmaHandler("pack_matrix") {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    Tokens Line;
    PP.LexTokensUntilEOF(&Line);
    if (Line.size() != 3 || !llvm::is_contained({"row_major", "column_major"},
                                                hlsl::getName(Line[1])))
      return EngineReporter(PP.getDiagnostics())
          .report(Diag::ShaderRefused, Name.getLocation(),
                  "expected '(row_major)' or '(column_major)'");
    Tokens Mark;
    spell(PP, "__f16_pack_matrix " + hlsl::getName(Line[1]), Name.getLocation(),
          Mark);
    PP.EnterTokenStream(ArrayRef(Mark).copy(PP.getPreprocessorAllocator()),
                        /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
  }
};

/// \p First is the very object that the parser is about to get.
void replaceTokens(Preprocessor &PP, Token &First) {
  Tokens All = {First};
  while (All.back().isNot(tok::eof))
    PP.Lex(All.emplace_back());
  auto Border = llvm::find_if(
      All, [](const Token &Tok) { return getName(Tok) == EndOfHeader; });
  size_t HeaderSize = Border - All.begin();

  // What follows a missing #include would only give more errors.
  Tokens Result = {All.back()};
  if (Border != All.end() && !PP.getDiagnostics().hasFatalErrorOccurred()) {
    Tokens Source = respell(PP, ArrayRef(All).drop_front(HeaderSize + 1));
    Source = relax(PP, rewriteLists(PP, Source));
    if (PP.getLangOpts().getHLSLVersion() < LangOptions::HLSL_2021)
      Source = rewriteChoices(PP, Source);
    Result = selectSections(PP, ArrayRef(All).take_front(HeaderSize), Source);
    llvm::append_range(Result, Source);
  }
  First = Result.front();
  PP.EnterTokenStream(
      ArrayRef(Result).drop_front().copy(PP.getPreprocessorAllocator()),
      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

} // namespace

StringRef getName(const Token &Tok) {
  return Tok.is(tok::identifier) ? Tok.getIdentifierInfo()->getName() : "";
}

void spell(Preprocessor &PP, const Twine &Text, SourceLocation Loc,
           Tokens &Out) {
  // A literal's token points into the text.
  StringRef Kept = llvm::StringSaver(PP.getPreprocessorAllocator()).save(Text);
  Lexer Raw(SourceLocation(), PP.getLangOpts(), Kept.begin(), Kept.begin(),
            Kept.end());
  Token Tok;
  for (Raw.LexFromRawLexer(Tok); Tok.isNot(tok::eof);
       Raw.LexFromRawLexer(Tok)) {
    if (Tok.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Tok);
    // When it looks ahead, the parser tells tokens apart by their locations.
    Tok.setLocation(PP.getSourceManager().createMacroArgExpansionLoc(
        Loc, Loc, Tok.getLength()));
    Out.push_back(Tok);
  }
}

void readAhead(Preprocessor &PP, StringRef Header, bool Vulkan) {
  // Here the header is a system header, and the user's -D cannot disturb it.
  std::string Predefines = PP.getPredefines();
  StringRef Portable = "#define __F16_PORTABLE__ 1\n";
  if (!StringRef(Predefines).contains(Portable))
    Portable = "";
  Predefines.insert(
      std::min(Predefines.find("# 1 \"<command line>\""), Predefines.size()),
      (Portable + "#define __F16_VULKAN " + Twine(int(Vulkan)) +
       "\n#include \"" + Header + "\"\n" + EndOfHeader + "\n")
          .str());
  PP.setPredefines(std::move(Predefines));
  PP.AddPragmaHandler(new PackMatrixHandler);
  PP.setTokenWatcher([&PP, Begun = false](const Token &Tok) mutable {
    if (!std::exchange(Begun, true))
      replaceTokens(PP, const_cast<Token &>(Tok));
  });
}

} // namespace f16::hlsl
