//===- ScalarLoads.cpp - Loading one half for F16C ------------------------===//
//
// The back end inserts a loaded half into whatever register it finds, so each
// conversion waits for an unrelated one. Through an integer it waits for none.
//
//===----------------------------------------------------------------------===//

#include "Tuning.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

bool f16::lowering::untieScalarLoads(Function &F, Context &C) {
  const Target &T = C.target(F);
  if (!T.has("f16c") || T.trusts(op::Move, Half) || F.hasOptNone())
    return false;
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Value *Bits = nullptr;
    if (!match(&I, m_FPExt(m_BitCast(m_Value(Bits)))) || !isa<LoadInst>(Bits) ||
        !Bits->getType()->isIntegerTy() ||
        !I.getOperand(0)->getType()->isHalfTy())
      continue;
    IRBuilder<> B(&I);
    Value *Words = B.CreateInsertElement(
        Constant::getNullValue(FixedVectorType::get(B.getInt32Ty(), 2)),
        B.CreateZExt(Bits, B.getInt32Ty()), uint64_t(0));
    Value *Floats = B.CreateFPExt(
        B.CreateBitCast(Words, FixedVectorType::get(B.getHalfTy(), 4)),
        FixedVectorType::get(B.getFloatTy(), 4));
    I.replaceAllUsesWith(B.CreateFPExt(
        B.CreateExtractElement(Floats, uint64_t(0)), I.getType()));
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}
