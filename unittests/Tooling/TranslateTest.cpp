//===- TranslateTest.cpp - Other compilers' commands as Clang's -----------===//

#include "Tooling/Commands/Translate.h"
#include "Nvcc/Reader.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "gmock/gmock.h"
#include <random>

using namespace llvm;
using testing::HasSubstr;

namespace f16 {
namespace {

Expected<Translation> translateWords(ArrayRef<StringRef> Words, StringRef File,
                                     const ExtraFlags &Extra = {}) {
  return translate({File.str(), {"/", File, {Words.begin(), Words.end()}, ""}},
                   Extra);
}

/// The flags that \p Command gives, without those that every command gets or
/// that an installed CUDA toolkit adds; or the error. Its last word is the
/// file.
std::string flags(StringRef Command, const ExtraFlags &Extra = {}) {
  auto Words = to_vector(split(Command, ' '));
  Expected<Translation> Result = translateWords(Words, Words.back(), Extra);
  if (!Result)
    return toString(Result.takeError());
  if (Result->Args.empty())
    return "skipped";
  auto Kept = to_vector(drop_end(drop_begin(Result->Args)));
  erase_if(Kept, [](StringRef Arg) {
    return is_contained(
        {"-fsyntax-only", "-Wno-everything", "-Wliteral-range", "-Wf16"}, Arg);
  });
  std::string All = join(Kept, " ");
  for (const char *Toolkit : {"--cuda-path=.*__CUDA_API_VER_MINOR__=[0-9]+ ",
                              "-isystem [^ ]+/include -isystem [^ ]+/cccl ",
                              "-Xarch_device -mllvm=-nvvm-reflect[^ ]+ "
                              ".*-unroll-max-upperbound=128 "})
    All = Regex(Toolkit).sub("", All);
  return All;
}

/// The same for nvcc's flags.
std::string fromNvcc(StringRef Flags) {
  std::string All = flags(("/none/nvcc " + Flags + " k.cu").str());
  StringRef Result = All;
  Result.consume_back("-x cuda");
  return Result.trim().str();
}

TEST(Translate, Launchers) {
  EXPECT_EQ(flags("ccache distcc gcc -O2 a.c"), "-O2 -x c");
  EXPECT_EQ(flags("env A=/b /usr/bin/sccache g++ a.c"), "-x c++");
  EXPECT_EQ(flags("distcc -O2 a.c"), "-O2 -x c");
}

TEST(Translate, Languages) {
  EXPECT_EQ(flags("clang -x c++ a.c"), "-x c++");
  EXPECT_EQ(flags("/none/nvcc -x cu a.cpp"), "-x cuda");
  EXPECT_EQ(flags("/none/nvcc a.cpp"), "-x c++");
  EXPECT_EQ(flags("hipcc a.cpp"), "-nogpulib -x hip");
  EXPECT_EQ(flags("hipcc a.c"), "-x c");
  EXPECT_EQ(flags("icx -xHost a.c"), "-x c");
  EXPECT_EQ(flags("gcc -x assembler a.c"), "skipped");
  EXPECT_EQ(flags("gfortran a.f90"), "skipped");
}

TEST(Translate, TargetInTheProgramName) {
  EXPECT_EQ(flags("aarch64-linux-gnu-gcc-12 a.c"),
            "--target=aarch64-linux-gnu -x c");
  EXPECT_EQ(flags("aarch64-linux-gnu-g++ a.cc"),
            "--target=aarch64-linux-gnu -x c++");
  EXPECT_EQ(flags("riscv64-linux-gnu-clang-f16++ a.cc"),
            "--target=riscv64-linux-gnu -x c++");
}

TEST(Translate, DropsWhatWritesOrLoads) {
  EXPECT_EQ(flags("clang -c -o a.o -MD -MF a.d -MJ a.json -save-temps "
                  "-fplugin=p.so -mllvm -debug --offload-arch=native a.c"),
            "-x c");
}

TEST(Translate, Warnings) {
  EXPECT_EQ(flags("clang -Wall -Werror a.c"), "-Wall -Werror -x c");
  EXPECT_EQ(flags("gcc -Wall -Wlogical-op -Werror -Wno-f16-overflow a.c"),
            "-Werror -Wno-f16-overflow -x c");
}

TEST(Translate, OurFlags) {
  EXPECT_EQ(flags("clang-f16 -ff16-portable -Xarch_host -ff16-emulate a.cu"),
            "-Xclang=-ff16-portable -Xarch_host "
            "-fplugin-arg-f16_side--ff16-emulate -x cuda");
}

TEST(Translate, ExtraFlags) {
  EXPECT_EQ(flags("gcc -O2 -Wall a.c", {{"-O1"}, {"-Wshadow"}}),
            "-O1 -O2 -Wshadow -x c");
  EXPECT_EQ(flags("clang -- a.c", {{}, {"-I", "b"}}), "-I b -x c");
  EXPECT_EQ(flags("clang a.c", {{"-MD"}, {"-o", "a.o", "-fplugin=p.so"}}),
            "-x c");
  EXPECT_EQ(flags("gcc a.c", {{}, {"-ff16-emulate"}}),
            "-Xclang=-ff16-emulate -x c");
}

TEST(Translate, ExtraLanguage) {
  EXPECT_EQ(flags("gcc a.c", {{"-xc++"}, {}}), "-x c++");
  EXPECT_EQ(flags("gcc -x c a.c", {{"-xc++"}, {}}), "-x c");
  EXPECT_EQ(flags("gcc -x c a.c", {{}, {"-xc++"}}), "-x c++");
}

TEST(Nvcc, Values) {
  EXPECT_EQ(fromNvcc("-DA=1,B -D C --define-macro=D=1\\,2"),
            "-D A=1 -D B -D C -D D=1,2");
  EXPECT_EQ(fromNvcc("-I=a -Ib,c -isystem=d -include e"),
            "-I a -I b -I c -isystem d -include e");
  EXPECT_EQ(fromNvcc("-std c++20 -O3"), "-std=c++20 -O3");
  EXPECT_EQ(fromNvcc("-Xcompiler=-fPIC,-DA -Xcompiler -mavx2"),
            "-D A -mavx2 -fPIC");
}

TEST(Nvcc, Architectures) {
  EXPECT_EQ(
      fromNvcc("-arch=sm_90a"),
      "-U __CUDA_ARCH_LIST__ -D __CUDA_ARCH_LIST__=900 --offload-arch=sm_90a "
      "-Xarch_sm_90a -D__CUDA_ARCH_FAMILY_SPECIFIC__=900 "
      "-Xarch_sm_90a -D__CUDA_ARCH_SPECIFIC__=900");
  EXPECT_EQ(fromNvcc("-gencode arch=compute_86,code=sm_89 "
                     "--generate-code=code=[sm_75,compute_75],arch=compute_75"),
            "-U __CUDA_ARCH_LIST__ -D __CUDA_ARCH_LIST__=750,860 "
            "--offload-arch=sm_86 --offload-arch=sm_75");
  EXPECT_EQ(fromNvcc("-arch=native"), "");
}

TEST(Nvcc, FlagsThatClangMisreads) {
  EXPECT_EQ(fromNvcc("-ccbin g++ -Xptxas -O1 -Xcudafe -DX -t 4 -dlto"), "");
  EXPECT_EQ(fromNvcc("-dc"), "-D __CUDACC_RDC__ -fgpu-rdc");
  EXPECT_THAT(fromNvcc("-G"), HasSubstr("-D __CUDACC_DEBUG__"));
  EXPECT_EQ(fromNvcc("-Werror all-warnings"), "-Werror");
  EXPECT_EQ(fromNvcc("-Werror cross-execution-space-call"), "");
}

TEST(Nvcc, OptionsFileThatNamesItself) {
  SmallString<128> Path;
  int Descriptor;
  ASSERT_FALSE(sys::fs::createTemporaryFile("loop", "rsp", Descriptor, Path));
  FileRemover Remover(Path);
  raw_fd_ostream(Descriptor, /*shouldClose=*/true) << "-optf " << Path;
  EXPECT_THAT(fromNvcc(("-optf " + Path).str()), HasSubstr("more than 64"));
}

std::vector<std::string> fuzzVocabulary() {
  std::vector<std::string> Words;
  append_range(Words, split("k.cu a.c -- - @ @/none = , \" \\ \xff cu c++ none "
                            "sm_80 arch=compute_ sm_99999999999 true native "
                            "-ff16-emulate -Wf16 -Wp,-MD,x ccache -Xarch_host",
                            ' '));
  // As many of these as there are of each kind of flag.
  for (size_t I = 0; Words.size() < 2 * nvcc::flags().size(); ++I)
    Words.push_back(std::string(Words[I]));
  for (const nvcc::Flag &Flag : nvcc::flags())
    append_values(Words, ("-" + Flag.Short).str(), ("--" + Flag.Long).str());
  const opt::OptTable &Table = clang::getDriverOptTable();
  for (unsigned ID = 1; ID <= Table.getNumOptions(); ++ID)
    Words.push_back(Table.getOption(ID).getPrefixedName().str());
  return Words;
}

// Whatever the command, the result reads its one file and writes nothing.
// F16_FUZZ_ROUNDS makes the run longer.
TEST(Translate, Fuzz) {
  using namespace clang::options;
  std::vector<std::string> Vocabulary = fuzzVocabulary();
  std::mt19937 Random(16); // NOLINT(bugprone-random-generator-seed)
  auto Pick = [&] {
    size_t Range = Random() % 3 ? 4 * nvcc::flags().size() : Vocabulary.size();
    return Vocabulary[Random() % Range];
  };
  unsigned Rounds = 3000, Translated = 0;
  to_integer(StringRef(std::getenv("F16_FUZZ_ROUNDS")), Rounds);

  for (unsigned Round = 0; Round < Rounds; ++Round) {
    const char *Programs[] = {"/none/nvcc", "gcc", "clang", "hipcc", "ccache"};
    std::vector<std::string> Words = {Programs[Random() % std::size(Programs)]};
    for (unsigned Left = Random() % 10; Left; --Left) {
      Words.push_back(Pick());
      if (Random() % 4 == 0)
        Words.back() += (Random() % 2 ? "=" : "") + Pick();
    }
    std::optional<Translation> Result = expectedToOptional(
        translateWords(to_vector_of<StringRef>(Words), "k.cu"));
    if (!Result || Result->Args.empty())
      continue;
    ++Translated;

    SCOPED_TRACE(join(Words, " ") + " gave " + join(Result->Args, " "));
    unsigned MissingIndex, MissingCount;
    opt::InputArgList Args = clang::getDriverOptTable().ParseArgs(
        map_to_vector(drop_begin(Result->Args),
                      [](const std::string &Arg) { return Arg.c_str(); }),
        MissingIndex, MissingCount, opt::Visibility(ClangOption));
    ASSERT_THAT(Args.getAllArgValues(OPT_INPUT), testing::ElementsAre("k.cu"));
    ASSERT_TRUE(Args.getLastArg(OPT_Action_Group)
                    ->getOption()
                    .matches(OPT_fsyntax_only));
    ASSERT_FALSE(Args.hasArg(OPT_o, OPT_M_Group, OPT_save_temps_EQ));
  }
  EXPECT_GT(Translated, Rounds / 2);
}

} // namespace
} // namespace f16
