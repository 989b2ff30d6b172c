//===- PendingCounts.h - Counting repeats in a loop -------------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_EMIT_PENDINGCOUNTS_H
#define CLANG_F16_SANITIZER_EMIT_PENDINGCOUNTS_H

#include "Reporter.h"
#include "llvm/ADT/SetVector.h"

namespace f16::sanitizer {

/// The counts that a function's loops keep on its stack. An atomic addition
/// takes as long as a hundred lanes, and threads would share its cache line.
class PendingCounts {
public:
  /// No check of \p F has been expanded yet.
  PendingCounts(llvm::Function &F, llvm::ArrayRef<llvm::CallInst *> Checks,
                Reporter &Out);

  bool covers(const llvm::CallInst &Check) const {
    return InLoops.contains(&Check);
  }

  /// Notes that \p Counter, of \p Context and \p Which, is owed \p Count.
  void add(llvm::IRBuilderBase &B, llvm::Value *Context, Check Which,
           llvm::Value *Counter, llvm::Value *Count);

  /// Has each loop pay as it ends.
  void finish();

private:
  llvm::StructType *rowType() const;

  llvm::Function &F;
  Reporter &Out;
  llvm::SmallPtrSet<const llvm::CallInst *, 16> InLoops;
  llvm::SetVector<llvm::BasicBlock *> Exits;
  llvm::DenseMap<std::pair<llvm::Value *, unsigned>, unsigned> Rows;
  llvm::AllocaInst *Table = nullptr, *IsOwed = nullptr;
};

} // namespace f16::sanitizer

#endif
