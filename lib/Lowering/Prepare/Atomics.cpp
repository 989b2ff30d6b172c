//===- Atomics.cpp - Ordered accesses on old NVIDIA GPUs ------------------===//

#include "Prepare.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::lowering {

bool fenceOrderedAccesses(Function &F, Context &C) {
  if (const Target &T = C.target(F); !T.is(Family::NVPTX) || T.has("sm_70"))
    return false;
  bool Changed = false;
  auto Relax = [&](auto *Access) {
    if (!Access || !isStrongerThanMonotonic(Access->getOrdering()) ||
        getLoadStoreType(Access)->getPrimitiveSizeInBits() != 16)
      return;
    for (Instruction *Before :
         {cast<Instruction>(Access), Access->getNextNode()})
      IRBuilder<>(Before).CreateFence(AtomicOrdering::SequentiallyConsistent,
                                      Access->getSyncScopeID());
    Access->setOrdering(AtomicOrdering::Monotonic);
    Changed = true;
  };
  for (Instruction &I : instructions(F)) {
    Relax(dyn_cast<LoadInst>(&I));
    Relax(dyn_cast<StoreInst>(&I));
  }
  return Changed;
}

} // namespace f16::lowering
