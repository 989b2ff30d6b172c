//===- Portable.cpp - The same bits on every target -----------------------===//

#include "../Expand.h"
#include "../Lower.h"
#include "Prepare.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

void makePortable(const Operation &Op, const Target &T) {
  Instruction &I = *Op.Inst;
  if (Op.isNamed())
    return;
  // A pragma that allows reordering holds. The command line's does not.
  FastMathFlags Kept;
  Kept.setAllowReassoc(Op.Kind == op::Add && Op.flags().allowReassoc() &&
                       !T.options().ReordersFreely);
  if (isa<FPMathOperator>(I))
    I.copyFastMathFlags(Kept);
  I.setMetadata(LLVMContext::MD_fpmath, nullptr);

  switch (Op.Function) {
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    // These may return either zero, and differ about signalling NaNs.
    if (!Op.isStrict())
      cast<CallInst>(I).setCalledFunction(Intrinsic::getOrInsertDeclaration(
          I.getModule(),
          Op.Function == Intrinsic::minnum ? Intrinsic::minimumnum
                                           : Intrinsic::maximumnum,
          I.getType()));
    break;
  case Intrinsic::fmuladd:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fmax: {
    Instruction *Before = I.getPrevNode();
    BasicBlock &Block = *I.getParent();
    IRBuilder<> B(&I);
    I.replaceAllUsesWith(expand(B, Op, T));
    auto End = I.eraseFromParent();
    for (Instruction &Step : make_range(
             Before ? std::next(Before->getIterator()) : Block.begin(), End))
      if (std::optional<Operation> Simpler = classify(Step))
        makePortable(*Simpler, T);
    break;
  }
  case Intrinsic::pow:
  case Intrinsic::atan2:
    // The optimiser would fold these with the C library's rounding, not ours.
    lower(Op, T);
    break;
  default:
    break;
  }
}

} // namespace

bool makePortable(Function &F, Context &C) {
  if (!C.options().Portable)
    return false;
  SmallVector<Operation> Found;
  for (Instruction &I : instructions(F))
    if (std::optional<Operation> Op = classify(I);
        Op && !isa<ExtractValueInst, InsertValueInst>(I))
      Found.push_back(*Op);
  for (const Operation &Op : Found)
    makePortable(Op, C.target(F));
  if (!Found.empty())
    removeDeadCasts(F);
  return !Found.empty();
}

} // namespace f16::lowering
