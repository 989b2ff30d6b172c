//===- Loops.cpp - Lowering before the vectoriser -------------------------===//

#include "LateConversions.h"
#include "Outline.h"
#include "Tuning.h"
#include "llvm/Analysis/IVDescriptors.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// The instructions by which the loops of \p F carry a 16-bit reduction. The
/// vectoriser would not know their expansions for one.
SmallPtrSet<Instruction *, 8> findReductions(const LoopInfo &Loops) {
  SmallPtrSet<Instruction *, 8> Found;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!L->isInnermost() || !L->getLoopPreheader() || !L->getLoopLatch())
      continue;
    for (PHINode &Phi : L->getHeader()->phis()) {
      RecurrenceDescriptor Kind;
      if (!Format::of(Phi.getType()) ||
          !RecurrenceDescriptor::isReductionPHI(&Phi, L, Kind))
        continue;
      for (SmallVector<Instruction *> Work = {&Phi}; !Work.empty();)
        if (Instruction *I = Work.pop_back_val();
            L->contains(I) && Found.insert(I).second)
          for (User *U : I->users())
            Work.push_back(cast<Instruction>(U));
    }
  }
  return Found;
}

} // namespace

bool expandInLoops(Function &F, Context &C) {
  const Target &T = C.target(F);
  SmallVector<Operation> Work = findUntrusted(F, T);
  if (Work.empty())
    return false;
  C.Analyses->invalidate(F, PreservedAnalyses::none());
  const LoopInfo &Loops = C.Analyses->getResult<LoopAnalysis>(F);
  Work.truncate(partitionHot(Work, Loops));
  SmallPtrSet<Instruction *, 8> Reductions = findReductions(Loops);
  erase_if(Work,
           [&](const Operation &Op) { return Reductions.contains(Op.Inst); });
  for (const Operation &Op : Work)
    C.remark(Op);
  Target Early = T.beforeVectoriser();
  lower(Work, Early);
  if (Early.convertsLater() && !Work.empty())
    offerVectorConversions(F, T, *C.Analyses);
  return true;
}

} // namespace f16::lowering
