//===- PureLoop.h - Running a loop ahead of itself --------------*- C++ -*-===//
//
// A loop that only reads can have its iterations computed in any order, and
// more than once. This class does that in code ahead of the loop, which stays
// as it is for whatever that code leaves to it.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_TUNING_PURELOOP_H
#define CLANG_F16_LOWERING_TUNING_PURELOOP_H

#include "Loops.h"
#include "clang-f16/Numerics/Int.h"

namespace f16::lowering {

class PureLoop {
public:
  /// Nothing unless \p L, from candidateLoops(), has no side effect and its
  /// latch counts the iterations.
  static std::optional<PureLoop> analyse(llvm::Loop &L,
                                         llvm::ScalarEvolution &Evolution);

  /// Whether vector() can compute \p V. The loads that it needs join loads().
  bool admit(llvm::Value *V);
  auto loads() const { return llvm::make_first_range(Starts); }

  /// Emits what the other methods need from ScalarEvolution. It must be called
  /// for every loop of a function before any branch is changed.
  void prepare();

  /// The number of iterations, as an i64, unless the loop leaves early.
  llvm::Value *count() const { return Count; }
  /// The address that \p Load reads first.
  llvm::Value *start(llvm::LoadInst *Load) const { return Starts.lookup(Load); }
  /// The header's phis that have a constant step.
  auto inductions() const { return llvm::make_first_range(Steps); }
  bool isInduction(llvm::PHINode *Phi) const { return Steps.contains(Phi); }

  using Values = llvm::DenseMap<llvm::Value *, llvm::Value *>;
  /// \p V in \p Lanes iterations from number \p First. \p Known has, and gets,
  /// the values that are already there.
  llvm::Value *vector(llvm::IRBuilderBase &B, llvm::Value *V,
                      llvm::Value *First, unsigned Lanes, Values &Known) const;
  /// \p V in iteration \p Index, had each phi but the inductions kept its first
  /// value.
  llvm::Value *scalar(llvm::IRBuilderBase &B, llvm::Value *V,
                      llvm::Value *Index, Values &Known) const;

  llvm::Loop *L;
  llvm::BasicBlock *Preheader;

private:
  PureLoop(llvm::Loop &L, llvm::ScalarEvolution &Evolution)
      : L(&L), Preheader(L.getLoopPreheader()), Evolution(&Evolution) {}
  const llvm::SCEV *firstAddress(llvm::LoadInst &Load) const;

  llvm::ScalarEvolution *Evolution;
  const llvm::SCEV *Backedges = nullptr;
  llvm::Value *Count = nullptr;
  llvm::MapVector<llvm::PHINode *, int64_t> Steps;
  llvm::MapVector<llvm::LoadInst *, llvm::Value *> Starts;
  llvm::SmallPtrSet<llvm::Value *, 8> Admitted;
};

/// The lanes of \p Bits bits in a vector register of \p F, or 0 where vectors
/// are missing or not known to help.
unsigned registerLanes(llvm::Function &F, unsigned Bits, Context &C);

/// A bit for each lane of \p Conditions, the first lane's lowest.
numerics::Int laneMask(llvm::IRBuilderBase &B, llvm::Value *Conditions);

} // namespace f16::lowering

#endif
