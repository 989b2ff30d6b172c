//===- Downgrade.cpp - Today's instructions in LLVM 3.7's terms -----------===//

#include "Program.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16::shader::dxil {

/// Whether the validator lets \p U be undef.
static bool mayBeUndef(const Use &U) {
  return isa<PHINode, CallInst>(U.getUser()) ||
         (isa<InsertElementInst>(U.getUser()) && U.getOperandNo() == 0);
}

static void downgradeOperands(Instruction &I) {
  for (Use &U : I.operands())
    if (isa<UndefValue>(U) && !mayBeUndef(U))
      U.set(Constant::getNullValue(U->getType()));
  // Lanes are numbered in 32 bits, or the shader would need 64-bit integers.
  if (isa<ExtractElementInst, InsertElementInst>(I))
    if (auto *Lane =
            dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1)))
      I.setOperand(I.getNumOperands() - 1,
                   ConstantInt::get(Type::getInt32Ty(I.getContext()),
                                    Lane->getZExtValue()));
}

/// A distinct node whose first operand is itself, as hints must be.
static MDNode *createHint(LLVMContext &C, ArrayRef<Metadata *> Contents) {
  SmallVector<Metadata *, 3> Operands{nullptr};
  append_range(Operands, Contents);
  MDNode *Hint = MDNode::getDistinct(C, Operands);
  Hint->replaceOperandWith(0, Hint);
  return Hint;
}

/// Keeps what [loop], [branch] and [flatten] tell the driver, and DXIL's own.
static void downgradeMetadata(Instruction &I) {
  if (!I.hasMetadataOtherThanDebugLoc())
    return;
  LLVMContext &C = I.getContext();
  MDNode *Loop = I.getMetadata(LLVMContext::MD_loop);
  MDNode *Branch = I.getMetadata("hlsl.controlflow.hint");
  I.dropUnknownNonDebugMetadata(
      {C.getMDKindID("dx.precise"), C.getMDKindID("dx.nonuniform")});
  if (MDNode *Rolled = findOptionMDForLoopID(Loop, "llvm.loop.unroll.disable"))
    I.setMetadata(LLVMContext::MD_loop, createHint(C, Rolled));
  if (Branch && I.isTerminator() && I.getNumSuccessors() > 1)
    I.setMetadata("dx.controlflow.hints",
                  createHint(C, {MDString::get(C, "dx.controlflow.hints"),
                                 Branch->getOperand(1)}));
}

// LLVM's formDedicatedExitBlocks updates the dominator tree for each exit,
// which visits all the code that follows.
void dedicateLoopExits(Function &F) {
  if (F.size() < 2)
    return;
  LoopInfo Loops{DominatorTree(F)};
  MapVector<std::pair<BasicBlock *, Loop *>, SmallVector<BasicBlock *, 2>>
      Exits;
  for (BasicBlock &From : F)
    if (Loop *L = Loops.getLoopFor(&From))
      for (BasicBlock *To : successors(&From))
        if (!L->contains(To))
          Exits[{To, L}].push_back(&From);
  for (auto &[Exit, Sources] : Exits)
    if (Exit.first->hasNPredecessorsOrMore(Sources.size() + 1))
      SplitBlockPredecessors(Exit.first, Sources, "");
}

static void downgradeFunction(Function &F) {
  EliminateUnreachableBlocks(F);
  dedicateLoopExits(F);
  BasicBlock *Previous = nullptr;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    if (Previous)
      Block->moveAfter(Previous);
    Previous = Block;
  }

  for (Instruction &I : make_early_inc_range(instructions(F))) {
    downgradeOperands(I);
    downgradeMetadata(I);
    if (I.getOpcode() == Instruction::FNeg) {
      ReplaceInstWithInst(&I, BinaryOperator::CreateFSubFMF(
                                  ConstantFP::getNegativeZero(I.getType()),
                                  I.getOperand(0), &I));
    }
  }
}

void downgradeInstructions(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration())
      downgradeFunction(F);
  // The validator refuses declarations and variables that nothing uses.
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
  for (GlobalVariable &G : make_early_inc_range(M.globals())) {
    G.removeDeadConstantUsers();
    if (G.use_empty()) {
      G.eraseFromParent();
    } else if (G.getAddressSpace() == GroupSharedAddressSpace) {
      G.setInitializer(nullptr);
      G.setLinkage(GlobalValue::ExternalLinkage);
    }
  }
}

} // namespace f16::shader::dxil
