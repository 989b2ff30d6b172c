//===- Passes.cpp - Running LLVM's passes on a shader ---------------------===//

#include "Passes.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

namespace f16::shader {

template <typename... Kinds>
static void registerEach(FunctionAnalysisManager &Analyses) {
  (Analyses.registerPass([] { return Kinds(); }), ...);
}

void registerAnalyses(FunctionAnalysisManager &Analyses) {
  // The default also asks about the whole module, and would conclude that a
  // barrier cannot touch groupshared variables.
  Analyses.registerPass([] {
    AAManager Aliases;
    Aliases.registerFunctionAnalysis<BasicAA>();
    return Aliases;
  });
  // A PassBuilder would link all of LLVM's passes, whose options take time to
  // construct whenever the program starts.
  registerEach<AssumptionAnalysis, BasicAA, CycleAnalysis,
               DominatorTreeAnalysis, LazyValueAnalysis, LoopAnalysis,
               MemorySSAAnalysis, PassInstrumentationAnalysis,
               PostDominatorTreeAnalysis, TargetIRAnalysis,
               TargetLibraryAnalysis>(Analyses);
}

} // namespace f16::shader
