//===- Pixels.cpp - Discarding pixels, and ordering their accesses --------===//

#include "Steps.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace f16::shader::spirv {

bool demotes(unsigned Minor, const CompileOptions &Opts) {
  return Minor >= 6 || is_contained(Opts.Extensions, DemoteExtension);
}

void branchToDiscards(Function &F, bool Demotes) {
  SmallVector<Instruction *> Discards;
  for (Instruction &I : instructions(F))
    if (getOp(&I) == Op::Discard)
      Discards.push_back(&I);
  for (Instruction *Discard : Discards) {
    Value *Condition = Discard->getOperand(0);
    Constant *True = ConstantInt::getTrue(F.getContext());
    if (Demotes && Condition == True)
      continue;
    // The structuriser folds a branch on a constant.
    Instruction *End =
        SplitBlockAndInsertIfThen(Condition, Discard, /*Unreachable=*/!Demotes);
    Discard->moveBefore(End->getIterator());
    Discard->setOperand(0, True);
  }
}

bool isOrderedAccess(const Instruction &I, const Interface &Shared) {
  std::optional<Op> O = getOp(&I);
  return O && getInfo(*O).Kind == Family::Resource &&
         getInfo(*O).SideEffect != Effect::Pure &&
         Shared.Resources[getResourceIndex(I.getOperand(0))].RasterizerOrdered;
}

const Instruction *findInterlockStart(Function &F, const Interface &Shared) {
  SmallVector<Instruction *> Inside;
  for (Instruction &I : instructions(F))
    if (isOrderedAccess(I, Shared))
      Inside.push_back(&I);
  if (Inside.empty())
    return nullptr;
  for (BasicBlock &Each : F)
    if (isa<ReturnInst>(Each.back()))
      Inside.push_back(&Each.back());

  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  Instruction *Start = Inside.front();
  for (Instruction *I : Inside)
    Start = Dominators.findNearestCommonDominator(Start, I);
  while (Loops.getLoopFor(Start->getParent()))
    Start = &Dominators[Start->getParent()]->getIDom()->getBlock()->back();
  return Start;
}

} // namespace f16::shader::spirv
