//===- Breaks.cpp - Wave operations on the way out of a loop --------------===//
//
//   for (;;)
//     if (Key == WaveReadLaneFirst(Key)) { Sum = WaveActiveSum(X); break; }
//
// The sum is over the lanes that leave together. To LLVM it is outside the
// loop, where all lanes have met again. A branch back that is never taken keeps
// it inside.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace f16::shader {

static bool hasWaveOperation(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    std::optional<Op> O = getOp(&I);
    return O && O != Op::Barrier &&
           getInfo(*O).SideEffect == Effect::Convergent &&
           !takesDerivatives(*O);
  });
}

/// The blocks that the source has in \p L but that never repeat it. Clang emits
/// blocks in the order of the source, so they lie among the loop's own.
static SetVector<BasicBlock *> findWaysOut(const Loop &L,
                                           const DominatorTree &Dominators) {
  SetVector<BasicBlock *> Found;
  size_t Left = L.getNumBlocks();
  for (BasicBlock *Next = L.getHeader(); Next && Left;
       Next = Next->getNextNode()) {
    if (L.contains(Next))
      --Left;
    else if (Dominators.dominates(L.getHeader(), Next))
      Found.insert(Next);
  }
  return Left ? SetVector<BasicBlock *>() : Found;
}

/// Returns the block that now holds the old way out of \p From.
static BasicBlock *addBranchBack(BasicBlock &From, BasicBlock &Header) {
  BasicBlock *Leave = From.splitBasicBlock(From.getTerminator());
  From.getTerminator()->eraseFromParent();
  IRBuilder<> B(&From);
  B.CreateCondBr(createOp(B, Op::Always, {}), Leave, &Header);
  return Leave;
}

/// Leaves a loop that overlaps a changed one for the next call.
static bool keepInSeparateLoops(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  SmallPtrSet<BasicBlock *, 8> Changed;
  auto IsChanged = [&](BasicBlock *Block) { return Changed.contains(Block); };
  SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (Loop *L : reverse(OuterFirst)) {
    // With phis, the loop is from a function that has been through this.
    if (!L->getHeader()->phis().empty() || any_of(L->blocks(), IsChanged))
      continue;
    SetVector<BasicBlock *> Ways = findWaysOut(*L, Dominators);
    if (none_of(Ways, hasWaveOperation) || any_of(Ways, IsChanged))
      continue;
    for (BasicBlock *Way : Ways)
      if (succ_empty(Way) || any_of(successors(Way), [&](BasicBlock *To) {
            return !Ways.contains(To);
          }))
        Changed.insert(
            {L->getHeader(), Way, addBranchBack(*Way, *L->getHeader())});
  }
  return !Changed.empty();
}

void keepWavesInLoops(Function &F) {
  if (F.size() > 2 && any_of(make_pointer_range(F), hasWaveOperation))
    while (keepInSeparateLoops(F))
      ;
}

/// Direct3D's drivers know this variable from DXC's output, and do not fold it.
Value *createAlways(IRBuilderBase &B) {
  Module &M = *B.GetInsertBlock()->getModule();
  ArrayType *T = ArrayType::get(B.getInt32Ty(), 1);
  constexpr StringLiteral Name = "dx.break.cond";
  Constant *Zero = M.getOrInsertGlobal(Name, T, [&] {
    auto *G = new GlobalVariable(M, T, true, GlobalValue::InternalLinkage,
                                 Constant::getNullValue(T), Name);
    G->setAlignment(Align(4));
    return G;
  });
  Value *Address = B.Insert(GetElementPtrInst::CreateInBounds(
      T, Zero, {B.getInt32(0), B.getInt32(0)}));
  return B.CreateIsNull(B.CreateLoad(B.getInt32Ty(), Address));
}

} // namespace f16::shader
