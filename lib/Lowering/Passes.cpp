//===- Passes.cpp - When and where operations are lowered -----------------===//

#include "clang-f16/Lowering/Passes.h"
#include "ABI/ABI.h"
#include "Lower.h"
#include "Tuning/CommonFunctions.h"
#include "Tuning/LateConversions.h"
#include "Tuning/LoopHints.h"
#include "Tuning/OrderedSums.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// A module with more operations than this outside its loops calls shared
/// copies of them. So does a single loop with more.
constexpr unsigned MostInline = 128;

/// An elementary function with more calls than this is shared.
constexpr unsigned MostCopies = 8;
/// A call makes a loop a little slower, and -O3 asks for the fastest.
constexpr unsigned MostCopiesInLoopsAtO3 = 32;

/// What the passes of one pipeline share.
struct State {
  explicit State(const LoweringOptions &Opts) : Known(Opts) {}

  /// The optimiser turns some expansions back, and they are lowered again.
  void remark(const Operation &Op, bool Shared);

  Targets Known;
  CommonFunctions Common;
  DenseSet<std::tuple<const DILocation *, unsigned, Intrinsic::ID>> Reported;
};

void State::remark(const Operation &Op, bool Shared) {
  constexpr const char *Name = "f16-lowering";
  const Function *F = Op.Inst->getFunction();
  const DILocation *Where = Op.Inst->getDebugLoc();
  if (Op.isMove() || !OptimizationRemarkEmitter::allowExtraAnalysis(*F, Name) ||
      (Where && !Reported.insert({Where, Op.Opcode, Op.Function}).second))
    return;
  OptimizationRemarkEmitter(F, /*BFI=*/nullptr)
      .emit(OptimizationRemark(Name, "Lowered", Op.Inst)
            << "lowered " << ore::NV("Operation", Op.name()) << " on "
            << ore::NV("Type", Op.Fmt.isHalf() ? "_Float16" : "__bf16")
            << (Shared ? " (long expansions here are shared)" : ""));
}

/// Moves to the front of \p Work the operations in loops of a modest size, and
/// returns how many they are.
size_t partitionHot(MutableArrayRef<Operation> Work, const LoopInfo &Loops) {
  auto LoopOf = [&](const Operation &Op) {
    return Loops.getLoopFor(Op.Inst->getParent());
  };
  DenseMap<const Loop *, unsigned> Count;
  for (const Operation &Op : Work)
    Count[LoopOf(Op)] += !Op.isMove();
  SmallVector<Operation> Cold;
  size_t Hot = 0;
  for (const Operation &Op : Work)
    if (LoopOf(Op) && Count[LoopOf(Op)] <= MostInline)
      Work[Hot++] = Op;
    else
      Cold.push_back(Op);
  copy(Cold, Work.begin() + Hot);
  return Hot;
}

template <typename Derived> struct SharingPass : PassInfoMixin<Derived> {
  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): they inherit it.
  explicit SharingPass(std::shared_ptr<State> Shared)
      : Shared(std::move(Shared)) {}
  static bool isRequired() { return true; }
  std::shared_ptr<State> Shared;
};

PreservedAnalyses preservedIf(bool Unchanged) {
  return Unchanged ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

struct PreparePass : SharingPass<PreparePass> {
  using SharingPass::SharingPass;
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return preservedIf(!prepare(M, Shared->Known));
  }
};

/// A GPU's loops are not vectorised, and its sequences are best left alone.
bool lowersLoopsEarly(const Function &F, const Target &T) {
  return !T.isGPU() && !F.hasOptNone();
}

struct HideFunctionsPass : SharingPass<HideFunctionsPass> {
  HideFunctionsPass(std::shared_ptr<State> Shared, OptimizationLevel Level)
      : SharingPass(std::move(Shared)),
        Copies(Level == OptimizationLevel::O3 ? MostCopiesInLoopsAtO3
                                              : MostCopies) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    const Target &T = Shared->Known.of(F);
    auto Remark = [&](const Operation &Op) {
      Shared->remark(Op, /*Shared=*/true);
    };
    return preservedIf(
        !lowersLoopsEarly(F, T) ||
        !Shared->Common.hideInLoops(F, T, Copies, Analyses, Remark));
  }

  unsigned Copies;
};

struct LowerLoopsPass : SharingPass<LowerLoopsPass> {
  using SharingPass::SharingPass;
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    const Target &T = Shared->Known.of(F);
    if (!lowersLoopsEarly(F, T))
      return PreservedAnalyses::all();
    bool Hid = !Shared->Known.options().OnlyEmulated && hideOrderedSums(F, T);
    SmallVector<Operation> Work = findUntrusted(F, T);
    if (Work.empty())
      return preservedIf(!Hid);
    Work.truncate(partitionHot(Work, LoopInfo(DominatorTree(F))));
    for (const Operation &Op : Work)
      Shared->remark(Op, /*Shared=*/false);
    Target Early = T.beforeVectoriser();
    lower(Work, Early);
    if (Early.convertsLater() && !Work.empty())
      offerVectorConversions(F, T, Analyses);
    return PreservedAnalyses::none();
  }
};

struct LowerPass : SharingPass<LowerPass> {
  using SharingPass::SharingPass;

  struct Plan {
    Function *F;
    const Target *T;
    SmallVector<Operation> Work;
    size_t Hot; ///< How many, at the front, must stay inline.
  };

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    const LoweringOptions &Opts = Shared->Known.options();
    bool Changed = restoreOrderedSums(M, Shared->Known);
    Changed |= expandLateConversions(M, Shared->Known);
    Outliner Helpers;
    Changed |= restoreCommonFunctions(M, Shared->Known, Helpers);
    std::vector<Plan> Plans;
    size_t Cold = 0;
    for (Function &F : M) {
      if (F.isDeclaration())
        continue;
      const Target &T = Shared->Known.of(F);
      Changed |=
          Opts.EmitsMachineCode && !Opts.OnlyEmulated && splitLongBlocks(F, T);
      SmallVector<Operation> Work = findUntrusted(F, T);
      if (Work.empty())
        continue;
      size_t Hot = T.isGPU() ? Work.size()
                   : F.hasOptNone()
                       ? 0
                       : partitionHot(Work, LoopInfo(DominatorTree(F)));
      Cold += count_if(drop_begin(Work, Hot),
                       [](const Operation &Op) { return !Op.isMove(); });
      Plans.push_back({&F, &T, std::move(Work), Hot});
    }

    bool SharedAny = false;
    for (Plan &P : Plans) {
      SmallVector<Operation> Inline;
      for (auto [Index, Op] : enumerate(P.Work)) {
        bool Shares = Index >= P.Hot &&
                      (Cold > MostInline || Shared->Common.has(Op, MostCopies));
        SharedAny |= Shares;
        Shared->remark(Op, Shares);
        if (!Shares || !Helpers.outline(Op, *P.T))
          Inline.push_back(Op);
      }
      lower(Inline, *P.T);
    }

    if (!Opts.OnlyEmulated)
      for (Function &F : M)
        Changed |=
            !F.isDeclaration() && untieScalarLoads(F, Shared->Known.of(F));

    bool Retyped = retypeSignatures(M, Shared->Known.of(M));
    if (Retyped || SharedAny)
      for (Function &F : M)
        removeDeadCasts(F);
    if (Changed || !Plans.empty())
      removeUnusedIntrinsics(M);
    return preservedIf(Plans.empty() && !Retyped && !Changed);
  }

  /// SPIR-V would declare the types in their signatures.
  static void removeUnusedIntrinsics(Module &M) {
    for (Function &F : make_early_inc_range(M))
      if (F.isIntrinsic() && F.use_empty())
        F.eraseFromParent();
  }
};

} // namespace
} // namespace f16::lowering

void f16::registerLoweringPasses(PassBuilder &Builder,
                                 const LoweringOptions &Opts) {
  using namespace lowering;
  auto Shared = std::make_shared<State>(Opts);
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(PreparePass(Shared));
      });
  if (!Opts.OnlyEmulated)
    registerElementaryLoopHints(Builder);
  Builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level == OptimizationLevel::O0)
          return;
        Passes.addPass(HideFunctionsPass(Shared, Level));
        Passes.addPass(LowerLoopsPass(Shared));
      });
  Builder.registerOptimizerLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        Passes.addPass(LowerPass(Shared));
      });
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(LowerPass(Shared));
      });
  Builder.registerPipelineParsingCallback(
      [=](StringRef Name, ModulePassManager &Passes,
          ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "f16-prepare")
          Passes.addPass(PreparePass(Shared));
        else if (Name == "f16-lower-loops")
          Passes.addPass(
              createModuleToFunctionPassAdaptor(LowerLoopsPass(Shared)));
        else if (Name == "f16-lower")
          Passes.addPass(LowerPass(Shared));
        else
          return false;
        return true;
      });
}
