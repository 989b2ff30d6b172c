//===- OptionsTest.cpp ----------------------------------------------------===//

#include "clang-f16/Basic/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace f16 {
namespace {

/// "our flags | the other arguments".
std::string split(llvm::SmallVector<const char *> Args) {
  auto Join = [](llvm::ArrayRef<const char *> Words) {
    return llvm::join(llvm::to_vector_of<llvm::StringRef>(Words), " ");
  };
  Options Opts = extractOptions(Args);
  return Join(Opts.flags()) + "|" + Join(Args);
}

TEST(Options, Extraction) {
  EXPECT_EQ(split({"-O2", "a.c"}), "|-O2 a.c");
  EXPECT_EQ(split({"-ff16-emulate", "a.c"}), "-ff16-emulate|a.c");
  EXPECT_EQ(split({"-ff16-portable", "-fno-f16-portable"}), "|");
  EXPECT_EQ(split({"-ff16-lowering", "-fno-f16-lowering"}),
            "-fno-f16-lowering|");
  EXPECT_EQ(split({"-Xclang", "-ff16-emulate"}), "|-Xclang -ff16-emulate");
  EXPECT_EQ(split({"-Xlinker", "-o", "-ff16-emulate"}),
            "-ff16-emulate|-Xlinker -o");
}

TEST(Options, Sanitizers) {
  EXPECT_EQ(split({"-fsanitize=f16"}),
            "-fsanitize=f16-overflow -fsanitize=f16-nan|");
  EXPECT_EQ(split({"-fsanitize=address,f16-nan,undefined"}),
            "-fsanitize=f16-nan|-fsanitize=address,undefined");
  EXPECT_EQ(split({"-fsanitize=f16,f16-underflow", "-fno-sanitize=f16"}), "|");
  EXPECT_EQ(split({"-fsanitize=f16", "-fno-sanitize=all"}),
            "|-fno-sanitize=all");
  EXPECT_EQ(split({"-fno-sanitize-recover", "-fsanitize=f16",
                   "-fsanitize-recover=f16-nan"}),
            "-fsanitize=f16-overflow -fno-sanitize-recover=f16-overflow "
            "-fsanitize=f16-nan|-fno-sanitize-recover");
  EXPECT_EQ(split({"-fsanitize=f16-absorption", "-fsanitize-trap=f16"}),
            "-fsanitize=f16-absorption -fsanitize-trap=f16-absorption|");
  EXPECT_EQ(split({"-fsanitize=f16-typo", "-fsanitize="}),
            "|-fsanitize=f16-typo -fsanitize=");
}

} // namespace
} // namespace f16
