//===- Kernel.cpp - Running what the passes emit for a target -------------===//

#include "Kernel.h"
#include "GPUModel.h"
#include "clang-f16/Lowering/Passes.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include <regex>
#include <xmmintrin.h>

using namespace llvm;

namespace f16::test {
namespace {

constexpr const char *X86 = "x86_64-linux-gnu", *PTX = "nvptx64-nvidia-cuda",
                     *AMD = "amdgcn-amd-amdhsa";
const Machine Machines[] = {{X86, "x86-64"},
                            {X86, "x86-64", true},
                            {X86, "x86-64-v3"},
                            {"i686-linux-gnu", "i686"},
                            {"aarch64-linux-gnu", "generic"},
                            {PTX, "sm_50"},
                            {PTX, "sm_80"},
                            {PTX, "sm_80", true},
                            {AMD, "kaveri"},
                            {AMD, "tonga", true},
                            {AMD, "gfx900"},
                            {AMD, "gfx1100"},
                            {"spirv64", ""}};

std::string loopAround(const Formula &F, bool Flushes, unsigned Lanes) {
  std::string Loads;
  auto [Result, Arguments] = StringRef(F.Types).split(' ');
  char Name = 'a';
  for (StringRef Type : split(Arguments, ' '))
    Loads += formatv("%at.{0} = getelementptr {1}, ptr %in.{0}, i64 %i\n"
                     "%{0} = load [{1}], ptr %at.{0}, align 1\n",
                     Name++, Type);
  return formatv(R"(
    define void @f(ptr noalias %out, ptr %in.a, ptr %in.b, ptr %in.c, i64 %n)
        {0} "denormal-fp-math-f32"="{1}" {{
    entry:
      br label %loop
    loop:
      %i = phi i64 [ 0, %entry ], [ %next, %loop ]
      {2} {3}
      %at = getelementptr {4}, ptr %out, i64 %i
      store [{4}] %r, ptr %at, align 1
      %next = add i64 %i, {5}
      %more = icmp ult i64 %next, %n
      br i1 %more, label %loop, label %done
    done:
      ret void
    })",
                 StringRef(F.Text).contains("constrained") ? "strictfp" : "",
                 Flushes ? "preserve-sign" : "ieee", Loads, F.Text, Result,
                 Lanes)
             .str() +
         F.Declarations;
}

void lowerFor(const Machine &Target, Module &M) {
  M.setTargetTriple(Triple(Target.Triple));
  LoweringOptions Opts;
  Opts.Default = {Target.CPU, ""};
  PassBuilder Builder;
  registerLoweringPasses(Builder, Opts);
  ModuleAnalysisManager Analyses;
  Builder.registerModuleAnalyses(Analyses);
  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, "f16-prepare,f16-lower"));
  Passes.run(M, Analyses);
  if (verifyModule(M, &errs()))
    reportFatalInternalError("the passes made an invalid module");
}

} // namespace

ArrayRef<Machine> machines() { return Machines; }

Formula ownFunction(StringRef Name, unsigned Arguments) {
  const char *Parameters = Arguments == 1 ? "[T] %a" : "[T] %a, [T] %b";
  return {Arguments == 1 ? "T T" : "T T T",
          formatv("%r = call [T] @own({0})", Parameters),
          formatv(R"(declare [T] @own({0}) "f16-function"="{1}")", Parameters,
                  Name)};
}

Kernel::Kernel(const Machine &Target, StringRef Type, const Formula &F,
               Options Opts)
    : Flushes(Target.FlushesFloat) {
  static const std::regex TheType(R"(\bT\b)"), Shaped(R"(\[(\w+)\])"),
      Constant(R"(\((-?\d\.\d)\))");
  std::string Text = loopAround(F, Flushes, Opts.Lanes);
  Text = std::regex_replace(Text, Constant,
                            Opts.Lanes == 1 ? "$1" : "splat (T $1)");
  Text = std::regex_replace(Text, TheType, Type.str());
  Text = std::regex_replace(
      Text, Shaped,
      Opts.Lanes == 1 ? "$1" : "<" + utostr(Opts.Lanes) + " x $1>");

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Context);
  if (!M)
    reportFatalInternalError(Problem.getMessage() + "\n" + Text);
  lowerFor(Target, *M);
  LargestError = modelGPUInstructions(*M);
  lowerFor({X86, "x86-64"}, *M);

  Code.emplace(*M, Opts.Optimize);
  Entry = Code->function<std::remove_pointer_t<decltype(Entry)>>("f");
  if (LargestError)
    ErrorSetting = Code->function<int>(ModelErrorName);
}

SmallVector<int> Kernel::errors() const {
  return to_vector(seq_inclusive(-LargestError, LargestError));
}

void Kernel::run(int Error, size_t Count, void *Results, const void *A,
                 const void *B, const void *C) const {
  if (ErrorSetting)
    *ErrorSetting = Error;
  constexpr unsigned FlushInputsAndResults = 0x8040;
  unsigned Mode = _mm_getcsr() & FlushInputsAndResults;
  _mm_setcsr(_mm_getcsr() | (Flushes ? FlushInputsAndResults : 0));
  Entry(Results, A, B, C, Count);
  _mm_setcsr((_mm_getcsr() & ~FlushInputsAndResults) | Mode);
}

} // namespace f16::test
