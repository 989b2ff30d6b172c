//===- Unroll.cpp - Which loops are unrolled, and how often ---------------===//
//
// A loop's count is found by running its counters. ScalarEvolution would look
// at every loop that comes before it, and recursively.
//
//===----------------------------------------------------------------------===//

#include "Copy.h"
#include "Steps.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16::shader {
namespace {

/// When a loop whose count is known is unrolled.
enum class Demand { Never, IfSmall, Always };

/// Follows a loop round with the values that are constant each time.
class Counter {
public:
  Counter(const Loop &L, const DominatorTree &Dominators);
  /// How often the header runs at most; 0 if that may be more than \p Limit.
  /// With \p Exactly, also 0 if it may run less often.
  unsigned count(uint64_t Limit, bool Exactly);

private:
  Value *get(Value *V) const {
    Constant *Number = Known.lookup(V);
    return Number ? Number : V;
  }
  bool enterFrom(BasicBlock *From);
  void evaluate(Instruction &I);

  const Loop &L;
  /// The ways out that each round passes, and what they depend on, in order.
  SmallVector<BranchInst *, 2> Tests;
  SmallVector<PHINode *, 2> Counters;
  SmallVector<Instruction *> Steps;
  SmallDenseMap<Value *, Constant *, 8> Known;
};

} // namespace

Counter::Counter(const Loop &L, const DominatorTree &Dominators) : L(L) {
  SmallVector<BasicBlock *> Passed{L.getLoopLatch()};
  while (Passed.back() != L.getHeader())
    Passed.push_back(Dominators[Passed.back()]->getIDom()->getBlock());
  SmallSetVector<Value *, 8> Needed;
  for (BasicBlock *Block : Passed) {
    auto *Test = dyn_cast<BranchInst>(&Block->back());
    if (Test && L.isLoopExiting(Block)) {
      Tests.push_back(Test);
      Needed.insert(Test->getCondition());
    }
  }
  for (size_t Next = 0; Next < Needed.size(); ++Next)
    if (auto *I = dyn_cast<Instruction>(Needed[Next]); I && L.contains(I))
      Needed.insert_range(I->operand_values());
  for (PHINode &Phi : L.getHeader()->phis())
    if (Needed.contains(&Phi))
      Counters.push_back(&Phi);
  for (BasicBlock *Block : reverse(Passed))
    for (Instruction &I : *Block)
      if (!isa<PHINode>(I) && Needed.contains(&I))
        Steps.push_back(&I);
}

/// Returns whether any counter is known.
bool Counter::enterFrom(BasicBlock *From) {
  decltype(Known) Next;
  for (PHINode *Phi : Counters)
    if (auto *V = dyn_cast<Constant>(get(Phi->getIncomingValueForBlock(From))))
      Next[Phi] = V;
  Known = std::move(Next);
  return !Known.empty();
}

/// A comparison with a bound such as `min(N, 4)` is constant in the end too.
void Counter::evaluate(Instruction &I) {
  Values Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(get(Operand));
  if (auto *Result = dyn_cast_or_null<Constant>(simplifyInstructionWithOperands(
          &I, Operands, SimplifyQuery(I.getDataLayout()).getWithoutUndef())))
    Known[&I] = Result;
}

unsigned Counter::count(uint64_t Limit, bool Exactly) {
  if (Exactly && !L.getExitingBlock())
    return 0;
  BasicBlock *From = L.getLoopPredecessor();
  for (unsigned Count = 1; Count <= Limit && enterFrom(From); ++Count) {
    for (Instruction *I : Steps)
      evaluate(*I);
    for (BranchInst *Test : Tests) {
      auto *Holds = dyn_cast<ConstantInt>(get(Test->getCondition()));
      if (Holds && !L.contains(Test->getSuccessor(Holds->isZero())))
        return Count;
      if (!Holds && Exactly)
        return 0;
    }
    From = L.getLoopLatch();
  }
  return 0;
}

constexpr uint64_t MaxForcedCount = 1024, MaxSmallCost = 150;

/// Beside an operation's work the loop's own is little, and beside a barrier's
/// wait it is nothing.
static uint64_t getCost(const Instruction &I) {
  if (getOp(&I) == Op::Barrier)
    return MaxSmallCost + 1;
  return isa<CallInst>(I) ? I.getNumOperands() : !isa<PHINode>(I);
}

/// Whether \p I has an operand, such as a texel offset, that must yet become a
/// constant.
static bool awaitsConstant(const Instruction &I) {
  std::optional<Op> O = getOp(&I);
  if (!O)
    return false;
  const Use *Operand = I.op_begin();
  for (OperandGroup Group : getInfo(*O).Operands) {
    ArrayRef Lanes(std::exchange(Operand, Operand + Group.Lanes), Group.Lanes);
    if (Group.Letter == 'c' && !all_of(Lanes, IsaPred<Constant>))
      return true;
  }
  return false;
}

static Demand getDemand(const Loop &L, bool AlsoUnmarked) {
  TransformationMode Hint = hasUnrollTransformation(&L);
  if (Hint == TM_ForcedByUser)
    return Demand::Always;
  if (!AlsoUnmarked || Hint == TM_SuppressedByUser)
    return Demand::Never;
  if (any_of(L.blocks(),
             [](BasicBlock *Block) { return any_of(*Block, awaitsConstant); }))
    return Demand::Always;
  return L.isInnermost() ? Demand::IfSmall : Demand::Never;
}

/// Gives \p L one way in and one way round. Returns whether that took a block,
/// which no analysis is told of: each update of the dominator tree would visit
/// all the code that follows.
static bool joinEdgesToHeader(const Loop &L) {
  MDNode *Hints = L.getLoopID();
  SmallVector<BasicBlock *, 2> Entries, Latches;
  for (BasicBlock *From : predecessors(L.getHeader()))
    (L.contains(From) ? Latches : Entries).push_back(From);
  if (Entries.size() > 1)
    SplitBlockPredecessors(L.getHeader(), Entries, "");
  if (Latches.size() > 1) {
    for (BasicBlock *Latch : Latches)
      Latch->back().setMetadata(LLVMContext::MD_loop, nullptr);
    BasicBlock *Joined = SplitBlockPredecessors(L.getHeader(), Latches, "");
    Joined->moveAfter(L.getBlocks().back());
    Joined->back().setMetadata(LLVMContext::MD_loop, Hints);
  }
  return Entries.size() > 1 || Latches.size() > 1;
}

/// How many times to repeat the body of \p L; 0 to keep the loop.
static unsigned chooseCount(const Loop &L, Demand Wanted,
                            const DominatorTree &Dominators, uint64_t &Budget) {
  if (Wanted == Demand::Never || !L.getLoopLatch() || !L.getLoopPredecessor())
    return 0;
  bool Forced = Wanted == Demand::Always;
  uint64_t Size = 0, Cost = 0;
  for (const BasicBlock *Block : L.blocks()) {
    Size += Block->size();
    for (const Instruction &I : *Block)
      Cost += getCost(I);
  }
  // The count includes the last test of the condition, which runs no body.
  uint64_t Limit = 1 + (Forced ? MaxForcedCount : MaxSmallCost / Cost);
  unsigned Count = Counter(L, Dominators)
                       .count(std::min(Limit, Budget / Size),
                              /*Exactly=*/!Forced);
  Budget -= Size * Count;
  return Count;
}

bool unrollLoops(Function &F, bool AlsoUnmarked) {
  if (F.size() < 2)
    return false;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  bool HasCandidates = false, IsStale = false;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (getDemand(*L, AlsoUnmarked) != Demand::Never) {
      HasCandidates = true;
      IsStale |= joinEdgesToHeader(*L);
    }
  }
  if (!HasCandidates)
    return false;
  if (IsStale) {
    Dominators.recalculate(F);
    Loops = LoopInfo(Dominators);
  }

  uint64_t Budget =
      MaxInstructions - std::min(F.getInstructionCount(), MaxInstructions);
  SmallVector<std::pair<Loop *, unsigned>> Chosen;
  SmallPtrSet<Loop *, 4> Waiting;
  SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (Loop *L : reverse(OuterFirst)) {
    if (!Waiting.contains(L)) {
      unsigned Count =
          chooseCount(*L, getDemand(*L, AlsoUnmarked), Dominators, Budget);
      if (!Count)
        continue;
      formLCSSARecursively(*L, Dominators, &Loops, nullptr);
      Chosen.emplace_back(L, Count);
    }
    Waiting.insert(L->getParentLoop());
  }
  for (auto [L, Count] : Chosen)
    unrollFully(*L, Count);
  return !Chosen.empty();
}

} // namespace f16::shader
