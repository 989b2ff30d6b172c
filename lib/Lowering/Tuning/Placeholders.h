//===- Placeholders.h - Calls that carry work past the vectoriser -*- C++ -*-=//
//
// A placeholder is a call of a body-less function that has vector forms. The
// vectorisers widen it like an instruction, and a later pass replaces it.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_TUNING_PLACEHOLDERS_H
#define CLANG_F16_LOWERING_TUNING_PLACEHOLDERS_H

#include "../Target.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PassManager.h"

namespace f16::lowering {

/// Describes a placeholder that only computes a value from its arguments.
void describeArithmetic(llvm::Function &F);

/// One family of placeholders, whose names begin with a prefix.
struct Placeholders {
  llvm::StringLiteral Prefix;
  /// Says what the optimiser may do with the calls.
  void (*Describe)(llvm::Function &);

  llvm::CallInst *call(llvm::IRBuilderBase &B, llvm::StringRef Role,
                       llvm::Type *Result,
                       llvm::ArrayRef<llvm::Value *> Args) const;

  /// Lets the vectorisers widen \p Call to each of these numbers of lanes.
  void offerWidths(llvm::CallInst &Call, llvm::ArrayRef<unsigned> Widths) const;
  /// Does so for each call in a loop of \p F, with the widths that suit the
  /// loop, and keeps that loop rolled. Invalidates the analyses of \p F first.
  void offerWidthsInLoops(llvm::Function &F, const Target &T,
                          llvm::FunctionAnalysisManager &Analyses) const;

  bool has(const llvm::Value &V) const;
  /// The role that \p Call was made with.
  llvm::StringRef roleOf(const llvm::CallInst &Call) const;

  using Replacer = llvm::function_ref<void(llvm::Function &,
                                           llvm::ArrayRef<llvm::CallInst *>)>;
  /// Has \p Replace erase the calls in each function, then drops the
  /// declarations. Returns whether there were any.
  bool replaceAll(llvm::Module &M, Replacer Replace) const;
};

} // namespace f16::lowering

#endif
