//===- Tokens.cpp - The bf16 suffix, and refusing a missing type ----------===//
//
// Clang's literal parser cannot be extended, so a bf16 literal is replaced on
// its way from the preprocessor to the parser:
//   0.1bf16  ->  ((__bf16)0.100097656f)  in C
//                (__bf16(0.100097656f))  in C++
// The float is the rounded value itself, so nothing is rounded twice.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Basic/Diagnostics.h"
#include "clang-f16/Sema/Language.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using llvm::APFloat;

namespace f16 {
namespace {

constexpr llvm::StringLiteral Float16Name = "_Float16";
constexpr llvm::StringLiteral BFloat16Name = "__bf16";

class Watcher {
public:
  Watcher(Preprocessor &PP, TypeSet Refused, std::function<Sema &()> GetSema)
      : PP(PP), Refused(Refused), GetSema(std::move(GetSema)) {}

  void operator()(const Token &Tok) {
    switch (Tok.getKind()) {
    case tok::identifier:
      if (Tok.getIdentifierInfo()->getBuiltinID() ==
          Builtin::BI__builtin_sincosf16)
        declareSinCos(Tok);
      return;
    case tok::numeric_constant:
      if (Tok.getLength() > 4)
        handleNumber(Tok);
      return;
    case tok::kw__Float16:
      if (Refused.Float16)
        refuseKeyword(Tok, Float16Name);
      return;
    case tok::kw___bf16:
      if (Refused.BFloat16)
        refuseKeyword(Tok, BFloat16Name);
      return;
    default:
      return;
    }
  }

private:
  /// mendBuiltins calls it "const" for CodeGen's sake, but it has side effects.
  void declareSinCos(const Token &Tok) {
    Sema &S = GetSema();
    if (NamedDecl *D =
            S.LookupSingleName(S.TUScope, Tok.getIdentifierInfo(),
                               Tok.getLocation(), Sema::LookupOrdinaryName))
      D->dropAttr<ConstAttr>();
  }

  void refuseKeyword(const Token &Tok, StringRef Type) {
    PP.Diag(Tok, diag::err_type_unsupported) << Type;
    pointToEmulation(Tok, Type);
  }

  /// Also lets Clang accept the type from here on, so that it does not repeat
  /// the error without the note.
  void pointToEmulation(const Token &Tok, StringRef Type) {
    EngineReporter(PP.getDiagnostics())
        .report(Diag::UseEmulation, Tok.getLocation(), Type,
                PP.getTargetInfo().getTriple().str());
    addTypes(PP.getTargetInfo(), Refused);
  }

  void refuseSuffix(const Token &Tok, StringRef Suffix, StringRef Type) {
    PP.Diag(Tok, diag::err_invalid_suffix_constant) << Suffix << /*floating*/ 1;
    pointToEmulation(Tok, Type);
  }

  void handleNumber(const Token &Tok) {
    SmallString<32> Buffer;
    StringRef Spelling = PP.getSpelling(Tok, Buffer);
    if (!Spelling.ends_with("16"))
      return;
    if (Refused.Float16 &&
        parseSuffixedLiteral(Spelling, "f16", APFloat::IEEEhalf()))
      return refuseSuffix(Tok, Spelling.take_back(3), Float16Name);

    APFloat::opStatus Status;
    std::optional<APFloat> Value =
        parseSuffixedLiteral(Spelling, "bf16", APFloat::BFloat(), &Status);
    if (!Value)
      return;
    if (Refused.BFloat16)
      refuseSuffix(Tok, Spelling.take_back(4), BFloat16Name);
    if (Value->isInfinity())
      PP.Diag(Tok, diag::warn_float_overflow) << "'__bf16'" << "3.39E+38";
    else if (Value->isZero() && Status != APFloat::opOK)
      PP.Diag(Tok, diag::warn_float_underflow) << "'__bf16'" << "9.184E-41";
    replace(Tok, spellCast(*Value, Tok.getLocation()));
  }

  SmallVector<Token, 8> spellCast(const APFloat &Value, SourceLocation Loc) {
    SmallVector<Token, 8> Tokens;
    auto Add = [&](tok::TokenKind Kind, StringRef Text = {}) {
      Token &Tok = Tokens.emplace_back();
      Tok.startToken();
      Tok.setKind(Kind);
      if (Kind == tok::numeric_constant)
        PP.CreateString(Text, Tok);
      else if (!Text.empty())
        Tok.setIdentifierInfo(PP.getIdentifierInfo(Text));
      Tok.setLocation(Loc);
    };
    auto AddValue = [&] {
      if (Value.isInfinity()) {
        Add(tok::identifier, "__builtin_inff");
        Add(tok::l_paren);
        return Add(tok::r_paren);
      }
      // Nine digits identify a float. Not every dialect has hexadecimal ones.
      Add(tok::numeric_constant,
          llvm::formatv("{0:e8}f", Value.convertToDouble()).str());
    };
    Add(tok::l_paren);
    if (PP.getLangOpts().CPlusPlus) {
      Add(tok::kw___bf16, BFloat16Name);
      Add(tok::l_paren);
      AddValue();
      Add(tok::r_paren);
    } else {
      Add(tok::l_paren);
      Add(tok::kw___bf16, BFloat16Name);
      Add(tok::r_paren);
      AddValue();
    }
    Add(tok::r_paren);
    return Tokens;
  }

  /// \p Tok is the very object that the parser is about to get.
  void replace(const Token &Tok, ArrayRef<Token> Tokens) {
    // A tentative parse keeps a copy, to read again.
    if (PP.isBacktrackEnabled() && PP.IsPreviousCachedToken(Tok))
      PP.ReplacePreviousCachedToken(Tokens.front());
    const_cast<Token &>(Tok) = Tokens.front();
    PP.EnterTokenStream(Tokens.drop_front().copy(PP.getPreprocessorAllocator()),
                        /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
  }

  Preprocessor &PP;
  TypeSet Refused;
  std::function<Sema &()> GetSema;
};

} // namespace

std::optional<APFloat> parseSuffixedLiteral(StringRef Spelling,
                                            StringRef Suffix,
                                            const llvm::fltSemantics &Format,
                                            APFloat::opStatus *Status) {
  if (!Spelling.consume_back(Suffix) && !Spelling.consume_back(Suffix.upper()))
    return std::nullopt;
  // Without these it is an integer, such as 0x1bf16.
  bool IsHex = Spelling.starts_with_insensitive("0x");
  if (Spelling.find_first_of(IsHex ? "pP" : ".eE") == StringRef::npos ||
      (!llvm::isDigit(Spelling.back()) && Spelling.back() != '.'))
    return std::nullopt;

  std::string Digits = Spelling.str();
  llvm::erase(Digits, '\'');
  APFloat Value(Format);
  std::optional<APFloat::opStatus> Result = llvm::expectedToOptional(
      Value.convertFromString(Digits, APFloat::rmNearestTiesToEven));
  if (!Result)
    return std::nullopt;
  if (Status)
    *Status = *Result;
  return Value;
}

void watchTokens(Preprocessor &PP, TypeSet Refused,
                 std::function<Sema &()> GetSema) {
  PP.setTokenWatcher(Watcher(PP, Refused, std::move(GetSema)));
}

} // namespace f16
