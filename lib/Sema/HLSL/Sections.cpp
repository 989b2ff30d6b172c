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

/// While one exists, only the header's own macros are expanded.
class HiddenMacros {
public:
  explicit HiddenMacros(Preprocessor &PP) {
    for (const auto &[Name, State] : PP.macros())
      if (Name->hasMacroDefinition() && !Name->getName().starts_with("__F16_"))
        Names.push_back(PP.getIdentifierInfo(Name->getName()));
    setDefined(false);
  }
  HiddenMacros(const HiddenMacros &) = delete;
  HiddenMacros &operator=(const HiddenMacros &) = delete;
  ~HiddenMacros() { setDefined(true); }

private:
  void setDefined(bool Defined) {
    for (IdentifierInfo *Name : Names)
      Name->setHasMacroDefinition(Defined);
  }

  std::vector<IdentifierInfo *> Names;
};

struct Section {
  enum KindType { Type, Function, Member };

  ArrayRef<Token> Text;
  KindType Kind = Type;
  /// The section that a member is a part of; for any other, itself.
  unsigned Whole = 0;
  bool Named = false;
  bool Needed = false;
};

class Selector {
public:
  Selector(Preprocessor &PP, ArrayRef<Token> Header) : PP(PP) { split(Header); }

  Tokens select(ArrayRef<Token> Source) {
    HiddenMacros Users(PP);
    scan(Source, /*IsSource=*/true);
    need(nullptr, /*IsCall=*/false);
    while (!Unscanned.empty()) {
      ArrayRef<Token> &Text = Sections[Unscanned.pop_back_val()].Text;
      Text = expandLateMacros(Text);
      scan(Text, /*IsSource=*/false);
    }

    Tokens Result;
    for (const Section &Part : Sections)
      if (Part.Needed)
        for (const Token &Tok : Part.Text)
          Result.push_back(translate(Tok));
    return Result;
  }

private:
  void split(ArrayRef<Token> Rest) {
    const IdentifierInfo *const Marks[] = {
        PP.getIdentifierInfo("__f16_type"),
        PP.getIdentifierInfo("__f16_function"),
        PP.getIdentifierInfo("__f16_member")};
    const IdentifierInfo *Name = nullptr;
    Section Next;
    while (true) {
      Next.Text = Rest.take_until([&](const Token &Tok) {
        return Tok.is(tok::identifier) &&
               llvm::is_contained(Marks, Tok.getIdentifierInfo());
      });
      ByName[Name].push_back(Sections.size());
      Sections.push_back(Next);
      Rest = Rest.drop_front(Next.Text.size());
      if (Rest.empty())
        return;
      Next.Kind = Section::KindType(
          llvm::find(Marks, Rest[0].getIdentifierInfo()) - Marks);
      if (Next.Kind != Section::Member)
        Next.Whole = Sections.size();
      Name = Rest[2].getIdentifierInfo();
      Rest = Rest.drop_front(Name ? 4 : 3);
    }
  }

  ArrayRef<Token> expandLateMacros(ArrayRef<Token> Text) {
    auto IsMark = [&](const Token &Tok) {
      return Tok.is(tok::identifier) && Tok.getIdentifierInfo() == Later;
    };
    while (llvm::any_of(Text, IsMark)) {
      Tokens Input, Output;
      llvm::copy_if(Text, std::back_inserter(Input), std::not_fn(IsMark));
      Input.emplace_back().setKind(tok::eof);
      PP.EnterTokenStream(ArrayRef(Input).copy(PP.getPreprocessorAllocator()),
                          /*DisableMacroExpansion=*/false, /*IsReinject=*/true);
      PP.LexTokensUntilEOF(&Output);
      PP.RemoveTopOfLexerStack();
      Text = ArrayRef(Output).copy(PP.getPreprocessorAllocator());
    }
    return Text;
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
  const IdentifierInfo *Later = PP.getIdentifierInfo("__later");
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
