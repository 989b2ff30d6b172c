//===- FloatCasts.cpp - Conversions between vectors of floats -------------===//
//
// Clang chooses between fpext and fptrunc for a vector by the order in which it
// lists the two types. min16float and the half of 32 bits come after double.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::hlsl {

void redirectFloatCasts(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<FPExtInst, FPTruncInst>(I))
      continue;
    Value *Source = I.getOperand(0);
    if (CastInst::castIsValid(cast<CastInst>(I).getOpcode(), Source,
                              I.getType()))
      continue;
    IRBuilder<> B(&I);
    B.setFastMathFlags(I.getFastMathFlags());
    I.replaceAllUsesWith(isa<FPExtInst>(I)
                             ? B.CreateFPTrunc(Source, I.getType())
                             : B.CreateFPExt(Source, I.getType()));
    I.eraseFromParent();
  }
}

} // namespace f16::hlsl
