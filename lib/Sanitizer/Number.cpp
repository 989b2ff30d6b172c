//===- Number.cpp - A value that a check looks at -------------------------===//

#include "Number.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Numerics/Emitter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

struct Magnitude {
  Int Bits;
  int64_t Infinity;
};

/// Nothing for an integer, or a float that is wider than double.
std::optional<Magnitude> magnitudeOf(IRBuilderBase &B, const Number &N) {
  Type *T = N.V->getType();
  if (is16Bits(N.Kind))
    return Magnitude{Int(B, N.V) & INT16_MAX, formatOf(N.Kind).infinity()};
  const unsigned Width = T->getScalarSizeInBits();
  if (N.isInteger() || Width > 64)
    return std::nullopt;
  Int Bits(B, B.CreateBitCast(N.V, T->getWithNewType(B.getIntNTy(Width))));
  return Magnitude{Bits & maxIntN(Width),
                   APFloat::getInf(T->getScalarType()->getFltSemantics())
                       .bitcastToAPInt()
                       .getSExtValue()};
}

Int always(IRBuilderBase &B, const Number &N, bool Truth) {
  return {B, ConstantInt::getBool(CmpInst::makeCmpResultType(N.V->getType()),
                                  Truth)};
}

} // namespace

Number Number::of(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  Value *Origin = isa<LoadInst>(V) ? getLoadStorePointerOperand(V) : nullptr;
  if (std::optional<numerics::Format> Fmt = numerics::Format::of(T))
    return {B.CreateBitCast(V, T->getWithNewType(B.getInt16Ty())),
            Fmt->isHalf() ? NumberKind::Half : NumberKind::BFloat, Origin};
  return {V, T->isFPOrFPVectorTy() ? NumberKind::Float : NumberKind::Signed};
}

unsigned Number::lanes() const {
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  return Vector ? Vector->getNumElements() : 1;
}

Number Number::resized(IRBuilderBase &B, unsigned Count) const {
  Number Result = *this;
  if (!V->getType()->isVectorTy()) {
    if (Count > 1)
      Result.V = B.CreateVectorSplat(Count, V);
    return Result;
  }
  F16_ASSERT(Count <= lanes(), "a vector only loses lanes");
  if (Count == 1)
    Result.V = B.CreateExtractElement(V, uint64_t(0));
  else if (Count < lanes())
    Result.V = B.CreateShuffleVector(V, createSequentialMask(0, Count, 0));
  return Result;
}

Int Number::isFinite(IRBuilderBase &B) const {
  if (std::optional<Magnitude> M = magnitudeOf(B, *this))
    return M->Bits.signedLess(M->Infinity);
  return isInteger() ? always(B, *this, true)
                     : Int(B, B.createIsFPClass(V, fcFinite));
}

Int Number::isNaN(IRBuilderBase &B) const {
  if (std::optional<Magnitude> M = magnitudeOf(B, *this))
    return M->Bits.signedGreater(M->Infinity);
  return isInteger() ? always(B, *this, false)
                     : Int(B, B.createIsFPClass(V, fcNan));
}

Int Number::isZero(IRBuilderBase &B) const {
  if (std::optional<Magnitude> M = magnitudeOf(B, *this))
    return M->Bits == 0;
  return isInteger() ? Int(B, V) == 0 : Int(B, B.createIsFPClass(V, fcZero));
}

Value *Number::asDouble(IRBuilderBase &B) const {
  Type *Double = V->getType()->getWithNewType(B.getDoubleTy());
  if (isInteger())
    return Kind == NumberKind::Signed ? B.CreateSIToFP(V, Double)
                                      : B.CreateUIToFP(V, Double);
  if (Kind == NumberKind::Float)
    return B.CreateFPCast(V, Double);
  numerics::Machine AnyMode;
  AnyMode.FlushesFloat = true;
  return numerics::Emitter(B, AnyMode, formatOf(Kind), {})
      .widenTo({B, V}, B.getDoubleTy());
}

Number worstOf(IRBuilderBase &B, ArrayRef<Number> All) {
  constexpr numerics::Format Fmt = numerics::Half;
  Int Worst(B, B.getInt16(0));
  for (const Number &N : All) {
    Int Zero(B, Constant::getNullValue(
                    N.V->getType()->getWithNewType(B.getInt16Ty())));
    Value *Rank = N.isNaN(B).choose(Fmt.quietNaN(),
                                    N.isFinite(B).choose(Zero, Fmt.infinity()));
    if (Rank->getType()->isVectorTy())
      Rank = B.CreateIntMaxReduce(Rank);
    Worst = Worst.max(Int(B, Rank));
  }
  return {Worst, NumberKind::Half};
}

Number joined(IRBuilderBase &B, ArrayRef<Number> Parts) {
  if (Parts.size() == 1)
    return Parts.front();
  auto Vectors = map_to_vector(Parts, [&](const Number &N) {
    return N.V->getType()->isVectorTy() ? N.V : B.CreateVectorSplat(1, N.V);
  });
  return {concatenateVectors(B, Vectors), Parts.front().Kind};
}

} // namespace f16::sanitizer
