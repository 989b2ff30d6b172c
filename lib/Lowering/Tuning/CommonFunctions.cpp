//===- CommonFunctions.cpp - One copy of a much-used exp or sin -----------===//
//
// An elementary function takes longer to compile than a small loop around it.
// A placeholder works on bits, and its role is a name such as "half_exp".
//
//===----------------------------------------------------------------------===//

#include "../Retype.h"
#include "Outline.h"
#include "Placeholders.h"
#include "Tuning.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// A call makes a loop a little slower, and -O3 asks for the fastest.
constexpr unsigned MostCopiesAtO3 = 32;

constexpr Placeholders Functions = {"f16.function.", describeArithmetic};

void hide(const Operation &Op) {
  IRBuilder<> B(Op.Inst);
  auto Args = map_to_vector(cast<CallInst>(Op.Inst)->args(), [&](Value *V) {
    return reinterpret(B, V, B.getInt16Ty());
  });
  std::string Role =
      ((Op.Fmt.isHalf() ? "half_" : "bfloat_") + Op.name()).str();
  Value *Bits = Functions.call(B, Role, B.getInt16Ty(), Args);
  Op.Inst->replaceAllUsesWith(reinterpret(B, Bits, Op.Inst->getType()));
  Op.Inst->eraseFromParent();
}

Instruction *restore(CallInst &Call) {
  IRBuilder<> B(&Call);
  auto [Lane, Name] = Functions.roleOf(Call).split('_');
  Type *Real = Call.getType()->getWithNewType(Lane == "half" ? B.getHalfTy()
                                                             : B.getBFloatTy());
  auto Args = map_to_vector(Call.args(),
                            [&](Value *V) { return reinterpret(B, V, Real); });
  CallInst *Restored = B.CreateIntrinsic(
      Real, Intrinsic::lookupIntrinsicID(("llvm." + Name).str()), Args);
  Call.replaceAllUsesWith(reinterpret(B, Restored, Call.getType()));
  Call.eraseFromParent();
  return Restored;
}

} // namespace

bool hideFunctions(Function &F, Context &C) {
  const Target &T = C.target(F);
  FunctionAnalysisManager &Analyses = *C.Analyses;
  const unsigned Most =
      C.Level == OptimizationLevel::O3 ? MostCopiesAtO3 : MostCopies;
  bool Hid = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    std::optional<Operation> Op =
        I.getType()->is16bitFPTy() ? classify(I) : std::nullopt;
    if (!Op || Op->isStrict() || T.trusts(*Op) ||
        !isCommonFunction(*Op, Most, C) ||
        !Analyses.getResult<LoopAnalysis>(F).getLoopFor(I.getParent()))
      continue;
    // Placeholders have fixed widths, which would waste a longer register.
    if (Analyses.getResult<TargetIRAnalysis>(F).supportsScalableVectors())
      return false;
    C.remark(*Op, /*Shared=*/true);
    hide(*Op);
    Hid = true;
  }
  if (!Hid)
    return false;
  removeDeadCasts(F);
  Functions.offerWidthsInLoops(F, T, Analyses);
  return true;
}

bool restoreFunctions(Module &M, Context &C) {
  Outliner Helpers;
  return Functions.replaceAll(M, [&](Function &F, ArrayRef<CallInst *> Calls) {
    for (CallInst *Call : Calls)
      if (std::optional<Operation> Op = classify(*restore(*Call)))
        Helpers.outline(*Op, C.target(F));
    removeDeadCasts(F);
  });
}

} // namespace f16::lowering
