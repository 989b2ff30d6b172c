//===- Insert.cpp - A check after each operation --------------------------===//

#include "Find/Find.h"
#include "Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

using Builder = IRBuilder<ConstantFolder, IRBuilderCallbackInserter>;

/// The checks that \p Op could fail.
CheckSet applicableTo(const Operation &Op, const DataLayout &Layout) {
  if (Op.Computes.endsIn(Operator::Decaying))
    return DefaultChecks | only(Underflow);
  if (!Op.Computes.isArithmetic())
    return DefaultChecks;
  if (!Op.Computes.isConversion())
    return AllChecks;
  const Number &From = Op.Computes.Operands.front();
  const bool IsHalf = Op.Result.Kind == NumberKind::Half;
  if (From.isInteger()) {
    const unsigned Bits =
        From.Kind == NumberKind::Signed
            ? ComputeMaxSignificantBits(From.V, Layout) - 1
            : computeKnownBits(From.V, Layout).countMaxActiveBits();
    return Bits > (IsHalf ? 15 : 127) ? only(Overflow) : 0;
  }
  return From.Kind == NumberKind::Half || From.Kind == Op.Result.Kind
             ? 0
             : only(Overflow) | only(Underflow);
}

/// x86's masked intrinsics compute every lane, and then select.
SelectInst *findLaneSelection(Instruction &I) {
  if (!I.getType()->isVectorTy() || !I.hasOneUse())
    return nullptr;
  auto *Select = dyn_cast<SelectInst>(I.user_back());
  return Select && Select->getTrueValue() == &I &&
                 Select->getCondition()->getType()->isVectorTy()
             ? Select
             : nullptr;
}

std::optional<Operation> read(Builder &B, Instruction &I, Functions How) {
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    if (Call->isMustTailCall())
      return std::nullopt;
    if (Call->getCalledFunction() && getOperation(*Call->getCalledFunction()))
      return readLibraryCall(B, *Call, How);
    if (std::optional<Operation> Op = readIntrinsic(B, *Call, How))
      return Op;
  }
  return readInstruction(B, I, How);
}

/// Checks \p I for \p Wanted, which all read it in the same way.
void check(Builder &B, Instruction &I, SelectInst *Selection, CheckSet Wanted,
           Tables &All) {
  std::optional<Operation> Op = read(
      B, I, Wanted & DefaultChecks ? Functions::Followed : Functions::Operands);
  if (!Op)
    return;
  CheckKind Kind{Wanted & applicableTo(*Op, I.getDataLayout()), Op->Result.Kind,
                 Op->TypeName.str(), Op->Computes};
  if (Kind.Looks & only(Absorption)) {
    const std::optional<unsigned> Sum = findRunningSum(I, *Op);
    if (!Sum)
      return;
    Kind.Sum = *Sum;
  }
  if (!Kind.Looks)
    return;
  if (Kind.TypeName.empty())
    Kind.TypeName = Kind.Result == NumberKind::Half ? "_Float16" : "__bf16";
  if (Selection &&
      Op->Result.lanes() ==
          cast<FixedVectorType>(Selection->getType())->getNumElements()) {
    moveAfter(B, *Selection);
    ignoreLanes(B, Op->Result, Selection->getCondition());
  }
  const DebugLoc Where = Op->Place ? Op->Place : I.getDebugLoc();
  Value *Context = B.getInt64(All.placeOf(Where, *I.getFunction()));
  CheckCall::passFloats(
      *CheckCall::create(B, All, Kind, Context, Op->Result.V));
}

} // namespace

void insertChecks(Function &F, Tables &All) {
  const CheckSet Enabled = All.Opts.Wanted.Enabled & ~getDisabled(F);
  if (!Enabled)
    return;
  SmallVector<std::pair<Instruction *, SelectInst *>> Candidates;
  for (Instruction &I : instructions(F))
    if (isa<CallBase>(I) || numerics::Format::of(I.getType()))
      Candidates.emplace_back(&I, findLaneSelection(I));

  SmallVector<WeakTrackingVH> Made;
  Builder B(
      F.getContext(), ConstantFolder(),
      IRBuilderCallbackInserter([&](Instruction *I) { Made.emplace_back(I); }));
  B.setIsFPConstrained(F.hasFnAttribute(Attribute::StrictFP));
  // A later check of an operation comes first, and an overflow matters most.
  for (auto [I, Selection] : Candidates)
    for (CheckSet Group : {only(Absorption), only(Underflow), DefaultChecks})
      if (Group & Enabled)
        check(B, *I, Selection, Group & Enabled, All);
  for (Value *Spare : reverse(Made))
    if (Spare && isInstructionTriviallyDead(cast<Instruction>(Spare)))
      cast<Instruction>(Spare)->eraseFromParent();
}

} // namespace f16::sanitizer
