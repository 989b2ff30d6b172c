//===- Prepare.cpp - What must precede the optimiser ----------------------===//

#include "ABI/ABI.h"
#include "Expand/Expand.h"
#include "Lower.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// Takes away each freedom that lets two targets, or the optimiser and a
/// target, disagree about \p Op.
void makePortable(const Operation &Op, const Target &T) {
  Instruction &I = *Op.Inst;
  if (isa<FPMathOperator>(I))
    I.copyFastMathFlags(FastMathFlags());
  I.setMetadata(LLVMContext::MD_fpmath, nullptr);

  switch (Op.Function) {
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    // These may return either zero, and differ about signalling NaNs.
    if (!Op.isStrict())
      cast<CallInst>(I).setCalledFunction(Intrinsic::getOrInsertDeclaration(
          I.getModule(),
          Op.Function == Intrinsic::minnum ? Intrinsic::minimumnum
                                           : Intrinsic::maximumnum,
          I.getType()));
    break;
  case Intrinsic::fmuladd:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fmax: {
    Instruction *Before = I.getPrevNode();
    BasicBlock &Block = *I.getParent();
    IRBuilder<> B(&I);
    I.replaceAllUsesWith(expand(B, Op, T));
    auto End = I.eraseFromParent();
    for (Instruction &Step : make_range(
             Before ? std::next(Before->getIterator()) : Block.begin(), End))
      if (std::optional<Operation> Simpler = classify(Step))
        makePortable(*Simpler, T);
    break;
  }
  case Intrinsic::pow:
  case Intrinsic::atan2:
    // The optimiser would fold these with the C library's rounding, not ours.
    lower(Op, T);
    break;
  default:
    break;
  }
}

/// Clang evaluates -x and +x in float, which would quiet a signalling NaN.
/// Returns whether the narrowing \p Op was the end of that, and is replaced.
bool undoPromotedSign(const Operation &Op) {
  Value *Source = Op.argument(0);
  unsigned Negations = 0;
  for (; isa<UnaryOperator>(Source); ++Negations)
    Source = cast<UnaryOperator>(Source)->getOperand(0);
  auto *First = dyn_cast<Instruction>(Source);
  std::optional<Operation> Widening = First ? classify(*First) : std::nullopt;
  // A strict program may convert there and back just to raise "invalid".
  if (!Widening || Widening->Kind != op::Widen ||
      Widening->argument(0)->getType() != Op.Inst->getType() ||
      (Op.isStrict() && !Negations))
    return false;

  Value *X = Widening->argument(0), *Wide = Op.argument(0);
  Op.Inst->replaceAllUsesWith(Negations % 2 ? IRBuilder<>(Op.Inst).CreateFNeg(X)
                                            : X);
  Op.Inst->eraseFromParent();
  while (Wide != X && Wide->use_empty()) {
    auto *Step = cast<Instruction>(Wide);
    Wide = Step->getOperand(0);
    Step->eraseFromParent();
  }
  return true;
}

bool undoPromotedSigns(Function &F) {
  SmallVector<Operation> Narrowings;
  for (Instruction &I : instructions(F))
    if (Format::of(I.getType()))
      if (std::optional<Operation> Op = classify(I);
          Op && Op->Kind == op::Narrow)
        Narrowings.push_back(*Op);
  return count_if(Narrowings, undoPromotedSign) != 0;
}

/// Before sm_70 the back end stops at an ordered load or store, which is how
/// any update of a 16-bit _Atomic begins. Fences give the same order.
bool fenceOrderedAccesses(Function &F) {
  bool Changed = false;
  auto Relax = [&](auto *Access) {
    if (!Access || !isStrongerThanMonotonic(Access->getOrdering()) ||
        getLoadStoreType(Access)->getPrimitiveSizeInBits() != 16)
      return;
    for (Instruction *Before :
         {cast<Instruction>(Access), Access->getNextNode()})
      IRBuilder<>(Before).CreateFence(AtomicOrdering::SequentiallyConsistent,
                                      Access->getSyncScopeID());
    Access->setOrdering(AtomicOrdering::Monotonic);
    Changed = true;
  };
  for (Instruction &I : instructions(F)) {
    Relax(dyn_cast<LoadInst>(&I));
    Relax(dyn_cast<StoreInst>(&I));
  }
  return Changed;
}

/// Under strict floating point Clang makes __builtin_exp10f16 a call, having no
/// constrained intrinsic for it, and glibc has no such function.
bool replaceStrictExp10(Module &M) {
  Function *Callee = M.getFunction("exp10f16");
  Type *T = Half.type(M.getContext());
  if (!Callee || !Callee->isDeclaration() ||
      Callee->getFunctionType() != FunctionType::get(T, T, /*isVarArg=*/false))
    return false;
  for (User *U : make_early_inc_range(Callee->users()))
    if (auto *Call = dyn_cast<CallInst>(U);
        Call && Call->getCalledFunction() == Callee && Call->isStrictFP())
      Call->setCalledFunction(
          Intrinsic::getOrInsertDeclaration(&M, Intrinsic::exp10, T));
  return true;
}

bool makePortable(Function &F, Targets &Known) {
  SmallVector<Operation> Found;
  for (Instruction &I : instructions(F))
    if (std::optional<Operation> Op = classify(I);
        Op && !isa<ExtractValueInst, InsertValueInst>(I))
      Found.push_back(*Op);
  for (const Operation &Op : Found)
    makePortable(Op, Known.of(F));
  if (!Found.empty())
    removeDeadCasts(F);
  return !Found.empty();
}

} // namespace

bool prepare(Module &M, Targets &Known) {
  const LoweringOptions &Opts = Known.options();
  bool Changed = false;
  if (!Opts.OnlyEmulated) {
    Changed |= defineComplexHelpers(M);
    Changed |= replaceStrictExp10(M);
    for (Function &F : M) {
      Changed |= undoPromotedSigns(F);
      if (M.getTargetTriple().isNVPTX() && !Known.of(F).has("sm_70"))
        Changed |= fenceOrderedAccesses(F);
    }
  }
  if (Opts.Portable)
    for (Function &F : M)
      Changed |= makePortable(F, Known);
  return Changed;
}

} // namespace f16::lowering
