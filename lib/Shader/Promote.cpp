//===- Promote.cpp - From local variables to registers --------------------===//
//
// For each variable, LLVM's mem2reg walks all that its stores dominate. Once
// everything is inlined, that is the rest of the shader. Here the dominance
// frontiers are found once, and a phi is made only when a load asks for it, so
// a variable costs what its own accesses do.
//
//===----------------------------------------------------------------------===//

#include "Promote.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace f16::shader {
namespace {

struct Variable {
  AllocaInst *Local;
  /// The last store of each block, and the loads that precede any in theirs.
  SmallVector<StoreInst *, 2> Stores = {};
  SmallVector<LoadInst *, 2> Loads = {};
};

struct Dominance {
  explicit Dominance(Function &F);

  DominatorTree Tree;
  DenseMap<BasicBlock *, SmallVector<BasicBlock *, 2>> Frontiers;
};

/// The values of one variable between blocks.
class Resolver {
public:
  Resolver(const Variable &V, const Dominance &Graph);
  /// Replaces the variable's loads, and appends the phis that this takes.
  void run(SmallVectorImpl<PHINode *> &Phis);

private:
  /// A block that stores the variable, or in which two of its values meet.
  struct Source {
    StoreInst *Last = nullptr;
    bool Joins = false;
    PHINode *Phi = nullptr;
  };

  void findSources();
  void findSpans();
  Value *getOnEntry(BasicBlock *Block);
  Value *getOnExit(BasicBlock *Block);

  const Variable &V;
  const Dominance &Graph;
  Type *T;
  SmallMapVector<BasicBlock *, Source, 8> Sources;
  /// From each number in a walk of the dominator tree on, the nearest source
  /// that dominates; null for none.
  SmallVector<std::pair<unsigned, BasicBlock *>, 16> Spans;
  SmallVector<PHINode *> Unfilled;
};

} // namespace

Dominance::Dominance(Function &F) : Tree(F) {
  Tree.updateDFSNumbers();
  for (BasicBlock &Join : F) {
    DomTreeNode *Node = Tree.getNode(&Join);
    if (!Node)
      continue;
    for (BasicBlock *From : predecessors(&Join)) {
      for (DomTreeNode *Up = Tree.getNode(From); Up && Up != Node->getIDom();
           Up = Up->getIDom()) {
        auto &Frontier = Frontiers[Up->getBlock()];
        if (!Frontier.empty() && Frontier.back() == &Join)
          break;
        Frontier.push_back(&Join);
      }
    }
  }
}

Resolver::Resolver(const Variable &V, const Dominance &Graph)
    : V(V), Graph(Graph), T(V.Local->getAllocatedType()) {
  findSources();
  findSpans();
}

void Resolver::findSources() {
  for (StoreInst *Store : V.Stores)
    if (Graph.Tree.isReachableFromEntry(Store->getParent()))
      Sources[Store->getParent()].Last = Store;
  for (size_t Next = 0; Next < Sources.size(); ++Next)
    if (auto Found = Graph.Frontiers.find(Sources.begin()[Next].first);
        Found != Graph.Frontiers.end())
      for (BasicBlock *Join : Found->second)
        Sources[Join].Joins = true;
}

void Resolver::findSpans() {
  SmallVector<DomTreeNode *> Nodes, Open;
  for (BasicBlock *Block : make_first_range(Sources))
    Nodes.push_back(Graph.Tree.getNode(Block));
  sort(Nodes, [](DomTreeNode *A, DomTreeNode *B) {
    return A->getDFSNumIn() < B->getDFSNumIn();
  });
  auto CloseBefore = [&](unsigned Number) {
    while (!Open.empty() && Open.back()->getDFSNumOut() < Number) {
      unsigned End = Open.pop_back_val()->getDFSNumOut();
      Spans.emplace_back(End, Open.empty() ? nullptr : Open.back()->getBlock());
    }
  };
  Spans.emplace_back(0, nullptr);
  for (DomTreeNode *Node : Nodes) {
    CloseBefore(Node->getDFSNumIn());
    Spans.emplace_back(Node->getDFSNumIn(), Node->getBlock());
    Open.push_back(Node);
  }
  CloseBefore(~0U);
}

Value *Resolver::getOnEntry(BasicBlock *Block) {
  auto *Found = Sources.find(Block);
  if (Found == Sources.end() || !Found->second.Joins) {
    DomTreeNode *Node = Graph.Tree.getNode(Block);
    return Node && Node->getIDom() ? getOnExit(Node->getIDom()->getBlock())
                                   : UndefValue::get(T);
  }
  PHINode *&Phi = Found->second.Phi;
  if (!Phi) {
    Phi = PHINode::Create(T, 2, "", Block->begin());
    Unfilled.push_back(Phi);
  }
  return Phi;
}

Value *Resolver::getOnExit(BasicBlock *Block) {
  DomTreeNode *Node = Graph.Tree.getNode(Block);
  if (!Node)
    return UndefValue::get(T);
  BasicBlock *Nearest =
      partition_point(Spans,
                      [&](const auto &Span) {
                        return Span.first <= Node->getDFSNumIn();
                      })[-1]
          .second;
  if (!Nearest)
    return UndefValue::get(T);
  StoreInst *Last = Sources[Nearest].Last;
  return Last ? Last->getValueOperand() : getOnEntry(Nearest);
}

void Resolver::run(SmallVectorImpl<PHINode *> &Phis) {
  for (LoadInst *Load : V.Loads) {
    Load->replaceAllUsesWith(getOnEntry(Load->getParent()));
    Load->eraseFromParent();
  }
  while (!Unfilled.empty()) {
    PHINode *Phi = Phis.emplace_back(Unfilled.pop_back_val());
    for (BasicBlock *From : predecessors(Phi->getParent()))
      Phi->addIncoming(getOnExit(From), From);
  }
}

static bool isPromotable(const AllocaInst &Local) {
  Type *T = Local.getAllocatedType();
  return !T->isAggregateType() && all_of(Local.uses(), [&](const Use &U) {
    const User *By = U.getUser();
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(By))
      return By->use_empty();
    return isa<LoadInst, StoreInst>(By) && getLoadStoreType(By) == T &&
           U.getOperandNo() == unsigned(isa<StoreInst>(By));
  });
}

/// Gives each load the store before it in its block, and lists what is left.
static void forwardWithinBlocks(Function &F, MutableArrayRef<Variable> All) {
  SmallDenseMap<Value *, Variable *, 32> ByAddress;
  for (Variable &V : All)
    ByAddress[V.Local] = &V;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Local = dyn_cast_or_null<AllocaInst>(getLoadStorePointerOperand(&I));
    Variable *V = Local ? ByAddress.lookup(Local) : nullptr;
    if (!V)
      continue;
    bool Follows =
        !V->Stores.empty() && V->Stores.back()->getParent() == I.getParent();
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      if (Follows)
        V->Stores.pop_back_val()->eraseFromParent();
      V->Stores.push_back(Store);
    } else if (Follows) {
      // Only where no path leads can a store precede the load of its value.
      Value *Stored = V->Stores.back()->getValueOperand();
      I.replaceAllUsesWith(Stored == &I ? UndefValue::get(I.getType())
                                        : Stored);
      I.eraseFromParent();
    } else {
      V->Loads.push_back(cast<LoadInst>(&I));
    }
  }
}

static void removeTrivialPhis(MutableArrayRef<PHINode *> Phis,
                              const DominatorTree &Tree) {
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (PHINode *&Phi : Phis) {
      Value *Same =
          Phi ? simplifyInstruction(Phi, {Phi->getDataLayout(), nullptr, &Tree})
              : nullptr;
      if (!Same)
        continue;
      Phi->replaceAllUsesWith(Same);
      std::exchange(Phi, nullptr)->eraseFromParent();
      Changed = true;
    }
  }
}

void promoteLocals(Function &F) {
  std::optional<Dominance> Graph;
  // A local that holds another's address hides that one until it is promoted.
  while (true) {
    SmallVector<Variable, 16> All;
    for (Instruction &I : F.front())
      if (auto *Local = dyn_cast<AllocaInst>(&I); Local && isPromotable(*Local))
        All.push_back({Local});
    if (All.empty())
      return;
    forwardWithinBlocks(F, All);
    SmallVector<PHINode *> Phis;
    for (const Variable &V : All) {
      if (!V.Loads.empty())
        Resolver(V, Graph ? *Graph : Graph.emplace(F)).run(Phis);
      while (!V.Local->use_empty())
        V.Local->user_back()->eraseFromParent();
      V.Local->eraseFromParent();
    }
    if (Graph)
      removeTrivialPhis(Phis, Graph->Tree);
  }
}

} // namespace f16::shader
