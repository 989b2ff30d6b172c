//===- PendingCounts.cpp - Counting repeats in a loop ---------------------===//

#include "PendingCounts.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace f16::sanitizer {

/// Ending the program, or throwing, would lose the counts.
static bool mayLeave(const Instruction &I) {
  return isa<CallBase>(I) && !cast<CallBase>(I).isInlineAsm() &&
         (!I.willReturn() || I.mayThrow());
}

PendingCounts::PendingCounts(Function &F, ArrayRef<CallInst *> Checks,
                             Reporter &Out)
    : F(F), Out(Out) {
  const LoopInfo Loops{DominatorTree(F)};
  SmallPtrSet<const Loop *, 8> Unsafe;
  for (BasicBlock &Block : F)
    if (isa<InvokeInst>(Block.getTerminator()) || any_of(Block, mayLeave))
      for (const Loop *L = Loops.getLoopFor(&Block); L; L = L->getParentLoop())
        Unsafe.insert(L);

  SetVector<const Loop *> Counting;
  for (CallInst *Check : Checks) {
    const Loop *Outermost = nullptr;
    for (const Loop *L = Loops.getLoopFor(Check->getParent());
         L && !Unsafe.contains(L) &&
         L->isLoopInvariant(Check->getArgOperand(CheckCall::Context));
         L = L->getParentLoop())
      Outermost = L;
    if (Outermost) {
      InLoops.insert(Check);
      Counting.insert(Outermost);
    }
  }
  for (const Loop *L : Counting) {
    SmallVector<BasicBlock *> Blocks;
    L->getExitBlocks(Blocks);
    Exits.insert_range(Blocks);
  }
}

/// As in Runtime/host.c.
StructType *PendingCounts::rowType() const {
  return StructType::get(PointerType::getUnqual(F.getContext()),
                         Out.counterType());
}

void PendingCounts::add(IRBuilderBase &B, Value *Context, Check Which,
                        Value *Counter, Value *Count) {
  if (!Table) {
    IRBuilder<> Entry(&F.getEntryBlock(), F.getEntryBlock().begin());
    Table = Entry.CreateAlloca(rowType());
    IsOwed = Entry.CreateAlloca(B.getInt8Ty());
  }
  const unsigned Row =
      Rows.try_emplace({Context, Which}, Rows.size()).first->second;
  B.CreateStore(Counter,
                B.CreateConstInBoundsGEP2_32(rowType(), Table, Row, 0));
  Value *Owed = B.CreateConstInBoundsGEP2_32(rowType(), Table, Row, 1);
  B.CreateStore(B.CreateAdd(B.CreateLoad(Count->getType(), Owed), Count), Owed);
  B.CreateStore(B.getInt8(1), IsOwed);
}

void PendingCounts::finish() {
  if (!Table)
    return;
  Table->setAllocatedType(ArrayType::get(rowType(), Rows.size()));
  IRBuilder<> B(F.getContext());
  B.SetInsertPointPastAllocas(&F);
  B.CreateMemSet(Table, B.getInt8(0),
                 *Table->getAllocationSize(F.getDataLayout()),
                 Table->getAlign());
  B.CreateStore(B.getInt8(0), IsOwed);
  for (BasicBlock *Exit : Exits) {
    B.SetInsertPoint(Exit->getFirstInsertionPt());
    enterIf(B, B.CreateIsNotNull(B.CreateLoad(B.getInt8Ty(), IsOwed)));
    Out.callRuntime(B, "__f16san_count", {Table, B.getInt32(Rows.size())});
    B.CreateStore(B.getInt8(0), IsOwed);
  }
}

} // namespace f16::sanitizer
