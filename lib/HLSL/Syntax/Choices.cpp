//===- Choices.cpp - The ?: of HLSL before 2021 ---------------------------===//
//
//   c ? a : b    __either(c, a, b)
//
// It evaluates both arms and takes any mix of shapes, as an intrinsic does. One
// with a literal arm stays, since the literal needs its context, unless its
// condition may be a matrix.
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace f16::hlsl {
namespace {

class ChoiceRewriter final : public Rewriter {
public:
  ChoiceRewriter(Preprocessor &PP, ArrayRef<Token> Source)
      : Rewriter(PP, Source) {
    for (size_t I = 0; I != Source.size(); ++I) {
      StringRef Shape = getName(Source[I]).take_back(3);
      if (Shape.size() == 3 && Shape[1] == 'x' && llvm::isDigit(Shape[0]) &&
          get(I + 1).is(tok::identifier))
        Matrices.insert(getName(get(I + 1)));
      if (Source[I].is(tok::question))
        plan(I);
    }
  }

private:
  bool replace() override { return Commas.contains(At) && add(","); }

  /// 1 for a bracket that opens, and -1 for one that closes.
  int getNesting(size_t I) const {
    return get(I).isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
           get(I).isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
  }

  bool endsOperand(size_t I) const {
    // But not the comma of vector<T, 3>.
    if (get(I).is(tok::comma))
      return get(I + 1).isNot(tok::numeric_constant) ||
             get(I + 2).isNot(tok::greater);
    return get(I).isOneOf(tok::semi, tok::colon, tok::eof);
  }

  /// The token after the arm that begins at \p I.
  size_t skipArm(size_t I) const {
    for (int Nesting = 0, Open = 0; get(I).isNot(tok::eof); ++I) {
      Nesting += getNesting(I);
      if (Nesting > 0)
        continue;
      Open += get(I).is(tok::question) - get(I).is(tok::colon);
      if (Nesting < 0 || Open < 0 ||
          (get(I).isNot(tok::colon) && endsOperand(I)))
        break;
    }
    return I;
  }

  /// The token before the condition that ends at \p I.
  size_t skipCondition(size_t I) const {
    for (int Nesting = 0; get(I).isNot(tok::eof); --I) {
      tok::TokenKind Kind = get(I).getKind();
      if (!Nesting &&
          (getNesting(I) > 0 || endsOperand(I) || Kind == tok::r_brace ||
           llvm::is_contained({prec::Assignment, prec::Conditional},
                              getBinOpPrecedence(Kind, true, true)) ||
           get(I).isOneOf(tok::kw_return, tok::kw_if, tok::kw_else, tok::kw_for,
                          tok::kw_while, tok::kw_do, tok::kw_case)))
        break;
      Nesting -= getNesting(I);
    }
    return I;
  }

  void plan(size_t Question) {
    size_t Before = skipCondition(Question - 1), Colon = skipArm(Question + 1);
    // A choice that is a statement has no value.
    if (get(Colon).isNot(tok::colon) ||
        get(Before).isOneOf(tok::eof, tok::semi, tok::r_brace, tok::kw_if,
                            tok::kw_else, tok::kw_for, tok::kw_while,
                            tok::kw_do))
      return;
    size_t End = skipArm(Colon + 1);
    auto HasNames = [&](size_t From, size_t To) {
      return llvm::any_of(Source.slice(From, To - From), [](const Token &Tok) {
        return Tok.is(tok::identifier);
      });
    };
    bool OnMatrices = llvm::any_of(
        Source.slice(Before, Question - Before),
        [&](const Token &Tok) { return Matrices.contains(getName(Tok)); });
    if (!OnMatrices && (!HasNames(Question, Colon) || !HasNames(Colon, End)))
      return;
    addAfter(Before, "__either(");
    addAfter(End - 1, ")");
    Commas.insert(Question);
    Commas.insert(Colon);
  }

  llvm::DenseSet<size_t> Commas;
  llvm::StringSet<> Matrices;
};

} // namespace

Tokens rewriteChoices(Preprocessor &PP, ArrayRef<Token> Source) {
  return ChoiceRewriter(PP, Source).run();
}

} // namespace f16::hlsl
