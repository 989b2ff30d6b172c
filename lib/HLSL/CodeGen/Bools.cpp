//===- Bools.cpp - Bools that take a whole word ---------------------------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::hlsl {

void widenStoredBools(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // Clang reads one bit of a bool, but the host's true is any but zero.
    if (isa<TruncInst>(I) && I.getType()->isIntOrIntVectorTy(1)) {
      I.replaceAllUsesWith(IRBuilder<>(&I).CreateIsNotNull(I.getOperand(0)));
      I.eraseFromParent();
      continue;
    }
    // It gives the copy of an `out bool` one bit, and then stores 32 in it.
    if (auto *Local = dyn_cast<AllocaInst>(&I);
        Local && Local->getAllocatedType()->isIntOrIntVectorTy(1) &&
        any_of(Local->users(), IsaPred<CallInst>))
      Local->setAllocatedType(
          Local->getAllocatedType()->getWithNewBitWidth(32));
  }
}

} // namespace f16::hlsl
