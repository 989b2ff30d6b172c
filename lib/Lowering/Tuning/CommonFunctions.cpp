//===- CommonFunctions.cpp - One copy of a much-used exp or sin -----------===//
//
// A placeholder works on bits, and its role is a name such as "half_exp".
//
//===----------------------------------------------------------------------===//

#include "CommonFunctions.h"
#include "../Retype.h"
#include "Placeholders.h"
#include "clang-f16/Numerics/Elementary.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::lowering {
namespace {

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

bool CommonFunctions::has(const Operation &Op, unsigned MostCopies) {
  if (!isElementary(Op.Function) && Op.Function != Intrinsic::sincos)
    return false;
  const Function *Callee = cast<CallInst>(Op.Inst)->getCalledFunction();
  auto [Entry, IsNew] = Calls.try_emplace(Callee->getName());
  if (IsNew)
    Entry->second = Callee->getNumUses();
  return Entry->second > MostCopies;
}

bool CommonFunctions::hideInLoops(
    Function &F, const Target &T, unsigned MostCopies,
    FunctionAnalysisManager &Analyses,
    function_ref<void(const Operation &)> Hiding) {
  bool Hid = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    std::optional<Operation> Op =
        I.getType()->is16bitFPTy() ? classify(I) : std::nullopt;
    if (!Op || Op->isStrict() || T.trusts(*Op) || !has(*Op, MostCopies) ||
        !Analyses.getResult<LoopAnalysis>(F).getLoopFor(I.getParent()))
      continue;
    // Placeholders have fixed widths, which would waste a longer register.
    if (Analyses.getResult<TargetIRAnalysis>(F).supportsScalableVectors())
      return false;
    Hiding(*Op);
    hide(*Op);
    Hid = true;
  }
  if (!Hid)
    return false;
  removeDeadCasts(F);
  Functions.offerWidthsInLoops(F, T, Analyses);
  return true;
}

bool restoreCommonFunctions(Module &M, Targets &Known, Outliner &Helpers) {
  return Functions.replaceAll(M, [&](Function &F, ArrayRef<CallInst *> Calls) {
    for (CallInst *Call : Calls)
      if (std::optional<Operation> Op = classify(*restore(*Call)))
        Helpers.outline(*Op, Known.of(F));
    removeDeadCasts(F);
  });
}

} // namespace f16::lowering
