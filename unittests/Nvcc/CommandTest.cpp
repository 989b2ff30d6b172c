//===- CommandTest.cpp - Reading nvcc's command line ----------------------===//

#include "Nvcc/Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

namespace f16::nvcc {
namespace {

Command command(StringRef Line) {
  return cantFail(parse(splitWords(Line), "/"));
}

/// Each target as its virtual name, then its real ones, and + if PTX is kept.
std::string targets(StringRef Line) {
  Arguments All;
  for (const Target &T : command(Line).Targets) {
    All.push_back(T.Virtual.name());
    for (Architecture Real : T.Real)
      All.back() += ":" + Real.name();
    All.back() += T.KeepsPTX ? "+" : "";
  }
  return join(All, " ");
}

std::string refusals(StringRef Line) {
  return join(command(Line).Refusals, "; ");
}

TEST(NvccCommand, Targets) {
  EXPECT_EQ(targets("-arch sm_80"), "80:80+");
  EXPECT_EQ(targets("-arch=compute_80"), "80+");
  EXPECT_EQ(targets("-arch=sm_100f"), "100f:100f+ 100+");
  EXPECT_EQ(targets("-arch=compute_80 -code=sm_80,sm_86"), "80:80:86");
  EXPECT_EQ(targets("-gencode arch=compute_80,code=sm_80 "
                    "-gencode=arch=compute_80,code=compute_80"),
            "80:80+");
  EXPECT_EQ(targets(R"(-gencode 'arch=compute_90a,code="sm_90a,compute_90a"')"),
            "90a:90a+");
  EXPECT_EQ(targets("--cuda-gpu-arch=sm_80 --offload-arch=sm_90 "
                    "--no-cuda-include-ptx=sm_80"),
            "80:80 90:90+");
  EXPECT_EQ(command("-arch=all-major").TargetSet, "all-major");
}

TEST(NvccCommand, Phases) {
  EXPECT_EQ(command("a.cu").Goal, Phase::Link);
  EXPECT_EQ(command("-c -ptx").Goal, Phase::PTX);
  EXPECT_EQ(command("-dlink -shared").Goal, Phase::DeviceLink);
  EXPECT_TRUE(command("-dc").Relocatable);
  EXPECT_FALSE(command("-rdc=true -dw").Relocatable);
  EXPECT_TRUE(command("-S --cuda-device-only").IsForClang);
  EXPECT_EQ(command("--threads=3 -t0").Threads, 0U);
}

TEST(NvccCommand, EachSideGetsItsOwn) {
  const Command C = command(
      "-O2 -g -Xcompiler -ffast-math,-DA -Xcompiler '-Wall -Wf16' -fwrapv");
  EXPECT_THAT(C.Source, ElementsAre("-DA", "-Wf16", "-fwrapv"));
  EXPECT_THAT(C.Host,
              ElementsAre("-ffast-math", "-Wall", "-Wf16", "-O2", "-g"));
  EXPECT_THAT(C.Device, Contains("-O3"));
  EXPECT_THAT(command("-forward-unknown-to-host-compiler -ffast-math").Host,
              ElementsAre("-ffast-math"));
  EXPECT_THAT(command("-Xptxas -v,-O2 -maxrregcount 32").Ptxas,
              ElementsAre("-v", "-O2", "--maxrregcount=32"));
}

TEST(NvccCommand, AFlagOverridesFastMath) {
  const char *Flushes = "-fgpu-flush-denormals-to-zero";
  EXPECT_THAT(command("--use_fast_math").Device, Contains(Flushes));
  EXPECT_THAT(command("--ftz=false --use_fast_math").Device,
              Not(Contains(Flushes)));
}

TEST(NvccCommand, ClangsSpellings) {
  EXPECT_THAT(command("-Werror a.cu -Werror=shadow").Source,
              ElementsAre("-Werror=shadow", "-Werror"));
  EXPECT_THAT(command("-DF=f(a,b) --cuda-gpu-arch=sm_80").Source,
              ElementsAre("-DF=f(a,b)"));
  EXPECT_THAT(command("-target x86_64 -mllvm -o").Source,
              ElementsAre("-target", "x86_64", "-mllvm", "-o"));
}

TEST(NvccCommand, RefusalsNameTheFlag) {
  EXPECT_THAT(refusals("-dlto"), HasSubstr("'-dlto' needs"));
  EXPECT_THAT(refusals("-gencode arch=compute_80,code=lto_80"),
              HasSubstr("code=lto_80' asks"));
  EXPECT_THAT(refusals("-arch=compute_90 -code=sm_80"), HasSubstr("'sm_80'"));
  EXPECT_THAT(refusals("-arch=gfx90a"), HasSubstr("'-arch=gfx90a'"));
  EXPECT_THAT(refusals("--ftz yes"), HasSubstr("'--ftz yes' needs one of"));
  EXPECT_THAT(refusals("-Xcudafe --instantiate=all"), HasSubstr("-Xcudafe"));
  EXPECT_EQ(refusals("-Xcudafe --diag_suppress=177,186 -diag-suppress 20012"),
            "");
}

TEST(NvccCommand, TableAgreesWithTheHelp) {
  ErrorOr<std::string> Program = sys::findProgramByName("nvcc");
  if (!Program)
    GTEST_SKIP() << "nvcc is not installed";
  SmallString<128> Path;
  ASSERT_FALSE(sys::fs::createTemporaryFile("help", "txt", Path));
  FileRemover Remover(Path);
  ASSERT_EQ(sys::ExecuteAndWait(*Program, {*Program, "--help"}, std::nullopt,
                                {std::nullopt, Path.str(), std::nullopt}),
            0);
  auto Help = MemoryBuffer::getFile(Path);
  ASSERT_TRUE(Help);

  // --define-macro <def>,...     (-D)
  Regex Heading(R"(^--([^ ]+) *(.*)\(-([^ ]+)\) *$)");
  unsigned Count = 0;
  for (StringRef Line : split((*Help)->getBuffer(), '\n')) {
    // The help gives these no value or no short name, which they have.
    if (!Line.starts_with("--") ||
        is_contained(
            {"--dependency-output", "--no-align-double", "--qpp-config"},
            Line.split(' ').first))
      continue;
    ++Count;
    SmallVector<StringRef> Parts;
    ASSERT_TRUE(Heading.match(Line, &Parts)) << Line.str();
    auto Arity = Parts[2].empty()            ? Flag::None
                 : Parts[2].contains(",...") ? Flag::List
                                             : Flag::One;
    EXPECT_TRUE(any_of(flags(), [&](const Flag &F) {
      // The commas of an architecture do not make a list.
      return F.Long == Parts[1] && F.Short == Parts[3] &&
             (F.Arity == Arity || F.Short == "gencode");
    })) << Line.str();
  }
  EXPECT_GT(Count, 100U);
}

} // namespace
} // namespace f16::nvcc
