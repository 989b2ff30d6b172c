//===- Passes.cpp - The sanitizer in LLVM's pipeline ----------------------===//

#include "Steps.h"
#include "clang-f16/Numerics/SanitizerChecks.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// Keeps IR that is compiled again from getting a second set of checks.
constexpr StringLiteral SanitizedFlag = "f16.sanitized";

struct SanitizerPass : PassInfoMixin<SanitizerPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    Step(M, *All, Analyses);
    return All->Kinds.empty() ? PreservedAnalyses::all()
                              : PreservedAnalyses::none();
  }

  void (*Step)(Module &, Tables &, ModuleAnalysisManager &);
  std::shared_ptr<Tables> All;
};

void start(Module &M, Tables &All, ModuleAnalysisManager &Analyses) {
  if (M.getModuleFlag(SanitizedFlag))
    return;
  M.addModuleFlag(Module::Max, SanitizedFlag, 1);
  for (Function &F : M)
    insertChecks(F, All);
  // It erases functions.
  Analyses.clear();
  passContexts(M, All);
}

void afterInlining(Module &M, Tables &All, ModuleAnalysisManager &Analyses) {
  auto &OfFunctions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  for (Function &F : M)
    prepareLoops(F, All, OfFunctions);
  // Lowering would take these for functions that pass 16-bit floats.
  for (Function &F : make_early_inc_range(M))
    if (F.getName().starts_with(SanitizerCheckPrefix) &&
        any_of(F.getFunctionType()->params(), numerics::Format::of))
      F.eraseFromParent();
}

void end(Module &M, Tables &All, ModuleAnalysisManager &) {
  expandChecks(M, All);
}

} // namespace

void registerPasses(PassBuilder &Builder, const PassOptions &Opts,
                    function_ref<void()> Lowering) {
  auto All = std::make_shared<Tables>(Opts);
  auto Adding = [=](auto *Step) {
    return [=](ModulePassManager &Passes, auto...) {
      Passes.addPass(SanitizerPass{{}, Step, All});
    };
  };
  Builder.registerPipelineStartEPCallback(Adding(start));
  Lowering();
  Builder.registerOptimizerEarlyEPCallback(Adding(afterInlining));
  Builder.registerOptimizerLastEPCallback(Adding(end));
}

} // namespace f16::sanitizer
