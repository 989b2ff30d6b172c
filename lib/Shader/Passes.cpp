//===- Passes.cpp - Running LLVM's passes on a shader ---------------------===//

#include "Passes.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace f16::shader {

void registerAnalyses(FunctionAnalysisManager &Analyses) {
  // The default also asks about the whole module, and would conclude that a
  // barrier cannot touch groupshared variables.
  Analyses.registerPass([] {
    AAManager Aliases;
    Aliases.registerFunctionAnalysis<BasicAA>();
    return Aliases;
  });
  PassBuilder().registerFunctionAnalyses(Analyses);
}

} // namespace f16::shader
