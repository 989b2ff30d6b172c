//===- FreeSums.cpp - Checks beside a sum that may be reordered -----------===//
//
// The vectoriser chooses the order of such a sum, by the costs in its loop. So
// that checks do not change the bits, they run in a loop of their own:
//
//   for (...) s += check(a[i] * b[i]);   =>   for (...) check(a[i] * b[i]);
//                                             for (...) s += a[i] * b[i];
//
// A 16-bit sum of this kind has no partial sums, so only its total is checked.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

class FreeSum {
public:
  FreeSum(PHINode &Phi, Loop &L) : Phi(Phi), L(L) {}

  /// Whether \p Phi carries such a sum, which only checks read in the loop.
  bool analyse() {
    const bool HasPragma =
        getBooleanLoopAttribute(&L, "llvm.loop.vectorize.enable") ||
        getIntLoopAttribute(&L, "llvm.loop.vectorize.width", 0) > 1;
    Steps.insert(&Phi);
    for (size_t Next = 0; Next < Steps.size(); ++Next)
      for (User *U : Steps[Next]->users()) {
        auto *I = cast<Instruction>(U);
        if (CheckCall::is(*I) && L.contains(I))
          Checks.insert(cast<CallInst>(I));
        else if (L.contains(I) && isStep(*I, HasPragma))
          Steps.insert(I);
        else if (L.contains(I))
          return false;
      }
    return Steps.contains(total()) &&
           (Checks.empty() || Phi.getType()->is16bitFPTy());
  }

  /// Replaces the checks of the partial sums by one after the loop, whose
  /// operand is the worst of the terms. Returns that check, if any.
  CallInst *checkTotal(Tables &All) {
    auto Kept = find_if(Checks, [&](CallInst *Call) {
      const CheckCall Check(*Call, All);
      return (Check.looks() & DefaultChecks) &&
             L.isLoopInvariant(Check.context());
    });
    CallInst *Total = nullptr;
    if (Kept != Checks.end()) {
      const CheckCall Old(**Kept, All);
      const Number Worst = findWorstTerm(All);
      IRBuilder<> B(L.getExitBlock(), L.getExitBlock()->getFirstInsertionPt());
      B.SetCurrentDebugLocation(Old.Call.getDebugLoc());
      CheckKind Kind = Old.Kind;
      Kind.Computes = Worst;
      Kind.Computes.Steps.push_back(findOperator("sum of a loop"));
      Total = CheckCall::create(B, All, Kind, Old.context(),
                                Number::of(B, total()).V);
    }
    for (CallInst *Call : Checks)
      CheckCall(*Call, All).erase();
    return Total;
  }

private:
  Value *total() const {
    return Phi.getIncomingValueForBlock(L.getLoopLatch());
  }

  bool isStep(const Instruction &I, bool HasPragma) const {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    const Intrinsic::ID Called = Call ? Call->getIntrinsicID() : 0;
    if (isa<FPExtInst, FPTruncInst, BitCastInst, SelectInst>(I) ||
        Called == Intrinsic::arithmetic_fence)
      return true;
    if (isa<PHINode>(I))
      return &I == &Phi || I.getParent() != L.getHeader();
    return (Called == Intrinsic::fmuladd ||
            is_contained({Instruction::FAdd, Instruction::FSub},
                         I.getOpcode())) &&
           (HasPragma || I.hasAllowReassoc());
  }

  Number findWorstTerm(const Tables &All) {
    IRBuilder<> B(L.getLoopPreheader()->getTerminator());
    Value *Start = Phi.getIncomingValueForBlock(L.getLoopPreheader());
    const Number First = worstOf(B, Number::of(B, Start));
    B.SetInsertPoint(&Phi);
    PHINode *Carried = B.CreatePHI(B.getInt16Ty(), 2);
    Int Worst(B, Carried);
    for (CallInst *Call : Checks) {
      SmallVector<Number, 3> Terms = CheckCall(*Call, All).formula().Operands;
      erase_if(Terms, [&](const Number &N) { return Steps.contains(N.V); });
      B.SetInsertPoint(Call);
      // An iteration may skip the addition.
      SSAUpdater Paths;
      Paths.Initialize(B.getInt16Ty(), "");
      Paths.AddAvailableValue(L.getHeader(), B.getInt16(0));
      Paths.AddAvailableValue(Call->getParent(), worstOf(B, Terms).V);
      B.SetInsertPoint(L.getLoopLatch()->getTerminator());
      Worst = Worst.max(Int(B, Paths.GetValueAtEndOfBlock(L.getLoopLatch())));
    }
    Carried->addIncoming(First.V, L.getLoopPreheader());
    Carried->addIncoming(Worst, L.getLoopLatch());
    return {Worst, First.Kind};
  }

  PHINode &Phi;
  Loop &L;
  SetVector<Value *> Steps;
  SetVector<CallInst *> Checks;
};

SmallVector<Instruction *> instructionsOf(const Loop &L) {
  SmallVector<Instruction *> All;
  for (BasicBlock *Block : L.blocks())
    append_range(All, make_pointer_range(*Block));
  return All;
}

/// Erases all of \p L but its branches, what is used after it, what \p Stays
/// chooses, and what those need.
void keepOnly(const Loop &L, function_ref<bool(Instruction &)> Stays) {
  SmallVector<Instruction *> All = instructionsOf(L);
  SetVector<Instruction *> Live;
  for (Instruction *I : All)
    if (I->isTerminator() || Stays(*I) || any_of(I->users(), [&](User *U) {
          return !L.contains(cast<Instruction>(U));
        }))
      Live.insert(I);
  for (size_t Next = 0; Next < Live.size(); ++Next)
    for (Value *Operand : Live[Next]->operands())
      if (auto *I = dyn_cast<Instruction>(Operand); I && L.contains(I))
        Live.insert(I);
  erase_if(All, [&](Instruction *I) { return Live.contains(I); });
  for (Instruction *I : All)
    I->dropAllReferences();
  for (Instruction *I : All)
    I->eraseFromParent();
}

/// Whether each load of \p L would read the same without its stores.
bool canRunAhead(const Loop &L, AAResults &Aliases) {
  SmallVector<Instruction *> Loads, Stores;
  for (Instruction *I : instructionsOf(L)) {
    if (I->isVolatile() || I->isAtomic())
      return false;
    if (isa<LoadInst, StoreInst>(I))
      (isa<LoadInst>(I) ? Loads : Stores).push_back(I);
    else if (!CheckCall::is(*I) && !isa<NoAliasScopeDeclInst, AssumeInst>(I) &&
             (I->mayHaveSideEffects() || I->mayReadFromMemory()))
      return false;
  }
  auto Anywhere = [](Instruction *I) {
    return MemoryLocation::getBeforeOrAfter(getLoadStorePointerOperand(I));
  };
  constexpr size_t MostPairs = 1024;
  const bool IsParallel = L.isAnnotatedParallel();
  return Loads.size() * Stores.size() <= MostPairs &&
         all_of(Stores, [&](Instruction *Store) {
           return all_of(Loads, [&](Instruction *Load) {
             return (IsParallel && Load->getParent() == Store->getParent() &&
                     Load->comesBefore(Store)) ||
                    Aliases.isNoAlias(Anywhere(Load), Anywhere(Store));
           });
         });
}

/// Moves the checks of \p L, and the terms that \p Totals need, to a new loop.
void runAhead(Loop &L, ArrayRef<CallInst *> Totals, LoopInfo &Loops,
              DominatorTree &Dominators) {
  BasicBlock *Before = L.getLoopPreheader();
  BasicBlock *Between =
      SplitBlock(Before, Before->getTerminator(), &Dominators, &Loops);
  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Blocks;
  Loop *Ahead = cloneLoopWithPreheader(Between, Before, &L, Copies, ".checks",
                                       &Loops, &Dominators, Blocks);
  Copies[L.getExitBlock()] = Between;
  remapInstructionsInBlocks(Blocks, Copies);
  Before->getTerminator()->setSuccessor(0, Blocks.front());
  Dominators.changeImmediateDominator(Between, Ahead->getLoopLatch());
  // The pragmas speak of the user's loop.
  Ahead->setLoopID(nullptr);

  for (CallInst *Total : Totals) {
    Use &Worst = Total->getArgOperandUse(CheckCall::FirstOperand);
    Worst = Copies.lookup(Worst);
  }
  keepOnly(*Ahead, CheckCall::is);
  keepOnly(L, [](Instruction &I) {
    return I.mayHaveSideEffects() && !CheckCall::is(I);
  });
}

} // namespace

void separateFreeSums(Loop &L, Tables &All, FunctionAnalysisManager &Analyses) {
  SmallVector<PHINode *> Carried;
  for (PHINode &Phi : L.getHeader()->phis())
    if (Phi.getType()->isFloatingPointTy())
      Carried.push_back(&Phi);
  bool HasFreeSum = false;
  SmallVector<CallInst *> Totals;
  for (PHINode *Phi : Carried)
    if (FreeSum Sum(*Phi, L); Sum.analyse()) {
      HasFreeSum = true;
      if (CallInst *Total = Sum.checkTotal(All))
        Totals.push_back(Total);
    }
  Function &F = *L.getHeader()->getParent();
  if (HasFreeSum && canRunAhead(L, Analyses.getResult<AAManager>(F)))
    runAhead(L, Totals, Analyses.getResult<LoopAnalysis>(F),
             Analyses.getResult<DominatorTreeAnalysis>(F));
}

} // namespace f16::sanitizer
