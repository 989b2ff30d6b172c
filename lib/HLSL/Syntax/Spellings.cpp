//===- Spellings.cpp - HLSL that Clang's parser does not know -------------===//
//
//   cbuffer B { members }   cbuffer B {} members cbuffer __f16_end {}
//   groupshared T x         extern MARK(groupshared) T x
//   : packoffset(c1.y)      MARK(packoffset, 20)
//   [[vk::binding(1)]]      [[MARK(vk::binding, 1)]]
//   row_major T             __row_major<T>, and so for other modifiers of types
//   T t[] : register(t0)    T extern t[] : register(t0)
//
// Each is decided by the grammar alone. What depends on a name's meaning or on
// a type is left to Sema.
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "Sema/Types.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace f16::hlsl {
namespace {

enum class Word {
  Ordinary,
  Ignored,
  /// A modifier of a declaration.
  Marked,
  TypeModifier
};

Word classify(StringRef Name) {
  return llvm::StringSwitch<Word>(Name)
      .Cases({"uniform", "shared", "center"}, Word::Ignored)
      .Cases({"precise", "linear", "centroid", "nointerpolation",
              "noperspective", "sample", "point", "line", "triangle", "lineadj",
              "triangleadj"},
             Word::Marked)
      .Cases(
          {"row_major", "column_major", "unorm", "snorm", "globallycoherent"},
          Word::TypeModifier)
      .Default(Word::Ordinary);
}

class Respeller final : public Rewriter {
public:
  using Rewriter::Rewriter;

private:
  bool addMark(StringRef Name, const Twine &Arguments = "") {
    return add("__attribute__((annotate(\"" + Name + "\"" + Arguments + ")))");
  }

  bool replace() override {
    switch (Source[At].getKind()) {
    case tok::l_brace:
      return openBrace();
    case tok::r_brace:
      return closeBrace();
    case tok::kw_namespace:
      NextBrace = Brace::Namespace;
      return false;
    case tok::kw_tbuffer:
    case tok::kw_cbuffer:
      NextBrace = Brace::Buffer;
      return false;
    case tok::semi:
      NextBrace = Brace::Other;
      InSampler = false;
      return false;
    case tok::kw_groupshared:
      return replaceGroupShared();
    case tok::kw_unsigned:
      // `unsigned int2`
      return getName(peek()).starts_with("int") &&
             peek(2).is(tok::identifier) && add("u" + getName(Source[++At]));
    case tok::kw_long:
    case tok::kw_double:
      if (peek().isOneOf(tok::kw_long, tok::kw_double) &&
          peek().isNot(Source[At].getKind()))
        refuse("HLSL has no 'long double'");
      return false;
    case tok::colon:
      return replacePackOffset();
    case tok::l_square:
      return dropHint() || lowerAttribute();
    case tok::numeric_constant:
      return replaceInfinity();
    case tok::identifier:
      return !follows(tok::period) && replaceWord();
    default:
      return false;
    }
  }

  bool openBrace() {
    if (std::exchange(InSampler, false)) {
      // The state that effect files gave a sampler means nothing to DXC.
      At = findClose(At, tok::r_brace) - 1;
      At += peek().is(tok::r_brace);
      return true;
    }
    Braces.push_back(std::exchange(NextBrace, Brace::Other));
    LocalDepth += Braces.back() == Brace::Other;
    return Braces.back() == Brace::Buffer && add("{}");
  }

  bool closeBrace() {
    if (Braces.empty())
      return false;
    Brace Closed = Braces.pop_back_val();
    LocalDepth -= Closed == Brace::Other;
    if (Closed == Brace::Buffer)
      add("cbuffer " + EndOfBuffer + Twine(At) + "{}");
    else
      Out.push_back(Source[At]);
    if (!LocalDepth)
      flushMatrixOrder();
    return true;
  }

  /// A pragma inside a function or struct waits for the end of that.
  void flushMatrixOrder() {
    if (!MatrixOrder.empty())
      add("[[clang::annotate(\"" + std::exchange(MatrixOrder, "") +
          "\")]] cbuffer __f16_order" + Twine(At) + "{}");
  }

  bool replaceGroupShared() {
    if (LocalDepth) {
      refuse("a 'groupshared' variable must be declared at file scope");
      return true;
    }
    if (!Out.empty() && Out.back().is(tok::kw_static))
      Out.pop_back();
    At += peek().is(tok::kw_static);
    return add("extern") && addMark("groupshared");
  }

  bool replacePackOffset() {
    if (getName(peek()) != "packoffset" || peek(2).isNot(tok::l_paren))
      return false;
    bool HasLane = peek(4).is(tok::period);
    StringRef Row = getName(peek(3)), Lane = HasLane ? getName(peek(5)) : "x";
    size_t Column = StringRef("xyzwrgba").find(Lane), Length = HasLane ? 6 : 4;
    uint16_t Number = 0;
    if (!Row.consume_front_insensitive("c") || Row.getAsInteger(10, Number) ||
        Lane.size() != 1 || Column == StringRef::npos ||
        peek(Length).isNot(tok::r_paren))
      return false;
    At += Length;
    return addMark("packoffset", "," + Twine(Number * 16 + Column % 4 * 4));
  }

  /// These advise a compiler, and never change a result.
  bool dropHint() {
    if (peek(2).isNot(tok::r_square) ||
        (At && !Source[At - 1].isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                                       tok::r_square, tok::r_paren, tok::colon,
                                       tok::kw_else)) ||
        !llvm::is_contained(
            {"fastopt", "allow_uav_condition", "forcecase", "call", "noinline"},
            getName(peek())) ||
        (!peek(3).getIdentifierInfo() && peek(3).isNot(tok::l_square)) ||
        (LocalDepth &&
         !peek(3).isOneOf(tok::kw_for, tok::kw_while, tok::kw_do,
                          tok::kw_switch) &&
         getName(peek()) == "call"))
      return false;
    At += 2;
    return true;
  }

  /// DXC takes an attribute's name in any case.
  bool lowerAttribute() {
    StringRef Name = getName(peek());
    if (get(At - 1).isOneOf(tok::identifier, tok::l_square) || Name.empty())
      return false;
    const Token &After = get(findClose(At, tok::r_square) + 1);
    if (After.isAnnotation() ||
        (!After.getIdentifierInfo() && After.isNot(tok::l_square)))
      return false;
    for (StringRef Known : {"numthreads", "unroll", "loop", "branch", "flatten",
                            "shader", "RootSignature", "WaveSize"})
      if (Name != Known && Name.equals_insensitive(Known) &&
          (!LocalDepth || After.isNot(tok::l_square))) {
        ++At;
        return add("[" + Known);
      }
    return false;
  }

  /// `1.#INF`
  bool replaceInfinity() {
    if (peek().isNot(tok::hash) || getName(peek(2)) != "INF")
      return false;
    At += 2;
    return add("__builtin_inff()");
  }

  /// A modifier is no keyword: `sample s;` declares an s of the type `sample`.
  bool precedesType() const {
    auto IsWord = [](const Token &Tok) {
      return !Tok.isAnnotation() && Tok.getIdentifierInfo();
    };
    return IsWord(peek()) &&
           (peek().isNot(tok::identifier) || IsWord(peek(2)) ||
            peek(2).isOneOf(tok::less, tok::coloncolon, tok::greater,
                            tok::greatergreater) ||
            // A cast, or one of a template's arguments.
            (peek(2).isOneOf(tok::r_paren, tok::comma) &&
             classify(getName(Source[At])) == Word::TypeModifier));
  }

  bool replaceWord() {
    StringRef Name = getName(Source[At]);
    switch (classify(Name)) {
    case Word::Ignored:
      return precedesType();
    case Word::Marked:
      return precedesType() && addMark(Name);
    case Word::TypeModifier:
      return precedesType() && replaceModifier(Name);
    case Word::Ordinary:
      break;
    }
    InSampler |=
        !LocalDepth && peek().is(tok::identifier) &&
        peek(2).isOneOf(tok::l_brace, tok::colon) &&
        llvm::is_contained({"SamplerState", "SamplerComparisonState"}, Name) &&
        !get(At - 1).isOneOf(tok::l_paren, tok::comma, tok::kw_in);
    if (Name == "discard" && peek().is(tok::semi))
      return add("__discard()");
    if (Name == "vk" && peek().is(tok::coloncolon))
      return replaceVulkanName();
    if (Name == "__f16_pack_matrix") {
      MatrixOrder = getName(Source[++At]);
      if (!LocalDepth)
        flushMatrixOrder();
      return true;
    }
    if (!LocalDepth && peek().is(tok::l_square) && peek(2).is(tok::r_square) &&
        peek(3).isOneOf(tok::colon, tok::semi))
      add("extern");
    return false;
  }

  bool replaceModifier(StringRef Name) {
    // Other specifiers may stand between the modifier and its type.
    while (peek().isOneOf(tok::kw_const, tok::kw_static, tok::kw_extern,
                          tok::kw_in, tok::kw_out, tok::kw_inout,
                          tok::kw_groupshared, tok::kw_volatile) ||
           classify(getName(peek())) == Word::Ignored ||
           classify(getName(peek())) == Word::Marked) {
      ++At;
      if (!replace())
        Out.push_back(Source[At]);
    }
    size_t Last = At + 1;
    while (classify(getName(get(Last))) == Word::TypeModifier)
      ++Last;
    while (get(Last + 1).is(tok::coloncolon))
      Last += 2;
    if (get(Last + 1).is(tok::less))
      Last = findClose(Last + 1, tok::greater);
    addAfter(Last, ">");
    return add("__" + Name + "<");
  }

  /// Clang drops these attributes unless the triple is SPIR-V's.
  bool replaceVulkanName() {
    StringRef Name = getName(peek(2));
    if (!Name.starts_with("stencil_ref_") &&
        !llvm::is_contained(
            {"binding", "builtin", "combinedImageSampler", "constant_id",
             "counter_binding", "depth_unchanged", "early_and_late_tests",
             "image_format", "index", "input_attachment_index", "location",
             "offset", "post_depth_coverage", "push_constant"},
            Name)) {
      refuse("'vk::" + Name + "' is not supported");
      return false;
    }
    bool HasArguments = peek(3).is(tok::l_paren);
    At += HasArguments ? 3 : 2;
    return add("clang::annotate(\"vk::" + Name +
               (HasArguments ? "\"," : "\")"));
  }

  enum class Brace { Namespace, Buffer, Other };

  SmallVector<Brace> Braces;
  Brace NextBrace = Brace::Other;
  /// How many of Braces belong to functions, structs and initialisers.
  unsigned LocalDepth = 0;
  bool InSampler = false;
  StringRef MatrixOrder;
};

} // namespace

Tokens respell(Preprocessor &PP, ArrayRef<Token> Source) {
  return Respeller(PP, Source).run();
}

} // namespace f16::hlsl
