//===- StoredHalves.cpp - Between __fp16 and the other two types ----------===//

#include "Prepare.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace f16::lowering {

// Float holds both formats, so a detour through it rounds once.

static Value *convertBits(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *From = Call.getArgOperand(0);
  if (From->getType()->isHalfTy() || Call.getType()->isHalfTy())
    return B.CreateBitCast(From, Call.getType());
  const bool Stores = Call.getIntrinsicID() == Intrinsic::convert_to_fp16;
  Value *Result =
      B.CreateIntrinsic(Call.getIntrinsicID(), {B.getFloatTy()},
                        Stores ? B.CreateFPExt(From, B.getFloatTy()) : From);
  return Stores ? Result : B.CreateFPTrunc(Result, Call.getType());
}

/// What replaces \p I, or null.
static Value *mend(Instruction &I) {
  IRBuilder<> B(&I);
  B.setIsFPConstrained(I.getFunction()->hasFnAttribute(Attribute::StrictFP));
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && holds16Bits(Call->getFunctionType()) &&
      is_contained({Intrinsic::convert_from_fp16, Intrinsic::convert_to_fp16},
                   Call->getIntrinsicID()))
    return convertBits(B, *Call);
  const std::optional<Operation> Op =
      I.getType()->isHalfTy() ? classify(I) : std::nullopt;
  if (!Op || Op->Opcode != Instruction::FPTrunc ||
      !Op->argument(0)->getType()->isBFloatTy())
    return nullptr;
  return B.CreateFPTrunc(B.CreateFPExt(Op->argument(0), B.getFloatTy()),
                         I.getType());
}

bool convertStoredHalves(Function &F, Context &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *Mended = mend(I)) {
      I.replaceAllUsesWith(Mended);
      I.eraseFromParent();
      Changed = true;
    }
  return Changed;
}

} // namespace f16::lowering
