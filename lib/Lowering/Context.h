//===- Context.h - What the steps of one pipeline share ---------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_CONTEXT_H
#define CLANG_F16_LOWERING_CONTEXT_H

#include "Target.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Passes/OptimizationLevel.h"

namespace f16::lowering {

/// Serves one module, from the first step to the last.
class Context {
public:
  explicit Context(const LoweringOptions &Opts) : Known(Opts) {}

  const LoweringOptions &options() const { return Known.options(); }
  const Target &target(const llvm::Function &F) { return Known.of(F); }

  /// Reports under -Rpass=f16-lowering that \p Op is lowered, once for each
  /// place: the optimiser turns some expansions back, and they are lowered
  /// again.
  void remark(const Operation &Op, bool Shared = false);

  /// How often the module calls the intrinsic that \p Op calls. The first count
  /// stands, though lowering then removes the calls.
  unsigned countCalls(const Operation &Op);

  Targets Known;
  /// Whether any step has met a 16-bit value.
  bool Has16BitValues = false;
  llvm::OptimizationLevel Level = llvm::OptimizationLevel::O2;
  /// Set for the steps that run after inlining and before the vectoriser.
  llvm::FunctionAnalysisManager *Analyses = nullptr;

private:
  llvm::StringMap<unsigned> Calls;
  llvm::DenseSet<
      std::tuple<const llvm::DILocation *, unsigned, llvm::Intrinsic::ID>>
      Reported;
};

} // namespace f16::lowering

#endif
