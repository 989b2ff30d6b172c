//===- LibraryTypesTest.cpp -----------------------------------------------===//

#include "clang-f16/Sema/LibraryTypes.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace clang;

namespace f16 {
namespace {

/// What the table says of the variable or function that \p Code declares last.
std::string describe(StringRef Code) {
  registerLibraryTypeAttributes();
  std::unique_ptr<ASTUnit> Unit = tooling::buildASTFromCode(Code);
  if (Unit->getDiagnostics().hasErrorOccurred())
    return "error";
  auto Name = [](const llvm::fltSemantics *Format) {
    return Format == &llvm::APFloat::IEEEhalf() ? "half" : "bfloat";
  };
  const Decl *Last = *std::prev(Unit->top_level_end());
  if (const auto *Function = dyn_cast<FunctionDecl>(Last)) {
    std::optional<Converter> Found = getConverter(*Function);
    if (!Found)
      return "";
    return llvm::formatv("{0} {1}", Found->Narrows ? "to" : "from",
                         Name(Found->Format));
  }
  auto Found = getLibraryType(cast<VarDecl>(Last)->getType());
  if (!Found)
    return "";
  return llvm::formatv("{0}: {1} of {2} {3}", Found->Name,
                       Found->IsClass ? "class" : "bits", Found->Lanes,
                       Name(Found->Format));
}

TEST(LibraryTypes, Classes) {
  EXPECT_EQ(describe("struct __half2; extern __half2 X;"),
            "__half2: class of 2 half");
  EXPECT_EQ(describe("namespace c10 { struct Half {}; } using H = c10::Half;"
                     "const H X{};"),
            "c10::Half: class of 1 half");
  EXPECT_EQ(
      describe("namespace Imath_3_1 { class half {}; } Imath_3_1::half X;"),
      "Imath::half: class of 1 half");
  EXPECT_EQ(describe("typedef struct { short B; } ggml_bf16_t; ggml_bf16_t X;"),
            "ggml_bf16_t: class of 1 bfloat");
}

TEST(LibraryTypes, Namesakes) {
  EXPECT_EQ(describe("struct Half {}; Half X;"), "");
  EXPECT_EQ(describe("namespace c100 { struct Half {}; } c100::Half X;"), "");
  EXPECT_EQ(describe("namespace my { struct __half {}; } my::__half X;"), "");
  EXPECT_EQ(describe("typedef float ggml_half; ggml_half X;"), "");
}

TEST(LibraryTypes, Typedefs) {
  EXPECT_EQ(describe("typedef unsigned short ggml_fp16_t;"
                     "typedef ggml_fp16_t Mine; Mine X;"),
            "ggml_fp16_t: bits of 1 half");
  EXPECT_EQ(describe("typedef unsigned short ggml_fp16_t; unsigned short X;"),
            "");
}

TEST(LibraryTypes, Converters) {
  EXPECT_EQ(describe("unsigned short ggml_fp32_to_fp16(float);"), "to half");
  EXPECT_EQ(describe("struct B {}; float ggml_bf16_to_fp32(B);"),
            "from bfloat");
  EXPECT_EQ(describe("void ggml_fp32_to_fp16();"), "");
}

TEST(LibraryTypes, Attributes) {
  EXPECT_EQ(describe("struct [[f16::half]] P; struct P { short A, B; }; P X;"),
            "P: class of 2 half");
  EXPECT_EQ(describe("template <int> struct [[f16::bfloat]] B { short A; };"
                     "B<1> X;"),
            "B: class of 1 bfloat");
  EXPECT_EQ(describe("typedef short B __attribute__((f16_bfloat)); B X;"),
            "B: bits of 1 bfloat");
  EXPECT_EQ(describe("__attribute__((f16_half)) short pack(double);"),
            "to half");
  EXPECT_EQ(describe("[[f16::half]] int X;"), "error");
  EXPECT_EQ(describe("[[f16::half]] float twice(float);"), "error");
}

} // namespace
} // namespace f16
