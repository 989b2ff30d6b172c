//===- ScalarWidenings.cpp - Widening one bfloat on AArch64 ---------------===//
//
// The back end does a shift of the bits in an integer register, and a widening
// where the value already is. It can be given widenings again once the
// optimiser, which would misuse them, is done.
//
//===----------------------------------------------------------------------===//

#include "Tuning.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {

bool restoreWidenings(Module &M, Context &C) {
  if (!C.Has16BitValues || !M.getTargetTriple().isAArch64() ||
      !C.options().EmitsMachineCode)
    return false;
  SmallVector<WeakTrackingVH> Replaced;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      Value *Bits = nullptr;
      if (!I.getType()->isFloatTy() ||
          !match(&I,
                 m_BitCast(m_Shl(m_ZExt(m_Value(Bits)), m_SpecificInt(16)))) ||
          !Bits->getType()->isIntegerTy(16) ||
          !(isa<BitCastInst>(Bits) ||
            (isa<LoadInst>(Bits) && Bits->hasOneUse())) ||
          !C.target(F).has("neon") || F.hasOptNone() ||
          F.hasFnAttribute(Attribute::StrictFP) || C.target(F).flushesFloat())
        continue;
      IRBuilder<> B(&I);
      I.replaceAllUsesWith(B.CreateFPExt(
          numerics::bitCast(B, Bits, B.getBFloatTy()), I.getType()));
      Replaced.push_back(&I);
    }
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

} // namespace f16::lowering
