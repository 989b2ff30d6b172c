//===- Leniencies.cpp - Expressions that DXC takes and Clang would not ----===//
//
//   v++;            v += 1;               Clang steps only scalars.
//   a[f]            a[__index(f)]         It wants an integer.
//   (Box<T>)0       (__complete<Box<T>>)0 It crashes on an unused instance.
//
// Tokens have no types, so each replacement is harmless where it is not needed.
// A function that is declared twice also gains the overload that Overloads.cpp
// describes.
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "Sema/Sema.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace f16::hlsl {
namespace {

bool namesFloats(const Token &Tok) {
  StringRef Name = getName(Tok);
  return Tok.isOneOf(tok::kw_float, tok::kw_half, tok::kw_double) ||
         Name.starts_with("float") || Name.starts_with("half") ||
         Name.starts_with("min16float");
}

class Relaxer final : public Rewriter {
public:
  using Rewriter::Rewriter;

private:
  bool replace() override {
    const Token &Tok = Source[At];
    if (namesFloats(Tok) && peek().is(tok::identifier))
      Floats.insert(getName(peek()));
    if (At == StatementStart && Depth)
      relaxStep();

    switch (Tok.getKind()) {
    case tok::l_brace:
      Depth += Depth || get(At - 2).isNot(tok::kw_namespace);
      StatementStart = At + 1;
      break;
    case tok::r_brace:
      Depth -= Depth > 0;
      [[fallthrough]];
    case tok::semi:
    case tok::kw_else:
      StatementStart = At + 1;
      break;
    case tok::kw_if:
    case tok::kw_for:
    case tok::kw_while:
      HeadEnds.push_back(findClose(At + 1, tok::r_paren));
      break;
    case tok::r_paren:
      if (!HeadEnds.empty() && HeadEnds.back() == At)
        StatementStart = HeadEnds.pop_back_val() + 1;
      break;
    case tok::kw_struct:
    case tok::kw_class:
      if (follows(tok::greater))
        Templates.insert(getName(peek()));
      break;
    case tok::l_square:
      relaxSubscript();
      break;
    case tok::l_paren:
      Depth ? relaxCast() : noteFunction();
      break;
    default:
      break;
    }
    return false;
  }

  /// The index after the variable, member or element that begins at \p I.
  size_t skipPlace(size_t I) const {
    while (get(I).isOneOf(tok::identifier, tok::kw_this)) {
      ++I;
      while (get(I).is(tok::l_square))
        I = findClose(I, tok::r_square) + 1;
      if (get(I).isNot(tok::period))
        break;
      ++I;
    }
    return I;
  }

  /// Only where the value is not used.
  void relaxStep() {
    auto Steps = [&](size_t I) {
      return get(I).isOneOf(tok::plusplus, tok::minusminus);
    };
    size_t First = At + Steps(At), End = skipPlace(First);
    size_t Operator = Steps(At) ? At : End, Next = End + !Steps(At);
    if (End == First || !Steps(Operator) ||
        (HeadEnds.empty() ? get(Next).isNot(tok::semi)
                          : Next != HeadEnds.back()))
      return;
    drop(Operator);
    addAfter(Next - 1, get(Operator).is(tok::plusplus) ? "+= 1" : "-= 1");
  }

  void relaxSubscript() {
    // An attribute begins a statement.
    if (!Depth || At == StatementStart) {
      StatementStart = findClose(At, tok::r_square) + 1;
      return;
    }
    size_t Close = findClose(At, tok::r_square);
    if (peek().is(tok::l_square) || follows(tok::l_square) ||
        llvm::none_of(Source.slice(At, Close - At), [&](const Token &Tok) {
          return Tok.is(tok::numeric_constant)
                     ? StringRef(PP.getSpelling(Tok)).contains('.')
                     : Floats.contains(getName(Tok));
        }))
      return;
    addAfter(At, "__index(");
    addAfter(Close - 1, ")");
  }

  void relaxCast() {
    if (!Templates.contains(getName(peek())) || peek(2).isNot(tok::less))
      return;
    size_t Last = findClose(At + 2, tok::greater);
    if (get(Last + 1).isNot(tok::r_paren) ||
        !get(Last + 2).isOneOf(tok::identifier, tok::numeric_constant,
                               tok::l_paren))
      return;
    addAfter(At, "__complete<");
    addAfter(Last, ">");
  }

  void noteFunction() {
    StringRef Name = getName(get(At - 1));
    const Token &Result = get(At - 2);
    if (Name.empty() || Result.isAnnotation() ||
        !(Result.getIdentifierInfo() || Result.is(tok::greater)))
      return;
    size_t End = findClose(At, tok::r_paren) + 1;
    if (!get(End).isOneOf(tok::l_brace, tok::semi) || ++Functions[Name] != 2)
      return;
    addAfter(get(End).is(tok::semi) ? End : findClose(End, tok::r_brace),
             declareArbiter(Name));
  }

  /// Open braces, but for those of namespaces.
  unsigned Depth = 0;
  size_t StatementStart = 0;
  /// The closing parenthesis of the `if`, `for` or `while` that At is in.
  SmallVector<size_t, 1> HeadEnds;
  llvm::StringSet<> Floats = {"floor", "ceil", "round", "trunc"};
  llvm::StringSet<> Templates;
  llvm::StringMap<unsigned> Functions;
};

} // namespace

Tokens relax(Preprocessor &PP, ArrayRef<Token> Source) {
  return Relaxer(PP, Source).run();
}

} // namespace f16::hlsl
