//===- Passes.h - Running LLVM's passes on a shader -------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_PASSES_H
#define CLANG_F16_LIB_SHADER_PASSES_H

#include "llvm/IR/Function.h"
#include "llvm/IR/PassManager.h"

namespace f16::shader {

/// Registers the analyses that the pipeline's passes ask for, as for a target
/// about which nothing is known.
void registerAnalyses(llvm::FunctionAnalysisManager &Analyses);

/// Returns whether a pass changed \p F. Keeps no analysis afterwards, so the
/// caller is free to change it too.
template <typename... Passes>
bool runPasses(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses,
               Passes... Each) {
  bool Changed = false;
  auto Note = [&](const llvm::PreservedAnalyses &Kept) {
    Changed |= !Kept.areAllPreserved();
    Analyses.invalidate(F, Kept);
  };
  (Note(Each.run(F, Analyses)), ...);
  Analyses.clear();
  return Changed;
}

} // namespace f16::shader

#endif
