//===- Expand.cpp - The code of a check -----------------------------------===//
//
//   if (any lane of the result is suspect)         always: three instructions
//     if (any lane fails)                          else a NaN only passed by
//       if (the place has been reported)
//         count the lanes                          on the stack, in a loop
//       else
//         inspect each lane                        out of line
//
// A scalar outside a loop, and anything on a GPU, goes from the first line to
// the last.
//
//===----------------------------------------------------------------------===//

#include "../Steps.h"
#include "Fusion.h"
#include "PendingCounts.h"
#include "clang-f16/Numerics/SanitizerChecks.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

class Expander {
public:
  Expander(const CheckCall &Check, Reporter &Out, const Tables &All)
      : Check(Check), Out(Out), All(All), B(&Check.Call),
        E{Check.Kind, Check.result(), Check.formula()} {}

  /// \p Pending is null where code size matters more than repeats.
  void run(PendingCounts *Pending) {
    // A lane that the program never reads may be poison.
    if (!screenShuffled()) {
      E.Result.V = B.CreateFreeze(withOwnProduct(B, E.Result.V, All.Opts));
      enterIf(B, any(E.isSuspect(B)));
    }
    for (Number &Operand : E.Computed.Operands)
      Operand.V = B.CreateFreeze(withOwnProduct(B, Operand.V, All.Opts));
    if (!Pending || !(isVector() || Pending->covers(Check.Call)) ||
        (Check.looks() & All.Opts.Wanted.Traps))
      return inspectLanes();

    // A place that has never failed goes straight to its first report, if any.
    Value *IsNew = B.getFalse();
    SmallVector<std::tuple<sanitizer::Check, Value *, Value *>, 2> Failures;
    for (sanitizer::Check Which : Checks) {
      if (!(Check.looks() & only(Which)))
        continue;
      Value *Count = count(Which);
      Value *Counter = Out.counter(B, Check.context(), Which);
      IsNew =
          B.CreateOr(B.CreateAnd(B.CreateIsNotNull(Count),
                                 B.CreateIsNull(Out.loadCounter(B, Counter))),
                     IsNew);
      Failures.emplace_back(Which, Counter, Count);
    }
    Instruction *First = nullptr, *Repeat = nullptr;
    SplitBlockAndInsertIfThenElse(
        IsNew, B.GetInsertPoint(), &First, &Repeat,
        MDBuilder(B.getContext()).createUnlikelyBranchWeights());
    moveTo(First);
    inspectLanes();
    for (auto [Which, Counter, Count] : Failures) {
      moveTo(Repeat);
      if (Pending->covers(Check.Call)) {
        Pending->add(B, Check.context(), Which, Counter, Count);
        continue;
      }
      enterIf(B, B.CreateIsNotNull(Count));
      B.CreateAtomicRMW(AtomicRMWInst::Add, Counter, Count, MaybeAlign(),
                        AtomicOrdering::Monotonic);
    }
  }

private:
  bool isVector() const { return E.Result.V->getType()->isVectorTy(); }

  void moveTo(Instruction *Before) {
    B.SetInsertPoint(Before);
    B.SetCurrentDebugLocation(Check.Call.getDebugLoc());
  }

  /// A bit for each lane that counts and meets \p Condition.
  Value *bits(Int Condition) {
    if (Value *Mask = Check.mask())
      Condition = Condition & Int(B, B.CreateFreeze(Mask));
    return B.CreateBitCast(Condition, B.getIntNTy(E.Result.lanes()));
  }
  Value *any(Int Condition) { return B.CreateIsNotNull(bits(Condition)); }

  /// If the result is some lanes of a vector, tests all of that, and leaves the
  /// shuffle to the slow path.
  bool screenShuffled() {
    auto *Shuffle = dyn_cast<ShuffleVectorInst>(E.Result.V);
    if (!Shuffle || !isa<PoisonValue>(Shuffle->getOperand(1)) ||
        (E.Kind.Looks & only(Absorption)))
      return false;
    E.Result.V = B.CreateFreeze(Shuffle->getOperand(0));
    enterIf(B, B.CreateOrReduce(E.isSuspect(B)));
    E.Result.V = B.CreateFreeze(
        B.CreateShuffleVector(E.Result.V, Shuffle->getShuffleMask()));
    return true;
  }

  Value *count(sanitizer::Check Which) {
    Value *Failed = bits(E.fails(B, Which));
    if (isVector())
      Failed = B.CreateUnaryIntrinsic(Intrinsic::ctpop, Failed);
    Int Count = Int(B, Failed).resize(Out.counterType()->getBitWidth());
    if (isa<Constant>(Check.context()))
      return Count;
    return ((Int(B, Check.context()) & only(Which)) == 0).choose(Count, 0);
  }

  void inspectLane(Value *Lane) {
    Event One = E;
    One.Result.V = B.CreateExtractElement(E.Result.V, Lane);
    for (Number &Operand : One.Computed.Operands)
      Operand.V = B.CreateExtractElement(Operand.V, Lane);
    if (Value *Mask = Check.mask())
      enterIf(B, B.CreateExtractElement(Mask, Lane));
    Out.inspect(B, One, Check.context());
  }

  void inspectLanes() {
    if (!isVector())
      return Out.inspect(B, E, Check.context());
    auto [Body, Lane] = SplitBlockAndInsertSimpleForLoop(
        B.getInt32(E.Result.lanes()), B.GetInsertPoint());
    moveTo(Body);
    inspectLane(Lane);
  }

  const CheckCall &Check;
  Reporter &Out;
  const Tables &All;
  IRBuilder<> B;
  Event E;
};

/// On Windows, a call in a handler that does not name it is taken for dead.
void nameFunclets(Function &F) {
  for (auto &[Block, Colours] : colorEHFunclets(F)) {
    Value *Pad = &*Colours.front()->getFirstNonPHIIt();
    for (Instruction &I : make_early_inc_range(*Block))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && isa<FuncletPadInst>(Pad) &&
          Call->getCalledOperand()->getName().contains("f16san") &&
          !Call->getOperandBundle(LLVMContext::OB_funclet))
        ReplaceInstWithInst(
            Call, CallBase::addOperandBundle(Call, LLVMContext::OB_funclet,
                                             OperandBundleDef("funclet", Pad)));
  }
}

void expandIn(Function &F, Reporter &Out, const Tables &All) {
  const SmallVector<CallInst *> Calls = CheckCall::findAll(F);
  if (Calls.empty())
    return;
  F.removeFnAttr(Attribute::Memory);
  if (!F.hasOptNone())
    for (BasicBlock &Block : F)
      stepOverFusions(Block, All.Opts);
  std::optional<PendingCounts> Pending;
  if (!F.hasOptNone() && !F.hasFnAttribute(Attribute::StrictFP) &&
      !F.getParent()->getTargetTriple().isGPU())
    Pending.emplace(F, Calls, Out);
  // From the end, so that each split moves few instructions.
  for (CallInst *Call : reverse(Calls))
    if (const CheckCall Check(*Call, All); Check.looks())
      Expander(Check, Out, All).run(Pending ? &*Pending : nullptr);
  if (Pending)
    Pending->finish();
  for (CallInst *Call : Calls)
    CheckCall(*Call, All).erase();
  if (F.hasPersonalityFn() &&
      isFuncletEHPersonality(classifyEHPersonality(F.getPersonalityFn())))
    nameFunclets(F);
}

/// AMD's back end has been told which of a kernel's hidden arguments no one
/// reads. The runtime reads them.
void keepHiddenArguments(Function &F) {
  for (Attribute A : F.getAttributes().getFnAttrs())
    if (A.isStringAttribute() && A.getKindAsString().starts_with("amdgpu-no-"))
      F.removeFnAttr(A.getKindAsString());
}

} // namespace

void expandChecks(Module &M, Tables &All) {
  if (All.Kinds.empty())
    return;
  Reporter Out(M, All);
  for (Function &F : M) {
    expandIn(F, Out, All);
    if (M.getTargetTriple().isAMDGPU() && !F.isDeclaration())
      keepHiddenArguments(F);
  }
  for (Function &F : make_early_inc_range(M))
    if (F.getName().starts_with(SanitizerCheckPrefix))
      F.eraseFromParent();
  Out.linkRuntime();
}

} // namespace f16::sanitizer
