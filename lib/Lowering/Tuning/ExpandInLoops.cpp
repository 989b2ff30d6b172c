//===- ExpandInLoops.cpp - Lowering before the vectoriser -----------------===//

#include "LateConversions.h"
#include "Loops.h"
#include "Outline.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

/// The instructions by which the loops of \p F carry a 16-bit reduction. The
/// vectoriser would not know their expansions for one.
SmallPtrSet<Instruction *, 8> findReductions(const LoopInfo &Loops,
                                             const Target &T) {
  SmallPtrSet<Instruction *, 8> Found;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!L->isInnermost() || !L->getLoopPreheader() || !L->getLoopLatch())
      continue;
    for (PHINode &Phi : L->getHeader()->phis()) {
      RecurrenceDescriptor Kind;
      if (!Format::of(Phi.getType()) ||
          !RecurrenceDescriptor::isReductionPHI(&Phi, L, Kind))
        continue;
      // x86 vectorises no sum that must stay in order.
      if (!T.is(Family::X86) || !Kind.hasExactFPMath() ||
          pragmaAllowsReordering(*L))
        Found.insert_range(dependentsOf(Phi, *L));
    }
  }
  return Found;
}

/// Whether the vectorisers already know what \p Op will cost. A loop with no
/// other kind is left in the shape that they would have seen without us.
bool isJudgedRightly(const Operation &Op, const Target &T) {
  if (!T.is(Family::X86) && !T.is(Family::AArch64))
    return false;
  if (!T.abiHas(Op.Fmt) || (!Op.Fmt.isHalf() && T.flushesFloat()))
    return false;
  if (Op.Fmt.isHalf())
    return Op.Kind == op::Move ||
           (T.trusts(op::Widen, Half) &&
            (Op.Kind == op::Select ||
             (Op.Kind == op::Compare && !isa<Constant>(Op.argument(1)))));
  // With a native narrowing, the back end would expand these just as we do.
  const op::Set Promoted =
      T.trusts(op::Narrow, BFloat) ? op::Add | op::Mul | op::Div : 0;
  return Op.Kind & (op::Move | op::Widen | Promoted);
}

/// A narrowing to bfloat needs no test for NaNs if they can only be short ones;
/// see Machine::HasShortNaNs. This sees to that, outside \p L, for each factor
/// or term of \p I that does not change.
void shortenInvariantNaNs(Instruction &I, const Loop &L, unsigned Depth = 0) {
  BasicBlock *Before = L.getLoopPreheader();
  for (Use &Operand : I.operands()) {
    if (!Before || !Operand->getType()->isFloatTy() || isa<Constant>(Operand))
      continue;
    if (L.isLoopInvariant(Operand) && !isa<FPTruncInst>(I) &&
        !isa<FPExtInst>(Operand)) {
      IRBuilder<> B(Before->getTerminator());
      Operand = numerics::shortenNaN(B, Operand);
    } else if (auto *Step = dyn_cast<Instruction>(Operand);
               Step && L.contains(Step) && Depth < 4 &&
               (isa<BinaryOperator>(Step) ||
                match(Step, m_Intrinsic<Intrinsic::fmuladd>()))) {
      shortenInvariantNaNs(*Step, L, Depth + 1);
    }
  }
}

} // namespace

bool expandInLoops(Function &F, Context &C) {
  const Target &T = C.target(F);
  SmallVector<Operation> Work = findUntrusted(F, T);
  if (Work.empty())
    return false;
  const LoopInfo &Loops = C.Analyses->getResult<LoopAnalysis>(F);
  Work.truncate(partitionHot(Work, Loops));
  SmallPtrSet<Instruction *, 8> Reductions = findReductions(Loops, T);
  auto LoopOf = [&](const Operation &Op) {
    return Loops.getLoopFor(Op.Inst->getParent());
  };
  // x86 overrates the cost of widening bfloats, and then does not interleave.
  auto &Evolution = C.Analyses->getResult<ScalarEvolutionAnalysis>(F);
  auto WidensStream = [&](const Operation &Op) {
    return T.is(Family::X86) && !F.hasOptSize() && isBFloatWidening(Op.Inst) &&
           isContiguous(*LoopOf(Op), Evolution);
  };
  SmallPtrSet<const Loop *, 8> Misjudged;
  for (const Operation &Op : Work)
    if (!isJudgedRightly(Op, T) || WidensStream(Op))
      Misjudged.insert(LoopOf(Op));
  erase_if(Work, [&](const Operation &Op) {
    return Reductions.contains(Op.Inst) || !Misjudged.contains(LoopOf(Op));
  });
  for (const Operation &Op : Work)
    C.remark(Op);
  for (const Operation &Op : Work)
    if (Op.Kind == op::Narrow && !Op.Fmt.isHalf() && !Op.flags().noNaNs() &&
        T.machine(BFloat).HasShortNaNs)
      shortenInvariantNaNs(*Op.Inst, *LoopOf(Op));
  Target Early = T.beforeVectoriser(willBeBaselineToo(F));
  lower(Work, Early);
  if (Early.convertsLater() && !Work.empty())
    offerVectorConversions(F, T, *C.Analyses);
  return true;
}

} // namespace f16::lowering
