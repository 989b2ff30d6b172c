//===- Optimise.cpp - Folding, narrowing and pairing inline PTX -----------===//
//
// ptxas sees through inline PTX, and does well on the shapes that NVIDIA's
// headers give it; LLVM's optimiser makes many of them longer. So the lifted IR
// only stands beside the assembly, to be matched, and what no rule replaces
// stays as it was.
//
//===----------------------------------------------------------------------===//

#include "PTX.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

/// Bounds the recursion over a tree of pairs.
constexpr unsigned DeepestPair = 12;

/// Sixteen bits of a wider value, or of memory.
struct Lane {
  Value *Whole = nullptr;
  int64_t Offset = 0; ///< In bits.
};

/// It does so to a loop that is short enough, so a shorter body could make the
/// kernel longer.
bool ptxasMayUnroll(const Loop *L) {
  return L && L->isInnermost() && !(hasUnrollTransformation(L) & TM_Disable);
}

class Optimiser {
public:
  Optimiser(Function &F, const Target &T) : F(F), T(T), B(F.getContext()) {}

  void run() {
    SmallVector<Instruction *> Order;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      append_range(Order, make_pointer_range(*Block));
    // Lifting adds uses.
    for (Instruction *I : Order)
      if (I->hasOneUse())
        UsedOnce.insert(I);
    const LoopInfo Loops{DominatorTree(F)};

    for (Instruction *I : Order) {
      B.SetInsertPoint(I);
      Value *Meaning = liftAssembly(*I, Made);
      if (Meaning)
        Meanings[I] = Meaning;
      // Around a loop, ptxas does better to fold constants itself.
      Value *Better = Loops.empty() ? fold(*I, Meaning) : nullptr;
      if (!Better)
        Better = narrow(*I);
      if (!Better && !ptxasMayUnroll(Loops.getLoopFor(I->getParent())))
        Better = pair(*I);
      if (!Better)
        continue;
      I->replaceAllUsesWith(B.CreateBitCast(Better, I->getType()));
      Replaced.emplace_back(I);
    }
    removeUnused();
  }

private:
  /// What \p V computes, without casts of its bits.
  Value *look(Value *V) const {
    for (Value *Inner = nullptr;
         match(V, m_BitCast(m_Value(Inner))) || (Inner = Meanings.lookup(V));)
      V = Inner;
    return V;
  }

  Value *fold(Instruction &I, Value *Meaning) {
    if (Meaning)
      return dyn_cast<Constant>(Meaning);
    return isa<CastInst, BinaryOperator, CmpInst, SelectInst>(I)
               ? ConstantFoldInstruction(&I, F.getDataLayout())
               : nullptr;
  }

  /// The half that \p Float was widened from, or that equals it. Else null.
  Value *asHalf(Value *Float) {
    Float = look(Float);
    if (Value *Narrow = nullptr; match(Float, m_FPExt(m_Value(Narrow))))
      return Narrow->getType()->isHalfTy() ? Narrow : nullptr;
    const APFloat *Number = nullptr;
    if (!match(Float, m_APFloat(Number)) ||
        !ConstantFP::isValueValidForType(B.getHalfTy(), *Number))
      return nullptr;
    return ConstantFP::get(B.getHalfTy(), Number->convertToDouble());
  }

  /// An exact quotient or root of floats has a slow path. With halves on both
  /// sides ours gives the same bits, since rounding to float first is harmless.
  Value *narrow(Instruction &I) {
    auto *Narrowing = dyn_cast<FPTruncInst>(look(&I));
    auto *Wide =
        Narrowing && Meanings.contains(&I) && Narrowing->getType()->isHalfTy()
            ? dyn_cast<Instruction>(Narrowing->getOperand(0))
            : nullptr;
    if (!Wide || !UsedOnce.contains(Wide) || !Wide->getType()->isFloatTy())
      return nullptr;
    if (match(Wide, m_Intrinsic<Intrinsic::nvvm_sqrt_rn_f>()) ||
        match(Wide, m_Intrinsic<Intrinsic::nvvm_sqrt_rn_ftz_f>())) {
      Value *X = asHalf(Wide->getOperand(0));
      return X ? B.CreateUnaryIntrinsic(Intrinsic::sqrt, X) : nullptr;
    }
    if (Wide->getOpcode() != Instruction::FDiv || Wide->hasApproxFunc() ||
        T.approximatesDivision())
      return nullptr;
    Value *X = asHalf(Wide->getOperand(0)), *Y = asHalf(Wide->getOperand(1));
    return X && Y ? B.CreateFDiv(X, Y) : nullptr;
  }

  /// If \p I packs two results into a word, computes them as a pair.
  Value *pair(Instruction &I) {
    Value *Low = nullptr, *High = nullptr;
    if (!I.getType()->isIntegerTy(32) || isa<BitCastInst>(I) ||
        !(match(&I, m_c_Or(m_Shl(m_ZExt(m_Value(High)), m_SpecificInt(16)),
                           m_ZExt(m_Value(Low)))) ||
          match(look(&I),
                m_InsertElt(m_InsertElt(m_Poison(), m_Value(Low), m_Zero()),
                            m_Value(High), m_One()))))
      return nullptr;
    return areTwins(Low, High) && canPair(Low, High, 0) ? emitPair(Low, High)
                                                        : nullptr;
  }

  /// The assembly that gives \p V, if nothing else needs it. Else null.
  Instruction *ownOperation(Value *V) const {
    while (auto *Cast = dyn_cast<BitCastInst>(V))
      V = Cast->getOperand(0);
    auto *Piece = dyn_cast<Instruction>(V);
    if (!Piece || !Meanings.contains(Piece) || !UsedOnce.contains(Piece) ||
        Piece->getParent() != B.GetInsertBlock())
      return nullptr;
    auto *Operation = dyn_cast<Instruction>(look(Piece));
    return Operation && Operation->getType()->is16bitFPTy() ? Operation
                                                            : nullptr;
  }

  /// Whether both are the same operation, and it has a form for pairs.
  bool areTwins(Value *Low, Value *High) const {
    Instruction *L = ownOperation(Low), *H = ownOperation(High);
    if (!L || !H || L == H || !L->isSameOperationAs(H) ||
        !L->hasSameSubclassOptionalData(H))
      return false;
    if (isa<FPTruncInst>(L))
      return T.has("sm_80") && L->getOperand(0)->getType()->isFloatTy();
    const std::optional<Operation> First = classify(*L), Second = classify(*H);
    return First && Second && First->Function == Second->Function &&
           (First->Kind & (op::Add | op::Mul | op::FMA));
  }

  Lane laneOf(Value *V) const {
    V = look(V);
    Lane Found;
    uint64_t Place = 0;
    if (auto *Load = dyn_cast<LoadInst>(V); Load && Load->isSimple()) {
      Found.Whole = GetPointerBaseWithConstantOffset(
          Load->getPointerOperand(), Found.Offset, F.getDataLayout());
      Found.Offset *= 8;
    } else if (match(V, m_ExtractElt(m_Value(Found.Whole),
                                     m_ConstantInt(Place)))) {
      Found = {look(Found.Whole), int64_t(Place * 16)};
    } else if (match(V, m_Trunc(m_LShr(m_Value(Found.Whole),
                                       m_ConstantInt(Place)))) ||
               match(V, m_Trunc(m_Value(Found.Whole)))) {
      Found = {look(Found.Whole), int64_t(Place)};
    } else {
      return {};
    }
    return Found;
  }

  /// Whether the two share a register already, or will once loads are merged.
  bool areNeighbours(Value *Low, Value *High) const {
    const Lane L = laneOf(Low), H = laneOf(High);
    const auto *Load = dyn_cast<LoadInst>(look(Low));
    return L.Whole && L.Whole == H.Whole && H.Offset == L.Offset + 16 &&
           (Load ? Load->getAlign() >= 4 : L.Offset % 32 == 0);
  }

  static unsigned arity(const Instruction &I) {
    return I.getNumOperands() - isa<CallInst>(I);
  }

  /// An instruction takes constants, and one value for both lanes, for free.
  bool canPair(Value *Low, Value *High, unsigned Depth) const {
    if (!areTwins(Low, High))
      return look(Low) == look(High) || areNeighbours(Low, High) ||
             (isa<Constant>(look(Low)) && isa<Constant>(look(High)));
    const Instruction &L = *ownOperation(Low), &H = *ownOperation(High);
    return isa<FPTruncInst>(L) ||
           (Depth < DeepestPair &&
            all_of(
                seq(arity(L)),
                [&](unsigned N) {
                  return canPair(L.getOperand(N), H.getOperand(N), Depth + 1);
                }));
  }

  /// Gives the pair as an i32.
  Value *emitPair(Value *Low, Value *High) {
    if (!areTwins(Low, High))
      return packLanes(B, B.CreateBitCast(Low, B.getInt16Ty()),
                       B.CreateBitCast(High, B.getInt16Ty()));
    Instruction &L = *ownOperation(Low), &H = *ownOperation(High);
    SmallVector<Value *, 3> Operands;
    if (isa<FPTruncInst>(L))
      Operands = {H.getOperand(0), L.getOperand(0)};
    else
      for (unsigned N : seq(arity(L)))
        Operands.push_back(emitPair(L.getOperand(N), H.getOperand(N)));
    return spell(B, *classify(L), Operands, T);
  }

  /// Assembly that may be convergent is not taken for dead, though it is pure.
  void removeUnused() {
    append_range(Replaced, Made);
    while (!Replaced.empty()) {
      auto *I = dyn_cast_or_null<Instruction>(Replaced.pop_back_val());
      if (!I || !I->use_empty() ||
          !(Meanings.contains(I) || isInstructionTriviallyDead(I)))
        continue;
      append_range(Replaced, I->operand_values());
      Meanings.erase(I);
      I->eraseFromParent();
    }
  }

  Function &F;
  const Target &T;
  IRBuilder<> B;
  DenseMap<Value *, Value *> Meanings;
  SmallPtrSet<Value *, 32> UsedOnce;
  SmallVector<Instruction *> Made;
  SmallVector<WeakVH> Replaced;
};

} // namespace

bool optimiseInlinePTX(Module &M, Context &C) {
  if (!M.getTargetTriple().isNVPTX() || C.options().Unoptimised)
    return false;
  bool Changed = false;
  for (Function &F : M)
    if (!F.hasOptNone() && has16BitAssembly(F)) {
      Optimiser(F, C.target(F)).run();
      Changed = true;
    }
  return Changed;
}

} // namespace f16::lowering
