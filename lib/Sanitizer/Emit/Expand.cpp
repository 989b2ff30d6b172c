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
#include "Reporter.h"
#include "clang-f16/Numerics/SanitizerChecks.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// The counts that a function's loops keep on its stack. An atomic addition
/// takes as long as a hundred lanes, and threads would share the cache line.
class PendingCounts {
public:
  PendingCounts(Function &F, ArrayRef<CallInst *> Checks, Reporter &Out)
      : F(F), Out(Out) {
    const LoopInfo Loops{DominatorTree(F)};
    // A call might end the program, and lose the counts.
    SmallPtrSet<const Loop *, 8> Calling;
    for (BasicBlock &Block : F)
      if (any_of(Block, [](Instruction &I) {
            return isa<CallBase>(I) && !isa<IntrinsicInst>(I) &&
                   !CheckCall::is(I) && !I.willReturn();
          }))
        for (const Loop *L = Loops.getLoopFor(&Block); L;
             L = L->getParentLoop())
          Calling.insert(L);

    SetVector<const Loop *> Counting;
    for (CallInst *Check : Checks) {
      const Loop *Outermost = nullptr;
      for (const Loop *L = Loops.getLoopFor(Check->getParent());
           L && !Calling.contains(L) &&
           L->isLoopInvariant(Check->getArgOperand(CheckCall::Context));
           L = L->getParentLoop())
        Outermost = L;
      if (Outermost) {
        InLoops.insert(Check);
        Counting.insert(Outermost);
      }
    }
    for (const Loop *L : Counting) {
      SmallVector<BasicBlock *> Blocks;
      L->getExitBlocks(Blocks);
      Exits.insert_range(Blocks);
    }
  }

  bool covers(const CallInst &Check) const { return InLoops.contains(&Check); }

  /// Notes that \p Counter, of \p Context and \p Which, is owed \p Count.
  void add(IRBuilderBase &B, Value *Context, Check Which, Value *Counter,
           Value *Count) {
    if (!Table) {
      IRBuilder<> Entry(&F.getEntryBlock(), F.getEntryBlock().begin());
      Table = Entry.CreateAlloca(rowType());
      IsOwed = Entry.CreateAlloca(B.getInt8Ty());
    }
    const unsigned Row =
        Rows.try_emplace({Context, Which}, Rows.size()).first->second;
    Value *Owed = B.CreateConstInBoundsGEP2_32(rowType(), Table, Row, 1);
    B.CreateStore(Counter,
                  B.CreateConstInBoundsGEP2_32(rowType(), Table, Row, 0));
    B.CreateStore(B.CreateAdd(B.CreateLoad(Count->getType(), Owed), Count),
                  Owed);
    B.CreateStore(B.getInt8(1), IsOwed);
  }

  /// Has each loop pay as it ends.
  void finish() {
    if (!Table)
      return;
    Table->setAllocatedType(ArrayType::get(rowType(), Rows.size()));
    IRBuilder<> B(IsOwed->getNextNode());
    B.SetInsertPointPastAllocas(&F);
    B.CreateMemSet(Table, B.getInt8(0),
                   *Table->getAllocationSize(F.getDataLayout()),
                   Table->getAlign());
    B.CreateStore(B.getInt8(0), IsOwed);
    for (BasicBlock *Exit : Exits) {
      if (Exit->isEHPad())
        continue;
      B.SetInsertPoint(Exit->getFirstInsertionPt());
      enterIf(B, B.CreateIsNotNull(B.CreateLoad(B.getInt8Ty(), IsOwed)));
      Out.callRuntime(B, "__f16san_count", {Table, B.getInt32(Rows.size())});
      B.CreateStore(B.getInt8(0), IsOwed);
    }
  }

private:
  StructType *rowType() const {
    return StructType::get(PointerType::getUnqual(F.getContext()),
                           Out.counterType());
  }

  Function &F;
  Reporter &Out;
  SmallPtrSet<const CallInst *, 16> InLoops;
  SetVector<BasicBlock *> Exits;
  DenseMap<std::pair<Value *, unsigned>, unsigned> Rows;
  AllocaInst *Table = nullptr, *IsOwed = nullptr;
};

/// A back end fuses a product into a sum only if nothing else needs it. So a
/// check gets a product of its own, and the program keeps its bits.
Value *withOwnProduct(IRBuilderBase &B, Value *V, bool FusesFreely) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return V;
  if (isa<BitCastInst, FPExtInst, UnaryOperator>(I)) {
    Value *Own = withOwnProduct(B, I->getOperand(0), FusesFreely);
    if (Own == I->getOperand(0))
      return V;
    Instruction *Copy = B.Insert(I->clone());
    Copy->setOperand(0, Own);
    return Copy;
  }
  if (I->getOpcode() == Instruction::FMul &&
      (FusesFreely || I->hasAllowContract()))
    return B.CreateFMul(B.CreateArithmeticFence(I->getOperand(0), I->getType()),
                        I->getOperand(1));
  // ptxas fuses the product of NVIDIA's types unless it names its rounding.
  auto *Call = dyn_cast<CallInst>(I);
  auto *Text = Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  StringRef Rest = Text ? Text->getAsmString() : "";
  if (!Rest.consume_front("{mul.f16") || Text->hasSideEffects())
    return V;
  auto *Copy = cast<CallInst>(B.Insert(Call->clone()));
  Copy->setCalledOperand(
      InlineAsm::get(Text->getFunctionType(), ("{mul.rn.f16" + Rest).str(),
                     Text->getConstraintString(), /*hasSideEffects=*/false));
  return Copy;
}

class Expander {
public:
  Expander(const CheckCall &Check, Reporter &Out, const Tables &All)
      : Check(Check), Out(Out), All(All), B(&Check.Call),
        E{Check.Kind, Check.result(), Check.formula()} {}

  /// \p Pending is null where code size matters more than repeats.
  void run(PendingCounts *Pending) {
    // A lane that the program never reads may be poison.
    E.Result.V = B.CreateFreeze(withOwnProduct(B, E.Result.V, fusesFreely()));
    enterIf(B, any(E.isSuspect(B)));
    for (Number &Operand : E.Computed.Operands)
      Operand.V = B.CreateFreeze(withOwnProduct(B, Operand.V, fusesFreely()));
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
  bool fusesFreely() const { return All.Opts.FusesFreely; }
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

void expandIn(Function &F, Reporter &Out, const Tables &All) {
  const SmallVector<CallInst *> Calls = CheckCall::findAll(F);
  if (Calls.empty())
    return;
  F.removeFnAttr(Attribute::Memory);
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
