//===- LaneBits.cpp - Which lanes of a vector fail ------------------------===//

#include "LaneBits.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// Every Stride-th lane of Source, from First on.
struct Slice {
  Value *Source;
  unsigned First = 0, Stride = 1;
};

Slice sliceOf(Value *V) {
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
  if (!Shuffle)
    return {V};
  const ArrayRef<int> Lanes = Shuffle->getShuffleMask();
  const size_t Width = cast<FixedVectorType>(Shuffle->getOperand(0)->getType())
                           ->getNumElements();
  const unsigned Stride = Width / Lanes.size();
  unsigned First = 0;
  if (Width > 64 || Width % Lanes.size() != 0 ||
      is_contained(Lanes, PoisonMaskElem) ||
      !ShuffleVectorInst::isDeInterleaveMaskOfFactor(Lanes, Stride, First))
    return {V};
  return {Shuffle->getOperand(0), First, Stride};
}

bool isConvertedInteger(const Number &N) {
  return isa<SIToFPInst, UIToFPInst>(N.V) && N.Kind == NumberKind::Float &&
         cast<CastInst>(N.V)->getSrcTy()->getScalarSizeInBits() <= 64;
}

} // namespace

bool LaneBits::suits(const Event &E) {
  return E.Result.V->getType()->isVectorTy() &&
         !(E.Kind.Looks & ~DefaultChecks) && !E.mayTakeBits();
}

LaneBits::LaneBits(IRBuilderBase &B, const Event &E, Value *Mask,
                   function_ref<Value *(Value *)> Prepare)
    : B(B), Result(E.Result) {
  F16_ASSERT(suits(E), "the two halves decide");
  SmallVector<Number, 3> Vectors;
  for (Number Operand : E.Computed.Operands) {
    if (Operand.isInteger() || isConvertedInteger(Operand))
      continue;
    if (Value *Scalar = getSplatValue(Operand.V))
      Operands[0].push_back({Prepare(Scalar), Operand.Kind});
    else
      Vectors.push_back(Operand);
  }

  // A shift of the bits lines up the lanes, if lane 0 is bit 0.
  Slice Whole = sliceOf(Result.V);
  if (Mask || B.GetInsertBlock()->getDataLayout().isBigEndian() ||
      any_of(Vectors, [&](const Number &Operand) {
        return sliceOf(Operand.V).Stride != Whole.Stride;
      }))
    Whole = {Result.V};
  for (const Number &Operand : Vectors) {
    const Slice Part = Whole.Stride > 1 ? sliceOf(Operand.V) : Slice{Operand.V};
    Operands[Part.First].push_back({Prepare(Part.Source), Operand.Kind});
  }
  for (auto &[First, Group] : Operands)
    Group = withLargestOf(B, Group, Result.Kind);

  Result.V = B.CreateFreeze(Whole.Source);
  Value *Counted =
      Mask ? bits({B, B.CreateFreeze(Mask)}).value()
           : B.getInt(APInt::getSplat(Result.lanes(), APInt(Whole.Stride, 1)));
  // Ahead of any branch, where the checks of one vector can share them.
  const Int NaNs = bits(Result.isNaN(B));
  const Int Suspects = bits(Event{E.Kind, Result, {}}.isSuspect(B));
  Bad[Overflow] = ((Suspects ^ NaNs) >> Whole.First) & Int(B, Counted);
  Bad[NaN] = (NaNs >> Whole.First) & Int(B, Counted);
}

Int LaneBits::bits(Int Condition) const {
  IntegerType *All = B.getIntNTy(Result.lanes());
  return {B, Condition.type()->isVectorTy() ? B.CreateBitCast(Condition, All)
                                            : B.CreateSExt(Condition, All)};
}

Int LaneBits::soundOperands(Check Which) const {
  Int Sound(B, Constant::getAllOnesValue(Bad[Which]->getType()));
  for (const auto &[First, Group] : Operands)
    for (const Number &Operand : Group)
      Sound = (bits(isSoundOperand(B, Operand, Which)) >> First) & Sound;
  return Sound;
}

} // namespace f16::sanitizer
