//===- FloatRecurrences.cpp - Keeping a carried half in a register --------===//
//
// A lowered half lives in an integer register, so a loop that carries one waits
// for it to be narrowed, to cross over and back, and to be widened. A float
// that shadows it is only rounded.
//
//===----------------------------------------------------------------------===//

#include "Tuning.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

class Shadows {
public:
  explicit Shadows(function_ref<Value *(IRBuilderBase &, Value *)> Widen)
      : Widen(Widen) {}

  /// The float for the bits \p V, at a place ahead of \p User.
  Value *of(Value *V, Instruction *User, unsigned Depth = 0);

private:
  function_ref<Value *(IRBuilderBase &, Value *)> Widen;
  DenseMap<Value *, Value *> Known;
};

Value *Shadows::of(Value *V, Instruction *User, unsigned Depth) {
  if (Value *Done = Known.lookup(V))
    return Done;
  IRBuilder<> B(User);
  auto *Phi = dyn_cast<PHINode>(V);
  auto *Choice = dyn_cast<SelectInst>(V);
  auto EndsInValue = [](BasicBlock *Block) {
    return !isa<BranchInst, SwitchInst>(Block->getTerminator());
  };
  if (Depth > 8 || !(Choice || (Phi && none_of(Phi->blocks(), EndsInValue))))
    return Widen(B, V);

  Instruction *New = cast<Instruction>(V)->clone();
  New->mutateType(B.getFloatTy());
  New->insertBefore(cast<Instruction>(V)->getIterator());
  Known[V] = New;
  if (Choice)
    for (Use &Arm : drop_begin(New->operands()))
      Arm = of(Arm, New, Depth + 1);
  else
    for (BasicBlock *From : Phi->blocks())
      cast<PHINode>(New)->setIncomingValueForBlock(
          From, of(Phi->getIncomingValueForBlock(From), From->getTerminator(),
                   Depth + 1));
  return New;
}

} // namespace

bool shadowPhis(ArrayRef<std::pair<Instruction *, PHINode *>> Widenings,
                function_ref<Value *(IRBuilderBase &, Value *)> Widen) {
  Shadows Floats(Widen);
  SmallVector<WeakTrackingVH> Phis;
  for (auto [Widening, Phi] : Widenings) {
    Widening->replaceAllUsesWith(Floats.of(Phi, Widening));
    Phis.push_back(Phi);
  }
  for (Instruction *Widening : make_first_range(Widenings))
    RecursivelyDeleteTriviallyDeadInstructions(Widening);
  for (WeakTrackingVH &Handle : Phis)
    if (auto *Phi = dyn_cast_or_null<PHINode>(Handle))
      RecursivelyDeleteDeadPHINode(Phi);
  return !Widenings.empty();
}

bool shadowRecurrences(Function &F, Context &C) {
  const Target &T = C.target(F);
  if (!T.has("f16c") || T.trusts(op::Move, Half) || F.hasOptNone() ||
      F.hasFnAttribute(Attribute::StrictFP))
    return false;
  SmallVector<std::pair<Instruction *, PHINode *>> Widenings;
  for (Instruction &I : instructions(F))
    if (Value *Bits = nullptr; I.getType()->isFloatTy() &&
                               match(&I, m_FPExt(m_BitCast(m_Value(Bits)))) &&
                               I.getOperand(0)->getType()->isHalfTy() &&
                               Bits->getType()->isIntegerTy() &&
                               isa<PHINode>(Bits))
      Widenings.emplace_back(&I, cast<PHINode>(Bits));
  return shadowPhis(Widenings, [](IRBuilderBase &B, Value *Bits) {
    return B.CreateFPExt(numerics::bitCast(B, Bits, B.getHalfTy()),
                         B.getFloatTy());
  });
}

} // namespace f16::lowering
