//===- Sections.cpp - Parsing only what is used of hlsl.h -----------------===//
//
// The top of hlsl.h describes the words that divide it.
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace f16::hlsl {
namespace {

struct Section {
  enum KindType { Type, Function, Member };

  KindType Kind = Type;
  /// Of its text, in the header.
  unsigned Offset = 0;
  /// The section that a member is a part of; for any other, itself.
  unsigned Whole = 0;
  bool Named = false;
  bool Needed = false;
  Tokens Text;
};

class Selector {
public:
  Selector(Preprocessor &PP, FileID Header)
      : PP(PP), Raw(Header, PP.getSourceManager().getBufferOrFake(Header),
                    PP.getSourceManager(), PP.getLangOpts()) {
    split(Raw.getBuffer());
  }

  Tokens select(ArrayRef<Token> Source) {
    scan(Source, /*IsSource=*/true);
    need(nullptr, /*IsCall=*/false);
    while (!Unscanned.empty()) {
      Section &Part = Sections[Unscanned.pop_back_val()];
      read(Part);
      scan(Part.Text, /*IsSource=*/false);
    }

    Tokens Result;
    for (const Section &Part : Sections)
      for (const Token &Tok : Part.Text)
        Result.push_back(translate(Tok));
    return Result;
  }

private:
  /// Every # begins a line such as `#pragma f16 type float4`.
  void split(StringRef Header) {
    for (size_t At = Header.find('#'); At != StringRef::npos;
         At = Header.find('#', At + 1)) {
      StringRef Line = Header.slice(At, Header.find('\n', At));
      auto [Kind, Name] = Line.substr(strlen("#pragma f16 ")).split(' ');
      Section Part;
      Part.Kind = Kind == "function" ? Section::Function
                  : Kind == "member" ? Section::Member
                                     : Section::Type;
      Part.Offset = At + Line.size();
      Part.Whole = Part.Kind == Section::Member && !Sections.empty()
                       ? Sections.back().Whole
                       : Sections.size();
      ByName[Name.empty() ? nullptr : PP.getIdentifierInfo(Name)].push_back(
          Sections.size());
      Sections.push_back(std::move(Part));
    }
  }

  void read(Section &Part) {
    Raw.seek(Part.Offset, /*IsAtStartOfLine=*/false);
    Token Tok;
    for (Raw.LexFromRawLexer(Tok); !Tok.isOneOf(tok::hash, tok::eof);
         Raw.LexFromRawLexer(Tok)) {
      if (Tok.is(tok::raw_identifier))
        PP.LookUpIdentifierInfo(Tok);
      Part.Text.push_back(Tok);
    }
  }

  /// Takes each section of the whole \p Index that has now met its conditions.
  void take(unsigned Index) {
    if (!Sections[Index].Named)
      return;
    for (unsigned I = Index; I < Sections.size() && Sections[I].Whole == Index;
         ++I)
      if (Sections[I].Named && !std::exchange(Sections[I].Needed, true))
        Unscanned.push_back(I);
  }

  /// Returns whether \p Name is a function of the header.
  bool need(const IdentifierInfo *Name, bool IsCall) {
    auto Found = ByName.find(Name);
    if (Found == ByName.end())
      return false;
    bool IsFunction = false;
    for (unsigned Index : Found->second) {
      Section &Part = Sections[Index];
      IsFunction |= Part.Kind == Section::Function;
      if ((IsCall || Part.Kind != Section::Function) &&
          !std::exchange(Part.Named, true))
        take(Part.Whole);
    }
    return IsFunction;
  }

  void scan(ArrayRef<Token> Text, bool IsSource) {
    for (auto [Index, Tok] : llvm::enumerate(Text)) {
      if (Tok.isNot(tok::identifier))
        continue;
      bool IsCall = Index + 1 < Text.size() &&
                    (Text[Index + 1].is(tok::l_paren) ||
                     (Text[Index + 1].is(tok::less) && !IsSource));
      const IdentifierInfo *Name = Tok.getIdentifierInfo();
      if (need(Name, IsCall) && IsSource)
        (IsCall ? Called : Variables).insert(Name);
    }
  }

  Token translate(Token Tok) const {
    if (Tok.isNot(tok::identifier))
      return Tok;
    const IdentifierInfo *Name = Tok.getIdentifierInfo();
    if (Name->isStr("__ref")) {
      // Clang refuses only a reference that has a place in the source.
      Tok.startToken();
      Tok.setKind(tok::amp);
    } else if (Variables.contains(Name) && !Called.contains(Name)) {
      // The user's `float min;` must not meet the min that clamp calls.
      Tok.setIdentifierInfo(
          PP.getIdentifierInfo(("__own_" + Name->getName()).str()));
    }
    return Tok;
  }

  Preprocessor &PP;
  Lexer Raw;
  std::vector<Section> Sections;
  llvm::DenseMap<const IdentifierInfo *, SmallVector<unsigned, 2>> ByName;
  SmallVector<unsigned> Unscanned;
  /// The intrinsics' names in the source, by whether arguments follow.
  llvm::DenseSet<const IdentifierInfo *> Called, Variables;
};

} // namespace

Tokens selectSections(Preprocessor &PP, FileID Header, ArrayRef<Token> Source) {
  return Selector(PP, Header).select(Source);
}

} // namespace f16::hlsl
