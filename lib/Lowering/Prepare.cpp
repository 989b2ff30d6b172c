//===- Prepare.cpp - What must precede the optimiser ----------------------===//

#include "Expand/Expand.h"
#include "Lower.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// Takes away each freedom that lets two targets, or the optimiser and a
/// target, disagree about \p Op.
void makePortable(const Operation &Op, const Target &T) {
  Instruction &I = *Op.Inst;
  if (isa<FPMathOperator>(I))
    I.copyFastMathFlags(FastMathFlags());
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

bool prepare(Module &M, Targets &Known) {
  bool Changed = !Known.options().OnlyEmulated && defineComplexHelpers(M);
  if (!Known.options().Portable)
    return Changed;
  for (Function &F : M) {
    SmallVector<Operation> Found;
    for (Instruction &I : instructions(F))
      if (std::optional<Operation> Op = classify(I);
          Op && !isa<ExtractValueInst, InsertValueInst>(I))
        Found.push_back(*Op);
    for (const Operation &Op : Found)
      makePortable(Op, Known.of(F));
    if (!Found.empty())
      removeDeadCasts(F);
    Changed |= !Found.empty();
  }
  return Changed;
}

} // namespace f16::lowering
