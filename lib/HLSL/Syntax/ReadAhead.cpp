//===- ReadAhead.cpp - Taking the tokens before the parser does -----------===//

#include "Syntax.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/Lex/LexDiagnostic.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace f16::hlsl {
namespace {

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

/// Invalid after an error.
FileID openHeader(Preprocessor &PP, StringRef Path) {
  SourceManager &Sources = PP.getSourceManager();
  OptionalFileEntryRef File = PP.getFileManager().getOptionalFileRef(Path);
  if (!File) {
    PP.Diag(SourceLocation(), diag::err_pp_file_not_found) << Path;
    return {};
  }
  return Sources.createFileID(
      *File, Sources.getLocForStartOfFile(PP.getPredefinesFileID()),
      SrcMgr::C_System);
}

/// \p First is the very object that the parser is about to get.
void replaceTokens(Preprocessor &PP, StringRef HeaderPath, Token &First) {
  Tokens Source = {First};
  while (Source.back().isNot(tok::eof))
    PP.Lex(Source.emplace_back());
  FileID Header = openHeader(PP, HeaderPath);

  // What follows a missing #include would only give more errors.
  Tokens Result = {Source.back()};
  if (Header.isValid() && !PP.getDiagnostics().hasFatalErrorOccurred()) {
    Source = respell(PP, Source);
    Result = selectSections(PP, Header, Source);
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

void readAhead(Preprocessor &PP, StringRef Folder, bool Vulkan) {
  auto Defines = [&](StringRef Name) {
    return StringRef(PP.getPredefines())
        .contains(("#define " + Name + " ").str());
  };
  std::string Header = llvm::formatv(
      "{0}/hlsl/expanded/{1:d}{2:d}{3:d}.h", Folder, Vulkan,
      Defines("__F16_PORTABLE__"), Defines("__HLSL_ENABLE_16_BIT"));
  // A shader may include hlsl.h itself.
  PP.setPredefines(PP.getPredefines() + "#define CLANG_F16_HLSL_H\n");
  PP.AddPragmaHandler(new PackMatrixHandler);
  PP.setTokenWatcher([&PP, Header, Begun = false](const Token &Tok) mutable {
    if (!std::exchange(Begun, true))
      replaceTokens(PP, Header, const_cast<Token &>(Tok));
  });
}

} // namespace f16::hlsl
