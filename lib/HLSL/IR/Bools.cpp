//===- Bools.cpp - Bools that take a whole word ---------------------------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::hlsl {

/// Loads the bools of a texel as words. Returns null for any other \p Call.
static Value *widenTexelLoad(CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  if (!Call.getType()->isIntOrIntVectorTy(1) || !Callee ||
      !Callee->getName().contains("__f16_TexelLoad"))
    return nullptr;
  IRBuilder<> B(&Call);
  return B.CreateIsNotNull(callByName(B, Callee->getName() + ".words",
                                      Call.getType()->getWithNewBitWidth(32),
                                      SmallVector<Value *>(Call.args())));
}

void widenStoredBools(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // Clang reads one bit of a bool, but the host's true is any but zero.
    if (isa<TruncInst>(I) && I.getType()->isIntOrIntVectorTy(1)) {
      I.replaceAllUsesWith(IRBuilder<>(&I).CreateIsNotNull(I.getOperand(0)));
      I.eraseFromParent();
      continue;
    }
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (Value *Bools = widenTexelLoad(*Call)) {
        I.replaceAllUsesWith(Bools);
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
