//===- Attributes.cpp - The attributes of an entry point ------------------===//
//
//   [shader("hull")] [domain("tri")]  ->  [[MARK(domain, "tri")]]
//   [shader("hull")]
//
// Clang knows few of them, and wants double brackets before single ones.
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"

using namespace clang;

namespace f16::hlsl {
namespace {

constexpr llvm::StringLiteral Marked[] = {"clipplanes",
                                          "domain",
                                          "earlydepthstencil",
                                          "instance",
                                          "maxtessfactor",
                                          "maxvertexcount",
                                          "outputcontrolpoints",
                                          "outputtopology",
                                          "partitioning",
                                          "patchconstantfunc",
                                          "waveopsincludehelperlanes"};

class AttributeRewriter final : public Rewriter {
public:
  using Rewriter::Rewriter;

private:
  bool replace() override {
    if (Source[At].isNot(tok::l_square) ||
        (At && !get(At - 1).isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                                    tok::kw_export)))
      return false;
    Tokens Clangs;
    size_t Open = At;
    for (size_t Close; get(Open).is(tok::l_square); Open = Close + 1) {
      Close = findClose(Open, tok::r_square);
      if (get(Close).is(tok::eof))
        break;
      ArrayRef<Token> Whole = Source.slice(Open, Close + 1 - Open);
      std::string Name = getName(Whole[1]).lower();
      if (llvm::is_contained(Marked, Name))
        mark(Name, Whole.drop_front(2).drop_back());
      else
        llvm::append_range(Whole[1].is(tok::l_square) ? Out : Clangs, Whole);
    }
    llvm::append_range(Out, Clangs);
    if (Open == At)
      return false;
    At = Open - 1;
    return true;
  }

  /// \p Arguments come with their parentheses, if there are any.
  void mark(StringRef Name, ArrayRef<Token> Arguments) {
    add("[[clang::annotate(\"" + Name + "\"");
    if (Arguments.size() > 2) {
      add(",");
      llvm::append_range(Out, Arguments.drop_front().drop_back());
    }
    add(")]]");
  }
};

} // namespace

Tokens rewriteAttributes(Preprocessor &PP, ArrayRef<Token> Source) {
  return AttributeRewriter(PP, Source).run();
}

} // namespace f16::hlsl
