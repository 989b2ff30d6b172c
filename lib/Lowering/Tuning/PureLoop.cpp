//===- PureLoop.cpp - Running a loop ahead of itself ----------------------===//

#include "PureLoop.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// Bounds the recursion below, and the code that is copied.
constexpr unsigned MostInstructions = 64;

/// Whether \p I works on each lane alone, with no operand that stays scalar.
bool isLaneWise(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return is_contained(
        {Intrinsic::fabs, Intrinsic::fmuladd, Intrinsic::is_fpclass},
        Call->getIntrinsicID());
  return isa<CastInst, UnaryOperator, BinaryOperator, CmpInst, SelectInst>(I);
}

} // namespace

std::optional<PureLoop> PureLoop::analyse(Loop &L, ScalarEvolution &Evolution) {
  unsigned Size = 0;
  if (anyIn(L,
            [&](Instruction &I) {
              return ++Size > MostInstructions || I.mayHaveSideEffects() ||
                     (isa<CallBase>(I) && !isa<IntrinsicInst>(I)) ||
                     (isa<PHINode>(I) && I.getParent() != L.getHeader());
            }) ||
      !L.isLoopExiting(L.getLoopLatch()))
    return std::nullopt;
  PureLoop Result(L, Evolution);
  Result.Backedges = Evolution.getExitCount(&L, L.getLoopLatch());
  if (isa<SCEVCouldNotCompute>(Result.Backedges) ||
      Evolution.getTypeSizeInBits(Result.Backedges->getType()) > 64 ||
      !SCEVExpander(Evolution, "f16")
           .isSafeToExpandAt(Result.Backedges,
                             Result.Preheader->getTerminator()))
    return std::nullopt;
  for (PHINode &Phi : L.getHeader()->phis())
    if (std::optional<int64_t> Step = stepOf(&Phi, L, Evolution))
      Result.Steps[&Phi] = *Step;
  return Result;
}

const SCEV *PureLoop::firstAddress(LoadInst &Load) const {
  return cast<SCEVAddRecExpr>(Evolution->getSCEV(Load.getPointerOperand()))
      ->getStart();
}

bool PureLoop::admit(Value *V) {
  Type *T = V->getType();
  if (!T->isIntegerTy() && !T->isIEEELikeFPTy())
    return false;
  if (L->isLoopInvariant(V) || Admitted.contains(V))
    return true;
  auto &I = *cast<Instruction>(V);
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    if (!Load->isSimple() || !isContiguous(*Load, *L, *Evolution) ||
        I.getDataLayout().getTypeAllocSizeInBits(T) !=
            T->getPrimitiveSizeInBits() ||
        !SCEVExpander(*Evolution, "f16")
             .isSafeToExpandAt(firstAddress(*Load), Preheader->getTerminator()))
      return false;
    Starts[Load] = nullptr;
  } else if (!isLaneWise(I) ||
             !all_of(drop_end(I.operands(), isa<CallInst>(I)),
                     [&](Value *Operand) { return admit(Operand); })) {
    return false;
  }
  Admitted.insert(V);
  return true;
}

void PureLoop::prepare() {
  SCEVExpander Expander(*Evolution, "f16");
  Instruction *End = Preheader->getTerminator();
  IRBuilder<> B(End);
  Value *Taken = Expander.expandCodeFor(Backedges, nullptr, End);
  Count = B.CreateAdd(B.CreateZExt(Taken, B.getInt64Ty()), B.getInt64(1));
  for (auto &[Load, Start] : Starts)
    Start = Expander.expandCodeFor(firstAddress(*Load), nullptr, End);
}

Value *PureLoop::vector(IRBuilderBase &B, Value *V, Value *First,
                        unsigned Lanes, Values &Known) const {
  if (Value *Done = Known.lookup(V))
    return Done;
  if (L->isLoopInvariant(V))
    return B.CreateVectorSplat(Lanes, V);
  F16_ASSERT(Count && Admitted.contains(V),
             "the value was admitted and prepared");
  Type *Wide = FixedVectorType::get(V->getType(), Lanes);
  auto Widen = [&](Value *Operand) {
    return vector(B, Operand, First, Lanes, Known);
  };
  Value *Result = nullptr;
  if (auto *Load = dyn_cast<LoadInst>(V)) {
    Value *Address = B.CreateGEP(V->getType(), start(Load), First);
    Result = B.CreateAlignedLoad(
        Wide, Address,
        commonAlignment(Load->getAlign(),
                        V->getType()->getScalarSizeInBits() / 8));
  } else if (auto *Call = dyn_cast<IntrinsicInst>(V)) {
    SmallVector<Value *> Args(Call->args());
    // is.fpclass ends with its list of classes.
    for (Value *&Arg : Args)
      if (Arg->getType()->isFloatingPointTy())
        Arg = Widen(Arg);
    Result = B.CreateIntrinsic(Wide, Call->getIntrinsicID(), Args);
  } else {
    Instruction *Copy = cast<Instruction>(V)->clone();
    Copy->dropUnknownNonDebugMetadata();
    Copy->mutateType(Wide);
    for (Use &Operand : Copy->operands())
      Operand = Widen(Operand);
    Result = B.Insert(Copy);
  }
  return Known[V] = Result;
}

Value *PureLoop::scalar(IRBuilderBase &B, Value *V, Value *Index,
                        Values &Known) const {
  if (Value *Done = Known.lookup(V))
    return Done;
  if (L->isLoopInvariant(V))
    return V;
  Value *Result = nullptr;
  if (auto *Phi = dyn_cast<PHINode>(V)) {
    // The one edge from outside, though it may no longer be the preheader's.
    Result = Phi->getIncomingValue(L->contains(Phi->getIncomingBlock(0)));
    if (isInduction(Phi)) {
      Value *Distance = B.CreateMul(Index, B.getInt64(Steps.lookup(Phi)));
      Result = V->getType()->isPointerTy()
                   ? B.CreatePtrAdd(Result, Distance)
                   : B.CreateAdd(Result,
                                 B.CreateSExtOrTrunc(Distance, V->getType()));
    }
  } else {
    Instruction *Copy = cast<Instruction>(V)->clone();
    for (Use &Operand : Copy->operands())
      Operand = scalar(B, Operand, Index, Known);
    Result = B.Insert(Copy);
  }
  return Known[V] = Result;
}

unsigned registerLanes(Function &F, unsigned Bits, Context &C) {
  const Target &T = C.target(F);
  if (!(T.is(Family::X86) || T.is(Family::AArch64)) ||
      !F.getDataLayout().isLittleEndian() || F.hasOptSize() ||
      F.hasFnAttribute(Attribute::NoImplicitFloat) ||
      F.hasFnAttribute(Attribute::StrictFP))
    return 0;
  // AVX has 256 bits only for floats.
  if (T.has("avx2"))
    return 256 / Bits;
  return T.has("sse2") || T.has("neon") ? 128 / Bits : 0;
}

numerics::Int laneMask(IRBuilderBase &B, Value *Conditions) {
  unsigned Lanes =
      cast<FixedVectorType>(Conditions->getType())->getNumElements();
  return numerics::Int(B, B.CreateBitCast(Conditions, B.getIntNTy(Lanes)))
      .resize(64);
}

} // namespace f16::lowering
