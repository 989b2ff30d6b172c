//===- Copy.cpp - Copying code within a module ----------------------------===//

#include "Copy.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace f16::shader {
namespace {

/// What stands in a copy for each parameter, block and instruction.
class Substitutes {
public:
  explicit Substitutes(unsigned Expected) : Map(Expected) {}

  void set(Value *Old, Value *New) { Map[Old] = New; }
  template <typename Kind> Kind *get(Kind *Old) const {
    Value *New = isa<Constant>(Old) ? nullptr : Map.lookup(Old);
    return New ? cast<Kind>(New) : Old;
  }

  Instruction *copy(Instruction &I) {
    Instruction *Copy = I.clone();
    set(&I, Copy);
    return Copy;
  }

  void applyTo(Instruction &I) const {
    for (Use &Operand : I.operands())
      if (Value *New = get(Operand.get()); New != Operand)
        Operand.set(New);
    if (auto *Phi = dyn_cast<PHINode>(&I))
      for (unsigned Index : seq(Phi->getNumIncomingValues()))
        Phi->setIncomingBlock(Index, get(Phi->getIncomingBlock(Index)));
  }

private:
  DenseMap<Value *, Value *> Map;
};

} // namespace

static Value *passArgument(CallInst &Call, Argument &Parameter) {
  Value *Passed = Call.getArgOperand(Parameter.getArgNo());
  if (!Parameter.hasByValAttr())
    return Passed;
  Type *T = Parameter.getParamByValType();
  Value *Local =
      IRBuilder<>(&Call.getFunction()->front().front()).CreateAlloca(T);
  IRBuilder<> B(&Call);
  B.CreateMemCpy(Local, Align(), Passed, Align(),
                 Call.getDataLayout().getTypeAllocSize(T));
  return B.CreateAddrSpaceCast(Local, Parameter.getType());
}

/// Lets an error in \p Body name the line of \p Call, if it has none to show.
static void markAsInlined(ArrayRef<Instruction *> Body, const CallInst &Call) {
  DILocation *Site = Call.getDebugLoc();
  if (!Site)
    return;
  LLVMContext &C = Call.getContext();
  DenseMap<const MDNode *, MDNode *> Known;
  for (Instruction *I : Body) {
    const DebugLoc &Own = I->getDebugLoc();
    I->setDebugLoc(
        Own ? DILocation::get(C, Own.getLine(), Own.getCol(), Own.getScope(),
                              DebugLoc::appendInlinedAt(Own, Site, C, Known))
            : Site);
  }
}

/// Makes each of \p Returns a branch to \p Call, and gives what they return.
static Value *joinReturns(ArrayRef<ReturnInst *> Returns, CallInst &Call) {
  PHINode *Phi = nullptr;
  if (!Call.use_empty() && !Returns.empty())
    Phi =
        PHINode::Create(Call.getType(), Returns.size(), "", Call.getIterator());
  for (ReturnInst *Return : Returns) {
    if (Phi)
      Phi->addIncoming(Return->getReturnValue(), Return->getParent());
    IRBuilder<>(Return).CreateBr(Call.getParent());
    Return->eraseFromParent();
  }
  return Phi;
}

void inlineCall(CallInst &Call, bool Consume) {
  Function &Callee = *Call.getCalledFunction(), &Caller = *Call.getFunction();
  F16_ASSERT(&Callee != &Caller, "recursion has been refused");
  Substitutes Map(Consume ? 0 : Callee.getInstructionCount() + Callee.size());
  for (Argument &Parameter : Callee.args())
    Map.set(&Parameter, passArgument(Call, Parameter));

  // The first block continues the caller's, and what follows the call continues
  // the last, if that alone returns.
  auto IsExit = [](BasicBlock &Block) { return isa<ReturnInst>(Block.back()); };
  bool FallsOut = IsExit(Callee.back()) && count_if(Callee, IsExit) == 1;
  BasicBlock *Head = Call.getParent(), *Tail = Head;
  if (!FallsOut || &Callee.front() != &Callee.back()) {
    Tail = Head->splitBasicBlock(&Call);
    Head->back().eraseFromParent();
  }
  SmallVector<Instruction *, 32> Body, Locals;
  SmallVector<ReturnInst *> Returns;
  for (BasicBlock &Block : Callee) {
    BasicBlock *Into =
        FallsOut && &Block == &Callee.back() ? Tail
        : Block.isEntryBlock()
            ? Head
            : BasicBlock::Create(Call.getContext(), "", &Caller, Tail);
    Map.set(&Block, Into);
    for (Instruction &I : make_early_inc_range(Block)) {
      auto *Local = dyn_cast<AllocaInst>(&I);
      bool IsLocal = Local && Local->isStaticAlloca();
      if (Consume)
        I.removeFromParent();
      Instruction *New = Consume ? &I : Map.copy(I);
      (IsLocal ? Locals : Body).push_back(New);
      if (!IsLocal)
        New->insertInto(Into, Into == Tail ? Call.getIterator() : Into->end());
      if (auto *Return = dyn_cast<ReturnInst>(New))
        Returns.push_back(Return);
    }
  }
  for (Instruction *Local : reverse(Locals)) {
    Local->insertInto(&Caller.front(), Caller.front().begin());
    Local->setDebugLoc({});
  }
  for (Instruction *I : Body)
    Map.applyTo(*I);
  markAsInlined(Body, Call);

  Value *Result =
      FallsOut ? Returns.front()->getReturnValue() : joinReturns(Returns, Call);
  if (FallsOut)
    Returns.front()->eraseFromParent();
  if (!Call.use_empty())
    Call.replaceAllUsesWith(Result ? Result : PoisonValue::get(Call.getType()));
  Call.eraseFromParent();
  if (Consume) {
    Callee.deleteBody();
    Callee.setComdat(nullptr);
  }
}

void unrollFully(const Loop &L, unsigned Count) {
  BasicBlock *Header = L.getHeader(), *Latch = L.getLoopLatch();
  F16_ASSERT(Latch && Count, "the loop has one latch, and is entered");
  Function &F = *Header->getParent();
  Latch->back().setMetadata(LLVMContext::MD_loop, nullptr);
  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  SmallVector<std::tuple<PHINode *, Value *, BasicBlock *>> Results;
  for (BasicBlock *Exit : Exits)
    for (PHINode &Phi : Exit->phis())
      for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks()))
        if (L.contains(From))
          Results.emplace_back(&Phi, V, From);

  // The loop itself is the first copy. Each latch leads to its own header for
  // now, so that the original stays fit to be copied.
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> Copies{{Header, Latch}};
  // Blocks that are listed in the order they run are the quickest to merge.
  BasicBlock *After = Latch->getNextNode();
  Substitutes Map(0);
  while (Copies.size() < Count) {
    SmallVector<Value *> Carried;
    for (PHINode &Phi : Header->phis())
      Carried.push_back(Map.get(Phi.getIncomingValueForBlock(Latch)));
    for (auto [Phi, V] : zip(Header->phis(), Carried))
      Map.set(&Phi, V);
    for (BasicBlock *Block : L.blocks()) {
      BasicBlock *Into = BasicBlock::Create(F.getContext(), "", &F, After);
      Map.set(Block, Into);
      for (Instruction &I : *Block)
        if (Block != Header || !isa<PHINode>(I))
          Map.copy(I)->insertInto(Into, Into->end());
    }
    for (BasicBlock *Block : L.blocks())
      for (Instruction &I : *Map.get(Block))
        Map.applyTo(I);
    for (auto [Phi, V, From] : Results)
      Phi->addIncoming(Map.get(V), Map.get(From));
    Copies.emplace_back(Map.get(Header), Map.get(Latch));
  }

  for (PHINode &Phi : Header->phis())
    while (Phi.getBasicBlockIndex(Latch) >= 0)
      Phi.removeIncomingValue(Latch);
  BasicBlock *Next = BasicBlock::Create(F.getContext(), "", &F);
  IRBuilder<>(Next).CreateUnreachable();
  for (auto [First, Last] : reverse(Copies))
    Last->back().replaceSuccessorWith(First, std::exchange(Next, First));
}

} // namespace f16::shader
