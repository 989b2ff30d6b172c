//===- CommonFunctions.h - One copy of a much-used exp or sin ---*- C++ -*-===//
//
// An elementary function takes longer to compile than a small loop around it.
// One that a module often calls is emitted once for each number of lanes. In a
// loop, it passes the vectoriser as a placeholder.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_TUNING_COMMONFUNCTIONS_H
#define CLANG_F16_LOWERING_TUNING_COMMONFUNCTIONS_H

#include "../Lower.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/PassManager.h"

namespace f16::lowering {

/// Serves one module.
class CommonFunctions {
public:
  /// Whether \p Op is one of more than \p MostCopies calls of an elementary
  /// function. The first count stands, though lowering then removes the calls.
  bool has(const Operation &Op, unsigned MostCopies);

  /// Replaces the scalar calls in the loops of \p F by placeholders, and tells
  /// \p Hiding of each. Returns whether there were any.
  bool hideInLoops(llvm::Function &F, const Target &T, unsigned MostCopies,
                   llvm::FunctionAnalysisManager &Analyses,
                   llvm::function_ref<void(const Operation &)> Hiding);

private:
  llvm::StringMap<unsigned> Calls;
};

/// Must follow, before \p M is lowered. Returns whether it changed.
bool restoreCommonFunctions(llvm::Module &M, Targets &Known, Outliner &Helpers);

} // namespace f16::lowering

#endif
