//===- Sections.cpp - Parsing only what is used of hlsl.h -----------------===//
//
// The top of hlsl.h describes the words that divide it.
//
//===----------------------------------------------------------------------===//

#include "Parts.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace f16::hlsl {
namespace {

struct Section {
  ArrayRef<Token> Text;
  bool IsFunction = false;
  bool Needed = false;
};

class Selector {
public:
  Selector(Preprocessor &PP, ArrayRef<Token> Header) : PP(PP) { split(Header); }

  Tokens select(ArrayRef<Token> Source) {
    scan(Source, /*IsSource=*/true);
    need(nullptr, /*IsCall=*/false);
    while (!Unscanned.empty())
      scan(Sections[Unscanned.pop_back_val()].Text, /*IsSource=*/false);

    Tokens Result;
    for (const Section &Part : Sections)
      if (Part.Needed)
        for (const Token &Tok : Part.Text)
          Result.push_back(translate(Tok));
    return Result;
  }

private:
  void split(ArrayRef<Token> Rest) {
    const IdentifierInfo *Type = PP.getIdentifierInfo("__f16_type"),
                         *Function = PP.getIdentifierInfo("__f16_function"),
                         *Name = nullptr;
    bool IsFunction = false;
    while (true) {
      ArrayRef<Token> Text = Rest.take_until([&](const Token &Tok) {
        return Tok.is(tok::identifier) && (Tok.getIdentifierInfo() == Type ||
                                           Tok.getIdentifierInfo() == Function);
      });
      ByName[Name].push_back(Sections.size());
      Sections.push_back({Text, IsFunction});
      Rest = Rest.drop_front(Text.size());
      if (Rest.empty())
        return;
      IsFunction = Rest[0].getIdentifierInfo() == Function;
      Name = Rest[2].getIdentifierInfo();
      Rest = Rest.drop_front(Name ? 4 : 3);
    }
  }

  /// Returns whether \p Name is a function of the header.
  bool need(const IdentifierInfo *Name, bool IsCall) {
    auto Found = ByName.find(Name);
    if (Found == ByName.end())
      return false;
    for (unsigned Index : Found->second)
      if (Section &Part = Sections[Index]; IsCall || !Part.IsFunction)
        if (!std::exchange(Part.Needed, true))
          Unscanned.push_back(Index);
    return Sections[Found->second.front()].IsFunction;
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
  std::vector<Section> Sections;
  llvm::DenseMap<const IdentifierInfo *, SmallVector<unsigned, 2>> ByName;
  SmallVector<unsigned> Unscanned;
  /// The intrinsics' names in the source, by whether arguments follow.
  llvm::DenseSet<const IdentifierInfo *> Called, Variables;
};

} // namespace

Tokens selectSections(Preprocessor &PP, ArrayRef<Token> Header,
                      ArrayRef<Token> Source) {
  return Selector(PP, Header).select(Source);
}

} // namespace f16::hlsl
