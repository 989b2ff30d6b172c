//===- Structurize.cpp - Nested loops and selections ----------------------===//
//
// Wherever control leaves a construct for several places, the edges are brought
// together in one new block, which then branches on a variable that each edge
// has set. No code is copied, so threads meet again where they did before.
//
//===----------------------------------------------------------------------===//

#include "../Passes.h"
#include "../Promote.h"
#include "Steps.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

namespace f16::shader::spirv {
namespace {

/// An edge is the operand of a branch.
using Edges = SmallVector<Use *, 4>;

class Structurizer {
public:
  explicit Structurizer(Function &F) : F(F) {}
  std::vector<Block> run();

private:
  BasicBlock *newBlock() { return BasicBlock::Create(F.getContext(), "", &F); }
  BasicBlock *funnel(ArrayRef<Use *> Leaving);
  BasicBlock *createDeadEnd();
  void shapeLoop(const Loop &L, Word Control);
  Edges findLeavingEdges(Use &Arm, BasicBlock *Stop, const Block &Within);
  void walk(BasicBlock *Next, BasicBlock *Stop, const Block &Within);
  void restoreRegisters();

  Function &F;
  /// By header.
  DenseMap<BasicBlock *, Block> Loops;
  std::vector<Block> Order;
};

} // namespace

static BasicBlock *getTarget(const Use *Edge) {
  return cast<BasicBlock>(Edge->get());
}

/// The edges from \p From, the one for true first, apart from those that break
/// or continue \p Within.
static Edges getEdges(BasicBlock *From, const Block &Within = {}) {
  Edges Found;
  for (Use &U : reverse(From->getTerminator()->operands()))
    if (isa<BasicBlock>(U) && U != Within.Merge && U != Within.Continue)
      Found.push_back(&U);
  return Found;
}

/// Returns the new block through which all of \p Leaving now go.
BasicBlock *Structurizer::funnel(ArrayRef<Use *> Leaving) {
  SmallMapVector<BasicBlock *, unsigned, 4> Targets;
  for (Use *Edge : Leaving)
    Targets.try_emplace(getTarget(Edge), Targets.size());
  BasicBlock *Merge = newBlock();
  IRBuilder<> B(&F.front().front());
  Value *Slot = Targets.size() > 1 ? B.CreateAlloca(B.getInt32Ty()) : nullptr;

  for (Use *Edge : Leaving) {
    Value *Choice = B.getInt32(Targets[getTarget(Edge)]);
    auto *Branch = cast<Instruction>(Edge->getUser());
    if (is_contained(Branch->operands(), Merge))
      Branch = BranchInst::Create(Merge, newBlock());
    Edge->set(Branch == Edge->getUser() ? Merge : Branch->getParent());
    B.SetInsertPoint(Branch);
    if (Slot)
      B.CreateStore(Choice, Slot);
  }

  B.SetInsertPoint(Merge);
  Value *Chosen = Slot ? B.CreateLoad(B.getInt32Ty(), Slot) : nullptr;
  for (auto [Target, Choice] : drop_end(Targets)) {
    BasicBlock *Otherwise = newBlock();
    B.CreateCondBr(B.CreateICmpEQ(Chosen, B.getInt32(Choice)), Target,
                   Otherwise);
    B.SetInsertPoint(Otherwise);
  }
  B.CreateBr(Targets.back().first);
  return Merge;
}

/// The merge block of an endless loop.
BasicBlock *Structurizer::createDeadEnd() {
  BasicBlock *End = newBlock();
  IRBuilder<>(End).CreateUnreachable();
  return End;
}

/// Gives \p L a header, a continue block and a merge block of its own.
void Structurizer::shapeLoop(const Loop &L, Word Control) {
  Edges Entries, Back, Exits;
  for (Use &U : L.getHeader()->uses())
    (L.contains(cast<Instruction>(U.getUser())) ? Back : Entries).push_back(&U);
  for (BasicBlock *Member : L.blocks())
    for (Use *Edge : getEdges(Member))
      if (!L.contains(getTarget(Edge)))
        Exits.push_back(Edge);

  // What comes before a `break` stays in the loop, and needs no variable.
  SmallPtrSet<BasicBlock *, 4> Targets(from_range, map_range(Exits, getTarget));
  for (Use *&Edge : Exits)
    if (BasicBlock *Exit = getTarget(Edge);
        Exit->getSinglePredecessor() &&
        Targets.contains(Exit->getSingleSuccessor()))
      Edge = getEdges(Exit).front();

  BasicBlock *Header = funnel(Entries), *Continue = funnel(Back);
  Continue->getTerminator()->setSuccessor(0, Header);
  BasicBlock *Merge = Exits.empty() ? createDeadEnd() : funnel(Exits);
  Loops[Header] = {Header, Merge, Continue, Control};
}

/// The edges from the blocks that only \p Arm leads to, to any other block.
Edges Structurizer::findLeavingEdges(Use &Arm, BasicBlock *Stop,
                                     const Block &Within) {
  DenseMap<BasicBlock *, unsigned> Missing;
  Edges Seen{&Arm};
  for (size_t I = 0; I < Seen.size(); ++I) {
    BasicBlock *Target = getTarget(Seen[I]);
    auto Inner = Loops.find(Target);
    auto [Count, IsNew] = Missing.try_emplace(Target);
    if (IsNew)
      Count->second = Target->getNumUses() - (Inner != Loops.end());
    if (Target != Stop && !--Count->second)
      Seen.append(getEdges(Inner == Loops.end() ? Target : Inner->second.Merge,
                           Within));
  }
  erase_if(Seen, [&](Use *Edge) { return !Missing[getTarget(Edge)]; });
  return Seen;
}

static Word getSelectionControl(const Instruction &Branch) {
  const MDNode *Hint = Branch.getMetadata("hlsl.controlflow.hint");
  auto *Kind =
      Hint && Hint->getNumOperands() == 2
          ? mdconst::dyn_extract_or_null<ConstantInt>(Hint->getOperand(1))
          : nullptr;
  return !Kind           ? spv::SelectionControlMaskNone
         : Kind->isOne() ? spv::SelectionControlDontFlattenMask
                         : spv::SelectionControlFlattenMask;
}

static Word getLoopControl(const Loop &L) {
  TransformationMode Mode = hasUnrollTransformation(&L);
  return Mode == TM_ForcedByUser       ? spv::LoopControlUnrollMask
         : Mode == TM_SuppressedByUser ? spv::LoopControlDontUnrollMask
                                       : spv::LoopControlMaskNone;
}

void Structurizer::walk(BasicBlock *Next, BasicBlock *Stop,
                        const Block &Within) {
  while (Next && Next != Stop) {
    if (auto Inner = Loops.find(Next); Inner != Loops.end()) {
      Order.push_back(Inner->second);
      walk(Next->getSingleSuccessor(), nullptr, Inner->second);
      Order.push_back({Inner->second.Continue});
      Next = Inner->second.Merge;
      continue;
    }
    Edges Arms = getEdges(Next, Within);
    if (Arms.size() < 2) {
      Order.push_back({Next});
      Next = Arms.empty() ? nullptr : getTarget(Arms.front());
      continue;
    }
    // If one arm never comes back, the other follows the selection.
    Edges Leaving = findLeavingEdges(*Arms[0], Stop, Within);
    if (Leaving.empty())
      Leaving = {Arms[1]};
    else if (Edges More = findLeavingEdges(*Arms[1], Stop, Within);
             More.empty())
      Leaving = {Arms[0]};
    else
      Leaving.append(More);
    BasicBlock *Merge = funnel(Leaving);
    Order.push_back(
        {Next, Merge, nullptr, getSelectionControl(*Next->getTerminator())});
    for (Use *Arm : Arms)
      walk(getTarget(Arm), Merge, Within);
    Next = Merge;
  }
}

/// A value may no longer dominate its uses, though it still reaches them.
void Structurizer::restoreRegisters() {
  DominatorTree Dominators(F);
  SmallVector<Instruction *> Broken;
  for (Instruction &I : instructions(F))
    if (any_of(I.uses(), [&](Use &U) {
          return cast<Instruction>(U.getUser())->getParent() != I.getParent() &&
                 !Dominators.dominates(&I, U);
        }))
      Broken.push_back(&I);
  for (Instruction *I : Broken)
    DemoteRegToStack(*I);
  promoteLocals(F);
}

/// A run of early returns would otherwise nest ever deeper.
static void copyReturns(Function &F) {
  for (BasicBlock &Exit : F) {
    if (!isa<ReturnInst>(Exit.front()) || !Exit.hasNUsesOrMore(3))
      continue;
    for (Use &Edge : make_early_inc_range(drop_begin(Exit.uses()))) {
      BasicBlock *Copy = BasicBlock::Create(F.getContext(), "", &F);
      Exit.front().clone()->insertInto(Copy, Copy->end());
      Edge.set(Copy);
    }
  }
}

std::vector<Block> Structurizer::run() {
  if (any_of(F,
             [](BasicBlock &Each) { return isa<SwitchInst>(Each.back()); })) {
    FunctionAnalysisManager Analyses;
    registerAnalyses(Analyses);
    runPasses(F, Analyses, LowerSwitchPass());
  }
  for (BasicBlock &Each : F)
    ConstantFoldTerminator(&Each);
  EliminateUnreachableBlocks(F);
  for (BasicBlock &Each : F)
    for (PHINode &Phi : make_early_inc_range(Each.phis()))
      DemotePHIToStack(&Phi);
  copyReturns(F);

  // An inner loop keeps its blocks when an outer one is shaped.
  LoopInfo Found{DominatorTree(F)};
  SmallVector<std::pair<Loop *, Word>> OuterFirst;
  for (Loop *L : Found.getLoopsInPreorder())
    OuterFirst.emplace_back(L, getLoopControl(*L));
  for (auto [L, Control] : OuterFirst)
    shapeLoop(*L, Control);
  walk(&F.front(), nullptr, {});
  restoreRegisters();
  for (auto [Earlier, Later] : zip(Order, drop_begin(Order)))
    Later.Code->moveAfter(Earlier.Code);
  return std::move(Order);
}

std::vector<Block> structurize(Function &F) { return Structurizer(F).run(); }

} // namespace f16::shader::spirv
