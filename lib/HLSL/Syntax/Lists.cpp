//===- Lists.cpp - Initialisers that Clang would crash on -----------------===//
//
//   T x = {1}       T x = (T)(1)            if T is a scalar
//   T x[2][3] = y   T x[2][3] = {y}         if y has another shape
//   T x = {a, b}    T x = {CHECK(x) a, b}   if a part of T is empty
//
// The last is refused, by hlsl.h's __listed. Tokens have no types, so each
// replacement is harmless where it is not needed.
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace f16::hlsl {
namespace {

class ListRewriter final : public Rewriter {
public:
  using Rewriter::Rewriter;

private:
  bool replace() override {
    if (Source[At].isOneOf(tok::kw_struct, tok::kw_class))
      noteStruct();
    else if (Source[At].is(tok::equal))
      listReshapedArray();
    else if (Source[At].is(tok::l_brace) && follows(tok::equal))
      return replaceLoneInitializer() || checkList();
    return false;
  }

  void noteStruct() {
    Structs.insert(getName(peek()));
    size_t Open = At;
    while (!get(Open).isOneOf(tok::l_brace, tok::semi, tok::comma, tok::eof) &&
           (Open != At + 2 || get(Open).isNot(tok::greater)))
      ++Open;
    MayBeEmpty |= get(Open).is(tok::l_brace) && !hasField(Open);
  }

  /// Whether the struct whose body begins at \p Open plainly has a field.
  bool hasField(size_t Open) const {
    bool IsField = true;
    for (size_t I = Open + 1; !get(I).isOneOf(tok::r_brace, tok::eof); ++I) {
      if (get(I).is(tok::semi) && IsField && get(I - 1).isNot(tok::semi) &&
          get(I - 1).isNot(tok::r_brace))
        return true;
      IsField &= !get(I).isOneOf(tok::kw_static, tok::kw_using, tok::kw_typedef,
                                 tok::kw_struct, tok::kw_class, tok::l_paren);
      IsField |= get(I).isOneOf(tok::semi, tok::l_brace);
      if (get(I).is(tok::l_brace))
        I = findClose(I, tok::r_brace);
    }
    return false;
  }

  /// The name that the `=` at \p Equal initialises, and its dimensions.
  std::pair<StringRef, unsigned> findDeclarator(size_t Equal) const {
    size_t I = Equal - 1;
    unsigned Dimensions = 0;
    for (int Nesting = 0;
         get(I).isNot(tok::eof) && (Nesting || get(I).is(tok::r_square)); --I) {
      Nesting += get(I).is(tok::r_square) - get(I).is(tok::l_square);
      Dimensions += !Nesting;
    }
    bool FollowsType = get(I - 1).isOneOf(tok::identifier, tok::greater) ||
                       (!get(I - 1).isAnnotation() &&
                        get(I - 1).isSimpleTypeSpecifier(PP.getLangOpts()));
    return {FollowsType || get(I - 1).isOneOf(tok::r_brace, tok::comma)
                ? getName(get(I))
                : "",
            FollowsType ? Dimensions : 0};
  }

  void listReshapedArray() {
    if (peek().isNot(tok::identifier) || peek(2).isNot(tok::semi) ||
        findDeclarator(At).second < 2)
      return;
    addAfter(At, "{");
    addAfter(At + 1, "}");
  }

  bool replaceLoneInitializer() {
    StringRef Name = getName(get(At - 2));
    const Token &Type = get(At - 3);
    if (Name.empty() ||
        Type.isOneOf(tok::greater, tok::r_brace, tok::semi, tok::period) ||
        (Type.is(tok::identifier) && Structs.contains(getName(Type))))
      return false;
    size_t End = At + 1;
    while (!get(End).isOneOf(tok::comma, tok::l_brace, tok::r_brace, tok::eof))
      End =
          1 + (get(End).is(tok::l_paren) ? findClose(End, tok::r_paren) : End);
    size_t Close = End + get(End).is(tok::comma);
    if (End == At + 1 || get(Close).isNot(tok::r_brace))
      return false;
    addAfter(End - 1, ")");
    drop(End);
    drop(Close);
    return add("(__typeof__(" + Name + "))(");
  }

  bool checkList() {
    StringRef Name = findDeclarator(At - 1).first;
    if (peek().is(tok::r_brace) && get(At - 3).is(tok::l_square) &&
        get(At - 2).is(tok::r_square)) {
      refuse("an array cannot take its size from an empty list");
      return add("{0");
    }
    return MayBeEmpty && !Name.empty() &&
           add("{__listed<__typeof__(" + Name + ")>::__check(),");
  }

  llvm::StringSet<> Structs;
  /// Some struct so far may have no fields.
  bool MayBeEmpty = false;
};

} // namespace

Tokens rewriteLists(Preprocessor &PP, ArrayRef<Token> Source) {
  return ListRewriter(PP, Source).run();
}

} // namespace f16::hlsl
