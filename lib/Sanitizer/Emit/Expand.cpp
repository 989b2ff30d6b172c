//===- Expand.cpp - The code of a check -----------------------------------===//
//
//   if (any lane of the result is suspect)         always: three instructions
//     for each check
//       if (any lane fails)                        else a NaN only passed by
//         if (the place has been reported)
//           count the lanes                        on the stack, in a loop
//         else
//           inspect each lane, and leave           out of line
//
// A scalar outside a loop, and anything on a GPU, goes from the first line to
// the last.
//
//===----------------------------------------------------------------------===//

#include "../Steps.h"
#include "Fusion.h"
#include "Interleaved.h"
#include "LaneBits.h"
#include "Launches.h"
#include "PendingCounts.h"
#include "clang-f16/Numerics/SanitizerChecks.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// Whether \p V only rearranges lanes or bits, and only for checks.
bool isPreparation(const Value *V, unsigned Depth = 0) {
  return isa<CastInst, ShuffleVectorInst, ExtractElementInst>(V) && Depth < 4 &&
         all_of(
             V->users(),
             [&](const User *U) {
               return CheckCall::is(*U) || isPreparation(U, Depth + 1);
             });
}

/// \p V, with its preparation repeated here, so that it leaves the fast path.
Value *prepareHere(IRBuilderBase &B, Value *V, const PassOptions &Opts) {
  if (!isPreparation(V))
    return withOwnProduct(B, V, Opts);
  Instruction *Copy = cast<Instruction>(V)->clone();
  // Until it is inserted, the copy must not count as a user.
  Value *Source = Copy->getOperand(0);
  Copy->setOperand(0, PoisonValue::get(Source->getType()));
  Copy->setOperand(0, prepareHere(B, Source, Opts));
  return B.Insert(Copy);
}

class Expander {
public:
  Expander(const CheckCall &Check, Reporter &Out, const Tables &All)
      : Check(Check), Out(Out), All(All), B(&Check.Call),
        E{Check.Kind, Check.result(), Check.formula()} {}

  /// \p Pending is null where code size matters more than repeats.
  void run(PendingCounts *Pending) {
    if (!wholeOf(Check)) {
      // A lane that the program never reads may be poison.
      E.Result.V = B.CreateFreeze(withOwnProduct(B, E.Result.V, All.Opts));
      enterIf(B, B.CreateIsNotNull(bits(E.isSuspect(B))));
    }
    if (Pending && (isVector() || Pending->covers(Check.Call)) &&
        !(Check.looks() & All.Opts.Wanted.Traps))
      return countOrInspect(*Pending);
    prepareEvent();
    inspectLanes(Check.context());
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

  Value *prepare(Value *V) {
    return B.CreateFreeze(prepareHere(B, V, All.Opts));
  }

  void prepareEvent() {
    if (wholeOf(Check))
      E.Result.V = prepare(E.Result.V);
    for (Number &Operand : E.Computed.Operands)
      Operand.V = prepare(Operand.V);
  }

  /// Unlike enterIf(), takes neither way for the rare one.
  Int enterIfAny(Int Lanes) {
    moveTo(SplitBlockAndInsertIfThen(Lanes != 0, B.GetInsertPoint(),
                                     /*Unreachable=*/false));
    return Lanes;
  }

  Int failures(const std::optional<LaneBits> &Lanes, sanitizer::Check Which) {
    Int Failed = Lanes ? enterIfAny(Lanes->badResults(Which))
                       : Int(B, bits(E.fails(B, Which)));
    if (Lanes)
      Failed = Failed & Lanes->soundOperands(Which);
    if (isa<Constant>(Check.context()))
      return Failed;
    return ((Int(B, Check.context()) & only(Which)) == 0).choose(Failed, 0);
  }

  void count(PendingCounts &Pending, sanitizer::Check Which, Value *Counter,
             Value *Failed) {
    if (isVector())
      Failed = B.CreateUnaryIntrinsic(Intrinsic::ctpop, Failed);
    Value *Count = B.CreateZExtOrTrunc(Failed, Out.counterType());
    if (Pending.covers(Check.Call))
      return Pending.add(B, Check.context(), Which, Counter, Count);
    B.CreateAtomicRMW(AtomicRMWInst::Add, Counter, Count, MaybeAlign(),
                      AtomicOrdering::Monotonic);
  }

  void countOrInspect(PendingCounts &Pending) {
    std::optional<LaneBits> Lanes;
    if (LaneBits::suits(E))
      Lanes.emplace(B, E, Check.mask(), [&](Value *V) { return prepare(V); });
    else
      prepareEvent();

    BasicBlock *Here = B.GetInsertBlock();
    BasicBlock *After = Here->splitBasicBlock(B.GetInsertPoint());
    Instruction *Next = Here->getTerminator();
    auto *First = BasicBlock::Create(B.getContext(), "", Next->getFunction());
    // The checks that are counted by then, which the inspection leaves out.
    auto *Counted = PHINode::Create(B.getInt64Ty(), 2, "", First);
    BranchInst *Leave = BranchInst::Create(After, First);
    CheckSet Before = 0;
    for (sanitizer::Check Which : Checks) {
      if (!(Check.looks() & only(Which)))
        continue;
      moveTo(Next);
      const Int Failed = enterIfAny(failures(Lanes, Which));
      Value *Counter = Out.counter(B, Check.context(), Which);
      Instruction *Repeat =
          enterIf(B, B.CreateIsNull(Out.loadCounter(B, Counter)));
      B.GetInsertPoint()->setSuccessor(0, First);
      Counted->addIncoming(B.getInt64(Before), B.GetInsertBlock());
      Before |= only(Which);

      moveTo(Repeat);
      count(Pending, Which, Counter, Failed);
    }
    moveTo(Leave);
    if (Lanes)
      prepareEvent();
    inspectLanes(B.CreateOr(Check.context(), Counted));
  }

  void inspectLanes(Value *Context) {
    if (!isVector())
      return Out.inspect(B, E, Context);
    auto [Body, Lane] = SplitBlockAndInsertSimpleForLoop(
        B.getInt32(E.Result.lanes()), B.GetInsertPoint());
    moveTo(Body);
    Event One = E;
    One.Result.V = B.CreateExtractElement(E.Result.V, Lane);
    for (Number &Operand : One.Computed.Operands)
      Operand.V = B.CreateExtractElement(Operand.V, Lane);
    if (Value *Mask = Check.mask())
      enterIf(B, B.CreateExtractElement(Mask, Lane));
    Out.inspect(B, One, Context);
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
  // With more, the back end would take seconds over the code that counts.
  constexpr size_t MostCounted = 200;
  std::optional<PendingCounts> Pending;
  if (Calls.size() <= MostCounted && !F.hasOptNone() &&
      !F.hasFnAttribute(Attribute::StrictFP) &&
      !F.getParent()->getTargetTriple().isGPU())
    Pending.emplace(F, Calls, Out);
  screenInterleaved(F, All);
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

} // namespace

void expandChecks(Module &M, Tables &All) {
  if (All.Kinds.empty())
    return;
  Reporter Out(M, All);
  for (Function &F : M)
    expandIn(F, Out, All);
  keepLaunches(M, All);
  for (Function &F : make_early_inc_range(M))
    if (F.getName().starts_with(SanitizerCheckPrefix))
      F.eraseFromParent();
  Out.linkRuntime();
}

} // namespace f16::sanitizer
