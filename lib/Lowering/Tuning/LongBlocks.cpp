//===- LongBlocks.cpp - Keeping long straight code quick to compile -------===//
//
// Instruction selection and scheduling take time quadratic in a block's length,
// and a 16-bit operation is several instructions.
//
//===----------------------------------------------------------------------===//

#include "Tuning.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// Still more instructions than a processor looks ahead.
constexpr unsigned OperationsInBlock = 192;

/// The back end would merge two blocks that a plain branch joins.
void splitBefore(Instruction &I) {
  BasicBlock *Head = I.getParent(), *Tail = Head->splitBasicBlock(&I);
  Head->getTerminator()->eraseFromParent();
  IRBuilder<> B(Head);
  auto *Signature = FunctionType::get(B.getVoidTy(), /*isVarArg=*/false);
  B.CreateCallBr(Signature,
                 InlineAsm::get(Signature, "", "", /*hasSideEffects=*/false),
                 Tail, /*IndirectDests=*/{});
}

} // namespace

bool splitLongBlocks(Function &F, Context &C) {
  if (F.hasOptNone() || !C.options().EmitsMachineCode ||
      !C.target(F).hasAsmGoto())
    return false;
  SmallVector<Instruction *> Starts;
  for (BasicBlock &Block : F) {
    size_t Earlier = Starts.size();
    unsigned Count = 0;
    for (Instruction &I : Block) {
      // Only in the entry block does it have a fixed place in the frame.
      if (isa<AllocaInst>(I))
        Starts.truncate(Earlier);
      if (std::optional<Operation> Op = classify(I);
          Op && !Op->isMove() && ++Count % OperationsInBlock == 0)
        Starts.push_back(&I);
    }
  }
  // From the end, so that each instruction moves once.
  for (Instruction *Start : reverse(Starts))
    splitBefore(*Start);
  return !Starts.empty();
}

} // namespace f16::lowering
