//===- Normalize.cpp - From C++'s rules to HLSL's -------------------------===//
//
// Clang marks overflow, infinities and uninitialised values as impossible, and
// LLVM deletes the code that meets one. Shaders rely on all three behaving as
// the hardware does.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace f16::shader {

template <typename CallOrFunction> static void dropPromises(CallOrFunction &X) {
  AttributeMask Promises;
  for (Attribute::AttrKind Kind :
       {Attribute::NoUndef, Attribute::NoFPClass, Attribute::Range,
        Attribute::NoAlias, Attribute::NonNull})
    Promises.addAttribute(Kind);
  X.removeRetAttrs(Promises);
  for (unsigned I : seq(X.arg_size()))
    X.removeParamAttrs(I, Promises);
  for (Attribute::AttrKind Kind :
       {Attribute::OptimizeNone, Attribute::NoInline, Attribute::MustProgress})
    X.removeFnAttr(Kind);
}

static bool isOnlyAHint(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getType()->isVoidTy() && Call->isAssumeLikeIntrinsic();
}

static void removeConvergenceTokens(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->hasOperandBundles())
      continue;
    CallBase *Plain = CallBase::Create(Call, ArrayRef<OperandBundleDef>(),
                                       Call->getIterator());
    replaceInstruction(*Call, Plain);
  }
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<ConvergenceControlInst>(I) && I.use_empty())
      I.eraseFromParent();
}

static void limitFastMath(Instruction &I, bool Portable) {
  FastMathFlags Flags;
  if (!Portable && I.getFastMathFlags().any()) {
    Flags.setAllowContract();
    Flags.setAllowReciprocal();
    Flags.setApproxFunc();
    Flags.setNoSignedZeros();
  }
  I.copyFastMathFlags(Flags);
}

/// Direct3D saturates, so a constant that is out of range must not fold to
/// poison. finish() restores the instruction.
static void saturateConversion(Instruction &I) {
  IRBuilder<> B(&I);
  Intrinsic::ID ID =
      isa<FPToSIInst>(I) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat;
  replaceInstruction(I, B.CreateIntrinsic(I.getType(), ID, I.getOperand(0)));
}

/// Dividing by zero does no harm on a GPU, but LLVM would delete the path that
/// leads to it.
static void hideDivision(Instruction &I) {
  IRBuilder<> B(&I);
  Values Lanes = getLanes(B, I.getOperand(0));
  Values Divisors = getLanes(B, I.getOperand(1));
  for (auto [Lane, Divisor] : zip(Lanes, Divisors))
    Lane = createOp(B, Op::Divide, {Lane, Divisor, B.getInt32(I.getOpcode())});
  replaceInstruction(I, joinLanes(B, I.getType(), Lanes));
}

void normalize(Context &C, Function &F) {
  removeUnreachableBlocks(F);
  removeConvergenceTokens(F);
  dropPromises(F);
  unsigned Kept[] = {LLVMContext::MD_loop,
                     F.getContext().getMDKindID("hlsl.controlflow.hint")};
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    I.dropDbgRecords();
    I.dropUnknownNonDebugMetadata(Kept);
    if (isa<FPMathOperator>(I))
      limitFastMath(I, C.Opts.Portable);
    else
      I.dropPoisonGeneratingFlags();
    if (auto *Call = dyn_cast<CallInst>(&I))
      dropPromises(*Call);

    if (isOnlyAHint(I))
      I.eraseFromParent();
    else if (isa<FreezeInst>(I))
      replaceInstruction(I, I.getOperand(0));
    else if (isa<FPToSIInst, FPToUIInst>(I))
      saturateConversion(I);
    else if (I.isIntDivRem())
      hideDivision(I);
  }
}

} // namespace f16::shader
