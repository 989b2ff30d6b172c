//===- HoverTest.cpp ------------------------------------------------------===//

#include "clang-f16/Sema/Hover.h"
#include "clang-f16/Frontend/Action.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Tooling.h"
#include "gmock/gmock.h"
#include <map>

using namespace clang;
using testing::HasSubstr;
using testing::IsEmpty;

namespace f16 {
namespace {

/// What is shown, by the text that it is shown for.
using Hovers = std::map<std::string, std::string>;

struct Collector : ASTConsumer {
  explicit Collector(Hovers &Found) : Found(Found) {}
  void HandleTranslationUnit(ASTContext &Ctx) override {
    for (const ConstantInfo &Info : findConstants(Ctx))
      Found.emplace(
          Lexer::getSourceText(CharSourceRange::getTokenRange(Info.Range),
                               Ctx.getSourceManager(), Ctx.getLangOpts()),
          Info.toMarkdown());
  }
  Hovers &Found;
};

struct CollectAction : ASTFrontendAction {
  explicit CollectAction(Hovers &Found) : Found(Found) {}
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Collector>(Found);
  }
  Hovers &Found;
};

Hovers hover(StringRef Code) {
  Hovers Found;
  EXPECT_TRUE(tooling::runToolOnCodeWithArgs(
      wrapAction(std::make_unique<CollectAction>(Found), Options()), Code,
      {"--target=x86_64-linux-gnu", "-w"}));
  return Found;
}

TEST(Hover, ShowsValueBitsAndError) {
  EXPECT_EQ(hover("_Float16 X = 0.1f16;")["0.1f16"],
            "`_Float16`\n\n"
            "- stored value: 0.0999755859375\n"
            "- bits: `0x2e66` (`0 01011 1001100110`)\n"
            "- rounding error: -2.441e-05 (0.0244% of 0.1)");
  EXPECT_EQ(hover("__bf16 X = 0.1bf16;")["0.1bf16"],
            "`__bf16`\n\n"
            "- stored value: 0.10009765625\n"
            "- bits: `0x3dcd` (`0 01111011 1001101`)\n"
            "- rounding error: 9.766e-05 (0.0977% of 0.1)");
}

TEST(Hover, TheEndsOfTheRange) {
  EXPECT_THAT(hover("_Float16 X = 2;")["2"], HasSubstr("error: none"));
  EXPECT_THAT(hover("_Float16 X = -1e9f;")["-1e9f"],
              HasSubstr("-1e+09 overflows"));
  EXPECT_THAT(hover("_Float16 X = 1e-9;")["1e-9"], HasSubstr("(100% of"));
}

TEST(Hover, NamesAndMacros) {
  Hovers Found = hover("#define THIRD (1.0f / 3)\n"
                       "const _Float16 Tenth = 0.1;\n"
                       "void f(_Float16 *P) { *P = THIRD; *P *= (Tenth); }");
  EXPECT_THAT(Found["THIRD"], HasSubstr("0x3555"));
  EXPECT_THAT(Found["Tenth"], HasSubstr("% of 0.1)"));
  EXPECT_EQ(Found["(Tenth)"], Found["Tenth"]);
}

TEST(Hover, ConversionFunctionsRoundTheirOwnWay) {
  Hovers Found = hover("struct __half {};\n"
                       "__half __float2half_ru(float);\n"
                       "__half X = __float2half_ru(0.1f);");
  EXPECT_THAT(Found["0.1f"], HasSubstr("0x2e67"));
  EXPECT_EQ(Found["__float2half_ru(0.1f)"], Found["0.1f"]);
}

TEST(Hover, NothingElse) {
  EXPECT_THAT(hover("float F = 0.1f; _Float16 X = F, Y = X * X;"), IsEmpty());
}

} // namespace
} // namespace f16
