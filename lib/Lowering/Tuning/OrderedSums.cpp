//===- OrderedSums.cpp - Vectorising around a sum kept in order -----------===//
//
// The vectoriser refuses a loop whose float sum may not be reordered, though
// widening the terms is most of its work. So the additions become calls that it
// can widen, and afterwards additions again: one a lane, in the same order.
//
// The first argument of each call numbers the sum within its function:
//
//   f16.sum.start(n, first)   f16.sum.add(n, x)   f16.sum.total(n)
//                             f16.sum.add(n, x, y), which adds a product
//
// A 16-bit sum is carried as a float, and rounded by each "half" or "bfloat",
// which stand for "add".
//
//===----------------------------------------------------------------------===//

#include "Loops.h"
#include "Placeholders.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Numerics/Emitter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

void describeSum(Function &F) {
  F.setOnlyAccessesInaccessibleMemory();
  F.addFnAttr(Attribute::NoMerge);
}

constexpr Placeholders Sums = {"f16.sum.", describeSum};

std::optional<Format> widenedFrom(const Value *V) {
  const auto *Cast = dyn_cast<FPExtInst>(V);
  return Cast ? Format::of(Cast->getSrcTy()) : std::nullopt;
}

/// How a loop carries a sum round.
struct Cycle {
  /// From the phi to the value that it takes next.
  SmallVector<Instruction *, 4> Steps;
  /// The one term that is added, or its two factors.
  SmallVector<Value *, 3> Term;
};

std::optional<Cycle> findCycle(PHINode &Sum, const Loop &L) {
  Cycle C{{&Sum}, {}};
  auto Advance = [&](auto Pattern) {
    Instruction *Last = C.Steps.back();
    if (!Last->hasOneUse() || !match(Last->user_back(), Pattern))
      return false;
    C.Steps.push_back(Last->user_back());
    return true;
  };
  bool Promoted = Format::of(Sum.getType()) && Advance(m_FPExt(m_Value()));
  Instruction *Addend = C.Steps.back();
  Value *X = nullptr, *Y = nullptr;
  if (Advance(m_c_FAdd(m_Specific(Addend), m_Value(X))))
    C.Term = {X};
  else if (!Format::of(Addend->getType()) &&
           Advance(m_Intrinsic<Intrinsic::fmuladd>(m_Value(X), m_Value(Y),
                                                   m_Specific(Addend))))
    C.Term = {X, Y};
  else
    return std::nullopt;

  // With "contract" the back end might have fused the addition with its term.
  if (C.Steps.back()->hasAllowReassoc() || C.Steps.back()->hasAllowContract() ||
      (Promoted &&
       !(Addend->getType()->isFloatTy() && Advance(m_FPTrunc(m_Value())))))
    return std::nullopt;
  auto UsesEarly = [&](User *U) {
    return U != &Sum && L.contains(cast<Instruction>(U));
  };
  if (C.Steps.back() != Sum.getIncomingValueForBlock(L.getLoopLatch()) ||
      any_of(C.Steps.back()->users(), UsesEarly))
    return std::nullopt;
  return C;
}

// An addition waits less for the last one than an fma does. The product of two
// halves is exact, and that of two bfloats too while it is in range.
bool mayUnfuse(ArrayRef<Value *> Factors, const Target &T) {
  return !T.hasFloatFMA() || all_of(Factors, [&](Value *V) {
    std::optional<Format> Fmt = widenedFrom(V);
    return Fmt && (Fmt->isHalf() || !T.isPortable());
  });
}

/// Takes the products out of the chain of additions that \p Sum waits for.
bool unfuseProducts(PHINode &Sum, const Loop &L, const Target &T) {
  const SmallVector<Instruction *> Chain = dependentsOf(Sum, L);
  const SmallPtrSet<Value *, 8> InChain(from_range, Chain);
  const auto Fused = filter_to_vector(Chain, [&](Instruction *I) {
    Value *X = nullptr, *Y = nullptr;
    return match(I, m_Intrinsic<Intrinsic::fmuladd>(m_Value(X), m_Value(Y))) &&
           !I->hasAllowReassoc() && !I->hasAllowContract() &&
           !Format::of(I->getType()) && !InChain.contains(X) &&
           !InChain.contains(Y) && mayUnfuse({X, Y}, T);
  });
  for (Instruction *I : Fused) {
    IRBuilder<> B(I);
    Value *Product = B.CreateFMulFMF(I->getOperand(0), I->getOperand(1), I);
    I->replaceAllUsesWith(B.CreateFAddFMF(I->getOperand(2), Product, I));
    I->eraseFromParent();
  }
  return !Fused.empty();
}

bool isOrderedSum(PHINode &Sum, const Loop &L, const Target &T) {
  Type *Real = Sum.getType();
  return (Real->isFloatTy() || Real->isDoubleTy() || Real->isHalfTy() ||
          (Real->isBFloatTy() && !T.flushesFloat())) &&
         findCycle(Sum, L);
}

/// The instructions that a processor runs while it waits for one addition. A
/// loop with no more than that gains nothing from vectors.
constexpr unsigned CostOfWaiting = 24;

/// A vectorised loop becomes two, and LLVM's time grows with the square of the
/// loops in a function.
constexpr unsigned MostLoops = 64;

/// Roughly the instructions in an iteration of \p L, once it is lowered.
unsigned scalarCost(const Loop &L, const Target &T) {
  unsigned Cost = 0;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      std::optional<Operation> Op = classify(I);
      if (!Op || Op->isMove() || T.trusts(op::Add, Op->Fmt)) {
        Cost += !isa<PHINode, GetElementPtrInst, BitCastInst>(I);
        continue;
      }
      const bool IsSoft = Op->Fmt.isHalf() && !T.trusts(op::Narrow, Half);
      const unsigned Widening = IsSoft ? 22 : 2, Narrowing = IsSoft ? 24
                                                             : Op->Fmt.isHalf()
                                                                 ? 4
                                                                 : 8;
      Cost += Op->Kind == op::Widen ? Widening
              : Op->Kind & (op::ExpLogSin | op::Elementary)
                  ? 40
                  : Widening + Narrowing;
    }
  return Cost;
}

/// Whether an iteration takes a block of elements, which the SLP vectoriser
/// does well. Across iterations they would have to be gathered.
bool walksBlocks(const Loop &L, ScalarEvolution &Evolution) {
  unsigned Scattered = 0;
  return anyIn(L, [&](Instruction &I) {
    Value *Address = getLoadStorePointerOperand(&I);
    std::optional<int64_t> Step =
        Address ? stepOf(Address, L, Evolution) : std::nullopt;
    return Step &&
           std::abs(*Step) > 4 * int64_t(I.getDataLayout().getTypeAllocSize(
                                     getLoadStoreType(&I))) &&
           ++Scattered > 4;
  });
}

void hide(PHINode &Sum, Loop &L, unsigned Number) {
  Type *Real = Sum.getType();
  std::optional<Cycle> C = findCycle(Sum, L);
  F16_ASSERT(C, "hiding one sum leaves the others as they were");
  Value *First = Sum.getIncomingValueForBlock(L.getLoopPreheader());
  IRBuilder<> B(L.getLoopPreheader()->getTerminator());
  Type *Wide = Real->isDoubleTy() ? Real : B.getFloatTy();
  Value *Key = B.getInt32(Number);
  Sums.call(B, "start", B.getVoidTy(), {Key, B.CreateFPExt(First, Wide)});

  B.SetInsertPoint(C->Steps.back());
  C->Term[0] = B.CreateFPExt(C->Term[0], Wide);
  C->Term.insert(C->Term.begin(), Key);
  StringRef Role = Real == Wide ? "add" : Real->isHalfTy() ? "half" : "bfloat";
  Sums.offerWidths(*Sums.call(B, Role, B.getVoidTy(), C->Term), {4, 8, 16});

  B.SetInsertPoint(L.getExitBlock()->getFirstInsertionPt());
  Value *Total = B.CreateFPTrunc(Sums.call(B, "total", Wide, Key), Real);
  for (User *U : make_early_inc_range(C->Steps.back()->users()))
    if (U != &Sum) {
      U->replaceAllUsesWith(Total);
      cast<PHINode>(U)->eraseFromParent();
    }
  C->Steps.back()->replaceAllUsesWith(PoisonValue::get(Real));
  for (Instruction *Step : reverse(C->Steps))
    Step->eraseFromParent();
}

void restore(CallInst &Call, AllocaInst &Slot, const Target &T) {
  IRBuilder<> B(&Call);
  StringRef Role = Sums.roleOf(Call);
  if (Role == "start") {
    B.CreateStore(Call.getArgOperand(1), &Slot);
    return;
  }
  Value *Sum = B.CreateLoad(Slot.getAllocatedType(), &Slot);
  if (Role == "total")
    return Call.replaceAllUsesWith(Sum);

  const Format Fmt = Role == "half" ? Half : BFloat;
  auto *Shape = dyn_cast<FixedVectorType>(Call.getArgOperand(0)->getType());
  for (unsigned Lane : seq(Shape ? Shape->getNumElements() : 1)) {
    auto Term = map_to_vector(drop_begin(Call.args()), [&](Value *V) {
      return Shape ? B.CreateExtractElement(V, Lane) : V;
    });
    Sum = Term.size() == 1
              ? B.CreateFAdd(Sum, Term[0])
              : B.CreateIntrinsic(Sum->getType(), Intrinsic::fmuladd,
                                  {Term[0], Term[1], Sum});
    if (Role != "add")
      Sum = numerics::Emitter(B, T.machine(Fmt), Fmt, {}).roundInFloat(Sum);
  }
  B.CreateStore(Sum, &Slot);
}

void restore(Function &F, ArrayRef<CallInst *> Calls, const Target &T) {
  SmallMapVector<uint64_t, AllocaInst *, 4> Slots;
  for (CallInst *Call : Calls) {
    Type *Real = Call->arg_size() == 1 ? Call->getType()
                                       : Call->getArgOperand(1)->getType();
    auto *Key = cast<Constant>(Call->getArgOperand(0));
    AllocaInst *&Slot = Slots[Key->getUniqueInteger().getZExtValue()];
    if (!Slot)
      Slot =
          IRBuilder<>(&F.front().front()).CreateAlloca(Real->getScalarType());
    restore(*Call, *Slot, T);
    Call->eraseFromParent();
  }
  DominatorTree Dominators(F);
  PromoteMemToReg(to_vector(Slots.values()), Dominators);
}

} // namespace

bool hideOrderedSums(Function &F, Context &C) {
  const Target &T = C.target(F);
  // Other vectorisers keep the order themselves, or have nothing to gain.
  if (!T.is(Family::X86) || !T.hasPlainFloat() || F.hasOptSize())
    return false;
  bool Changed = false;
  SmallVector<std::pair<PHINode *, Loop *>> Found;
  const SmallVector<Loop *> Loops = candidateLoops(F, C);
  for (Loop *L : Loops) {
    if (pragmaAllowsReordering(*L) ||
        L->getExitingBlock() != L->getLoopLatch() ||
        !isa<BranchInst>(L->getLoopLatch()->getTerminator()))
      continue;
    SmallVector<PHINode *> Reals;
    for (PHINode &Phi : L->getHeader()->phis())
      if (Phi.getType()->isFPOrFPVectorTy() &&
          is_contained(dependentsOf(Phi, *L),
                       Phi.getIncomingValueForBlock(L->getLoopLatch())))
        Reals.push_back(&Phi);
    // More sums than this can fill a vector side by side.
    if (Reals.empty() || Reals.size() > 2)
      continue;
    for (PHINode *Phi : Reals)
      Changed |= unfuseProducts(*Phi, *L, T);
    if (!all_of(Reals, [&](PHINode *Phi) { return isOrderedSum(*Phi, *L, T); }))
      continue;
    // Unrolling does not help a loop that waits for its sum.
    if (hasUnrollTransformation(L) == TM_Unspecified)
      addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
    if (Loops.size() > MostLoops ||
        walksBlocks(*L, C.Analyses->getResult<ScalarEvolutionAnalysis>(F)) ||
        scalarCost(*L, T) <= CostOfWaiting * Reals.size())
      continue;
    for (PHINode *Phi : Reals)
      Found.emplace_back(Phi, L);
  }
  for (auto [Number, Sum] : enumerate(Found))
    hide(*Sum.first, *Sum.second, Number);
  return Changed || !Found.empty();
}

bool restoreOrderedSums(Module &M, Context &C) {
  return Sums.replaceAll(M, [&](Function &F, ArrayRef<CallInst *> Calls) {
    restore(F, Calls, C.target(F));
  });
}

} // namespace f16::lowering
