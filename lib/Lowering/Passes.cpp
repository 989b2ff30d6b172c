//===- Passes.cpp - The steps of lowering, in order -----------------------===//

#include "clang-f16/Lowering/Passes.h"
#include "ABI/ABI.h"
#include "Guards.h"
#include "Lower.h"
#include "PTX/PTX.h"
#include "Prepare/Prepare.h"
#include "Tuning/Tuning.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// Where in LLVM's pipeline a step runs.
enum class Stage { Start, AfterInlining, BeforeVectoriser, End };

/// Whether a step also runs under -fno-f16-lowering, for the emulated types and
/// for -ff16-portable.
enum Scope { Always, WhenLowering };

struct Step {
  using ModuleStep = bool(Module &, Context &);
  using FunctionStep = bool(Function &, Context &);

  constexpr Step(StringLiteral Name, Stage When, Scope Runs, ModuleStep *Run)
      : Name(Name), When(When), Runs(Runs), OnModule(Run) {}
  /// It gets only the functions that have 16-bit values.
  constexpr Step(StringLiteral Name, Stage When, Scope Runs, FunctionStep *Run)
      : Name(Name), When(When), Runs(Runs), OnFunction(Run) {}

  StringLiteral Name;
  Stage When;
  Scope Runs;
  ModuleStep *OnModule = nullptr;
  FunctionStep *OnFunction = nullptr;
};

bool defineHelpers(Module &M, Context &) { return defineComplexHelpers(M); }
bool defineTypes(Module &M, Context &) { return defineTypeInfo(M); }
bool replaceCalls(Module &M, Context &C) {
  return replaceLibraryCalls(M, C.Known);
}
bool joinVariables(Module &M, Context &) { return joinStaticVariables(M); }
bool widenReports(Module &M, Context &) { return widenSanitizerReports(M); }
bool mendMasks(Function &F, Context &) { return mendMaskOutputs(F); }
bool retypeAssembly(Function &F, Context &C) {
  return retypeAssemblyOperands(F, C.target(F));
}
bool retypeModule(Module &M, Context &C) {
  return retypeSignatures(M, C.Known.of(M));
}

// clang-format off
constexpr Step Steps[] = {
    {"f16-import-functions",     Stage::Start,            Always,       importOwnFunctions},
    {"f16-lift-divisions",       Stage::Start,            WhenLowering, liftDivisions},
    {"f16-define-helpers",       Stage::Start,            WhenLowering, defineHelpers},
    {"f16-define-type-info",     Stage::Start,            Always,       defineTypes},
    {"f16-join-variables",       Stage::Start,            Always,       joinVariables},
    {"f16-replace-calls",        Stage::Start,            WhenLowering, replaceCalls},
    {"f16-widen-reports",        Stage::Start,            WhenLowering, widenReports},
    {"f16-convert-stored",       Stage::Start,            Always,       convertStoredHalves},
    {"f16-mend-masks",           Stage::Start,            WhenLowering, mendMasks},
    {"f16-mark-intrinsics",      Stage::Start,            WhenLowering, markNamedInstructions},
    {"f16-undo-promotions",      Stage::Start,            WhenLowering, undoPromotions},
    {"f16-fence-atomics",        Stage::Start,            WhenLowering, fenceOrderedAccesses},
    {"f16-make-portable",        Stage::Start,            Always,       makePortable},
    {"f16-guard-widenings",      Stage::Start,            WhenLowering, guardWidenings},
    {"f16-guard-results",        Stage::Start,            WhenLowering, guardResults},

    {"f16-prefer-wide-vectors",  Stage::AfterInlining,    WhenLowering, preferWideVectors},
    {"f16-retarget",             Stage::AfterInlining,    WhenLowering, retargetForDispatch},

    {"f16-drop-guards",          Stage::BeforeVectoriser, WhenLowering, dropGuards},
    {"f16-hint-loops",           Stage::BeforeVectoriser, WhenLowering, hintLoops},
    {"f16-vectorise-extremes",   Stage::BeforeVectoriser, WhenLowering, vectoriseExtremes},
    {"f16-key-extremes",         Stage::BeforeVectoriser, WhenLowering, keyExtremes},
    {"f16-vectorise-searches",   Stage::BeforeVectoriser, WhenLowering, vectoriseSearches},
    {"f16-carry-sums",           Stage::BeforeVectoriser, WhenLowering, carrySumsInFloat},
    {"f16-hide-sums",            Stage::BeforeVectoriser, WhenLowering, hideOrderedSums},
    {"f16-hide-functions",       Stage::BeforeVectoriser, Always,       hideFunctions},
    {"f16-expand-loops",         Stage::BeforeVectoriser, Always,       expandInLoops},
    {"f16-hide-widenings",       Stage::BeforeVectoriser, WhenLowering, hideWidenings},

    {"f16-split-versions",       Stage::End,              WhenLowering, splitVersions},
    {"f16-drop-last-guards",     Stage::End,              WhenLowering, dropGuards},
    {"f16-optimise-ptx",         Stage::End,              WhenLowering, optimiseInlinePTX},
    {"f16-keep-subnormals",      Stage::End,              WhenLowering, keepSubnormals},
    {"f16-restore-sums",         Stage::End,              Always,       restoreOrderedSums},
    {"f16-expand-conversions",   Stage::End,              Always,       expandLateConversions},
    {"f16-restore-functions",    Stage::End,              Always,       restoreFunctions},
    {"f16-split-blocks",         Stage::End,              WhenLowering, splitLongBlocks},
    {"f16-share-expansions",     Stage::End,              Always,       shareExpansions},
    {"f16-expand",               Stage::End,              Always,       expandOperations},
    {"f16-isolate-conversions",  Stage::End,              WhenLowering, isolateConversions},
    {"f16-spill-vector-bits",    Stage::End,              Always,       spillVectorBits},
    {"f16-convert-pairs",        Stage::End,              WhenLowering, convertPairs},
    {"f16-shadow-recurrences",   Stage::End,              WhenLowering, shadowRecurrences},
    {"f16-restore-widenings",    Stage::End,              WhenLowering, restoreWidenings},
    {"f16-pack-gathers",         Stage::End,              WhenLowering, packGathers},
    {"f16-untie-loads",          Stage::End,              WhenLowering, untieScalarLoads},
    {"f16-retype-assembly",      Stage::End,              Always,       retypeAssembly},
    {"f16-retype-signatures",    Stage::End,              Always,       retypeModule},
    {"f16-define-conversions",   Stage::End,              WhenLowering, defineLinkTimeHelpers},
    {"f16-remove-leftovers",     Stage::End,              Always,       removeLeftovers},
    {"f16-pin-lanes",            Stage::End,              WhenLowering, pinLanes},
    {"f16-hide-constants",       Stage::End,              WhenLowering, hideConstants},
};
// clang-format on

ArrayRef<Step> stepsOf(Stage When) {
  auto IsIn = [&](const Step &S) { return S.When == When; };
  return ArrayRef(Steps).drop_until(IsIn).take_while(IsIn);
}

/// Runs consecutive steps of one stage.
struct StepsPass : PassInfoMixin<StepsPass> {
  static bool isRequired() { return true; }

  bool isEnabled(const Step &S) const {
    return S.Runs == Always || !Shared->options().OnlyEmulated;
  }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    Shared->Level = Level;
    if (Part.front().When == Stage::AfterInlining)
      Shared->Analyses =
          &Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M)
               .getManager();
    bool Changed = false, MustLook = true;
    SmallVector<Function *> Functions;
    for (const Step &S : Part) {
      if (!isEnabled(S))
        continue;
      if (S.OnModule) {
        bool Did = S.OnModule(M, *Shared);
        MustLook |= Did;
        Changed |= Did;
        continue;
      }
      if (std::exchange(MustLook, false))
        Functions =
            to_vector(make_pointer_range(make_filter_range(M, has16BitValues)));
      Shared->Has16BitValues |= !Functions.empty();
      for (Function *F : Functions)
        Changed |= S.OnFunction(*F, *Shared);
    }
    Shared->Analyses = nullptr;
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

  /// For the stage before the vectoriser. A GPU's loops are not vectorised, and
  /// its sequences are best left alone.
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    if (F.hasOptNone() || isBaseline(F) || !has16BitValues(F) ||
        Shared->target(F).isGPU())
      return PreservedAnalyses::all();
    Shared->Level = Level;
    Shared->Analyses = &Analyses;
    for (const Step &S : Part)
      if (isEnabled(S) && S.OnFunction(F, *Shared))
        Analyses.invalidate(F, PreservedAnalyses::none());
    Shared->Analyses = nullptr;
    return PreservedAnalyses::none();
  }

  std::shared_ptr<Context> Shared;
  ArrayRef<Step> Part;
  OptimizationLevel Level = OptimizationLevel::O2;
};

struct KeepRolledPass : PassInfoMixin<KeepRolledPass> {
  PreservedAnalyses run(Loop &L, LoopAnalysisManager &,
                        LoopStandardAnalysisResults &Results, LPMUpdater &) {
    keepRolled(L, Results, *Shared);
    return PreservedAnalyses::all();
  }
  std::shared_ptr<Context> Shared;
};

struct UnrollAsNvccPass : PassInfoMixin<UnrollAsNvccPass> {
  PreservedAnalyses run(Loop &L, LoopAnalysisManager &,
                        LoopStandardAnalysisResults &Results, LPMUpdater &) {
    unrollAsNvcc(L, Results.SE);
    return PreservedAnalyses::all();
  }
};

/// ThinLTO leaves the vectorisers to the linker, which runs none of our steps.
/// So a function with 16-bit loops meets them here, before it is lowered.
struct VectoriseEarlyPass : PassInfoMixin<VectoriseEarlyPass> {
  explicit VectoriseEarlyPass(StepsPass Before) {
    const bool Vectorises = Before.Shared->options().Vectorises;
    Passes.addPass(std::move(Before));
    Passes.addPass(
        LoopVectorizePass(LoopVectorizeOptions(!Vectorises, !Vectorises)));
    Passes.addPass(InstCombinePass());
    Passes.addPass(SimplifyCFGPass());
    if (Vectorises)
      Passes.addPass(SLPVectorizerPass());
    Passes.addPass(InstCombinePass());
  }
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    if (F.getParent()->getTargetTriple().isGPU() || !has16BitValues(F) ||
        Analyses.getResult<LoopAnalysis>(F).empty())
      return PreservedAnalyses::all();
    return Passes.run(F, Analyses);
  }
  FunctionPassManager Passes;
};

/// The steps that `opt` runs for \p Name: a whole stage, or one alone.
ArrayRef<Step> findSteps(StringRef Name) {
  if (Name == "f16-prepare")
    return stepsOf(Stage::Start);
  if (Name == "f16-lower-loops")
    return stepsOf(Stage::BeforeVectoriser);
  if (Name == "f16-lower")
    return stepsOf(Stage::End);
  return ArrayRef(Steps)
      .drop_until([&](const Step &S) { return S.Name == Name; })
      .take_front();
}

} // namespace

} // namespace f16::lowering

void f16::registerLoweringPasses(PassBuilder &Builder,
                                 const LoweringOptions &Opts) {
  using namespace lowering;
  auto Shared = std::make_shared<Context>(Opts);
  auto PassFor = [=](Stage When, OptimizationLevel Level) {
    return StepsPass{{}, Shared, stepsOf(When), Level};
  };
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        StepsPass Pass = PassFor(Stage::Start, Level);
        if (Shared->options().OnlyOwnFunctions)
          Pass.Part = findSteps("f16-import-functions");
        Passes.addPass(std::move(Pass));
      });
  if (Opts.UnrollsAsNvcc)
    Builder.registerLateLoopOptimizationsEPCallback(
        [](LoopPassManager &Passes, OptimizationLevel) {
          Passes.addPass(UnrollAsNvccPass());
        });
  if (Opts.OnlyOwnFunctions)
    return;
  Builder.registerLateLoopOptimizationsEPCallback(
      [=](LoopPassManager &Passes, OptimizationLevel Level) {
        if (!Shared->options().OnlyEmulated && Level.getSpeedupLevel() > 1)
          Passes.addPass(KeepRolledPass{{}, Shared});
      });
  Builder.registerOptimizerEarlyEPCallback([=](ModulePassManager &Passes,
                                               OptimizationLevel Level,
                                               ThinOrFullLTOPhase) {
    if (Level.getSpeedupLevel() > 1)
      Passes.addPass(PassFor(Stage::AfterInlining, Level));
  });
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(PassFor(Stage::BeforeVectoriser, Level));
      });
  Builder.registerOptimizerLastEPCallback([=](ModulePassManager &Passes,
                                              OptimizationLevel Level,
                                              ThinOrFullLTOPhase Phase) {
    if (Phase == ThinOrFullLTOPhase::ThinLTOPreLink &&
        Level.getSpeedupLevel() > 1 && !Shared->options().OnlyEmulated)
      Passes.addPass(createModuleToFunctionPassAdaptor(
          VectoriseEarlyPass(PassFor(Stage::BeforeVectoriser, Level))));
    Passes.addPass(PassFor(Stage::End, Level));
  });
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        Passes.addPass(PassFor(Stage::End, Level));
      });
  Builder.registerPipelineParsingCallback(
      [=](StringRef Name, ModulePassManager &Passes,
          ArrayRef<PassBuilder::PipelineElement>) {
        StepsPass Pass{{}, Shared, findSteps(Name)};
        if (Pass.Part.empty())
          return false;
        if (Pass.Part.front().When == Stage::BeforeVectoriser)
          Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Pass)));
        else
          Passes.addPass(std::move(Pass));
        return true;
      });
}
