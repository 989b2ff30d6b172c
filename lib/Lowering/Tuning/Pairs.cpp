//===- Pairs.cpp - Even and odd elements of a vector ----------------------===//
//
// The vectoriser separates x[2 * i] from x[2 * i + 1] as 16-bit lanes, which
// takes three shuffles a vector. A pair of bfloats needs none, being one 32-bit
// lane. Halves are separated after F16C has widened them, with one: AVX
// shuffles within 128 bits, so the lanes between load and store run 0 1 4 5 2 3
// 6 7.
//
//===----------------------------------------------------------------------===//

#include "Tuning.h"
#include "clang-f16/Numerics/Floats.h"
#include "clang-f16/Numerics/SanitizerChecks.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {
using numerics::bitCast;
using numerics::Int;

unsigned lanesOf(const Value *V) {
  auto *Shape = dyn_cast<FixedVectorType>(V->getType());
  return Shape ? Shape->getNumElements() : 1;
}

/// \p V without casts that keep its lanes.
Value *stripCasts(Value *V) {
  for (Value *Inner = nullptr;
       match(V, m_BitCast(m_Value(Inner))) && lanesOf(Inner) == lanesOf(V);)
    V = Inner;
  return V;
}

/// The even or the odd lanes of a vector.
struct Part {
  Value *Whole;
  unsigned Index;
};

std::optional<Part> matchPart(Value *V) {
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(stripCasts(V));
  unsigned Index = 0;
  if (!Shuffle || lanesOf(Shuffle->getOperand(0)) != 2 * lanesOf(Shuffle) ||
      !ShuffleVectorInst::isDeInterleaveMaskOfFactor(Shuffle->getShuffleMask(),
                                                     2, Index))
    return std::nullopt;
  return Part{Shuffle->getOperand(0), Index};
}

bool isInterleaving(const Instruction &I) {
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
  return Shuffle && I.getType()->getScalarSizeInBits() == 16 &&
         equal(Shuffle->getShuffleMask(),
               createInterleaveMask(lanesOf(I.getOperand(0)), 2));
}

/// The uses by which the sanitizer's checks see \p V.
SmallVector<Use *> findCheckedUses(Value *V) {
  SmallVector<Use *> Found;
  for (Use &U : V->uses())
    if (isSanitizerCheck(*U.getUser()))
      Found.push_back(&U);
    else if (isa<BitCastInst>(U.getUser()))
      append_range(Found, findCheckedUses(U.getUser()));
  return Found;
}

/// Has the checks of the two sides of \p Old read them from \p New, so that
/// they are not computed twice.
void moveChecks(Instruction &Old, Value *New) {
  IRBuilder<> B(&Old);
  const unsigned Lanes = lanesOf(Old.getOperand(0));
  for (unsigned Side : {0, 1})
    for (Use *U : findCheckedUses(stripCasts(Old.getOperand(Side)))) {
      auto *Check = cast<Instruction>(U->getUser());
      if (Check->getParent() != Old.getParent() || lanesOf(*U) != Lanes)
        continue;
      *U = B.CreateShuffleVector(
          bitCast(B, New, New->getType()->getWithNewType(B.getInt16Ty())),
          createStrideMask(Side, 2, Lanes));
      if (Check->comesBefore(&Old))
        Check->moveBefore(Old.getIterator());
    }
}

Value *rewriteBFloats(Instruction &I) {
  IRBuilder<> B(&I);
  Value *X = nullptr, *Y = nullptr;
  if (match(&I, m_Shl(m_ZExt(m_Value(X)), m_SpecificInt(16))) &&
      I.getType()->isIntOrIntVectorTy(32) &&
      X->getType()->isIntOrIntVectorTy(16))
    if (std::optional<Part> P = matchPart(X)) {
      Int Pairs(B, bitCast(B, P->Whole, I.getType()));
      return P->Index ? Pairs & ~0xffff : Pairs << 16;
    }
  auto HighHalf = [](Value *&V) {
    return m_Trunc(m_LShr(m_Value(V), m_SpecificInt(16)));
  };
  if (isInterleaving(I) && match(stripCasts(I.getOperand(0)), HighHalf(X)) &&
      match(stripCasts(I.getOperand(1)), HighHalf(Y)) &&
      X->getType()->isIntOrIntVectorTy(32) && X->getType() == Y->getType()) {
    Int Low = Int(B, X) >> 16;
    return B.CreateBitCast(Low | (Int(B, Y) & ~0xffff), I.getType());
  }
  return nullptr;
}

/// Recomputes the two halves of an interleaving, in AVX's order of lanes.
class Reorderer {
public:
  explicit Reorderer(Instruction &Root) : Root(Root), B(&Root) {
    for (int Lane : seq(int(lanesOf(Root.getOperand(0)))))
      Order.push_back((Lane & ~6) | (Lane & 2) << 1 | (Lane & 4) >> 1);
  }
  Value *run();

private:
  static std::optional<Part> matchWidenedPart(Value *V) {
    Value *Narrow = nullptr;
    return match(V, m_FPExt(m_Value(Narrow))) && holds(Narrow->getType(), Half)
               ? matchPart(Narrow)
               : std::nullopt;
  }
  bool isStep(Value *V) const;
  Value *reordered(Value *V);

  Instruction &Root;
  IRBuilder<> B;
  /// It is its own inverse.
  SmallVector<int> Order;
  DenseMap<Value *, Value *> Done;
};

bool Reorderer::isStep(Value *V) const {
  auto *I = dyn_cast<Instruction>(V);
  return I && I->getParent() == Root.getParent() &&
         (isa<BinaryOperator, UnaryOperator>(I) ||
          match(I, m_Intrinsic<Intrinsic::fmuladd>()));
}

Value *Reorderer::reordered(Value *V) {
  if (Value *Known = Done.lookup(V))
    return Known;
  if (getSplatValue(V))
    return V;
  Value *Result = nullptr;
  if (std::optional<Part> P = matchWidenedPart(V)) {
    Type *Whole = P->Whole->getType();
    Value *Wide = B.CreateFPExt(
        bitCast(B, P->Whole, Whole->getWithNewType(B.getHalfTy())),
        Whole->getWithNewType(V->getType()->getScalarType()));
    Result = B.CreateShuffleVector(Wide, map_to_vector(Order, [&](int Lane) {
                                     return int(2 * Lane + P->Index);
                                   }));
  } else if (isStep(V)) {
    Instruction *Copy = cast<Instruction>(V)->clone();
    for (Use &Operand : drop_end(Copy->operands(), isa<CallInst>(Copy)))
      Operand = reordered(Operand);
    Result = B.Insert(Copy);
  } else {
    Result = B.CreateShuffleVector(V, Order);
  }
  return Done[V] = Result;
}

Value *Reorderer::run() {
  constexpr size_t MostSteps = 64;
  SetVector<Value *> Tree;
  for (Value *Side : Root.operands()) {
    auto *Narrowing = dyn_cast<FPTruncInst>(stripCasts(Side));
    if (!Narrowing ||
        !(Narrowing->hasOneUse() || !findCheckedUses(Narrowing).empty()) ||
        !Narrowing->getSrcTy()->getScalarType()->isFloatTy() ||
        !holds(Narrowing->getType(), Half))
      return nullptr;
    Tree.insert(Narrowing);
  }
  for (size_t Next = 0; Next < Tree.size() && Tree.size() < MostSteps; ++Next)
    if (Next < 2 || isStep(Tree[Next]))
      Tree.insert_range(cast<Instruction>(Tree[Next])->operand_values());
  // Nothing may be left to compute twice.
  auto IsShared = [&](Value *V) {
    return isStep(V) &&
           any_of(V->users(), [&](User *U) { return !Tree.contains(U); });
  };
  if (Order.size() % 8 != 0 || Tree.size() >= MostSteps ||
      stripCasts(Root.getOperand(0)) == stripCasts(Root.getOperand(1)) ||
      any_of(Tree, IsShared) || none_of(Tree, matchWidenedPart))
    return nullptr;

  Value *Even = reordered(cast<Instruction>(Tree[0])->getOperand(0));
  Value *Odd = reordered(cast<Instruction>(Tree[1])->getOperand(0));
  SmallVector<int> Mask;
  for (int Lane : Order)
    Mask.append({Lane, Lane + int(Order.size())});
  Value *Halves =
      B.CreateFPTrunc(B.CreateShuffleVector(Even, Odd, Mask),
                      Root.getType()->getWithNewType(B.getHalfTy()));
  return bitCast(B, Halves, Root.getType());
}

} // namespace

bool convertPairs(Module &M, Context &C) {
  if (!C.Has16BitValues || !M.getTargetTriple().isX86())
    return false;
  SmallVector<WeakTrackingVH> Replaced;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!I.getType()->isVectorTy() || F.hasOptNone())
        continue;
      Value *New = rewriteBFloats(I);
      if (!New && isInterleaving(I) && C.target(F).has("f16c"))
        New = Reorderer(I).run();
      if (New) {
        if (isInterleaving(I))
          moveChecks(I, New);
        I.replaceAllUsesWith(New);
        Replaced.push_back(&I);
      }
    }
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

} // namespace f16::lowering
