//===- CommonFunctions.cpp - One copy of a much-used exp or sin -----------===//
//
// An elementary function takes longer to compile than a small loop around it.
// A placeholder works on bits, and its role is a name such as
// "shared_half_exp".
//
//===----------------------------------------------------------------------===//

#include "../Retype.h"
#include "Outline.h"
#include "Placeholders.h"
#include "Tuning.h"
#include "clang-f16/Numerics/Elementary.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::lowering {
namespace {

constexpr Placeholders Functions = {"f16.function.", describeArithmetic};

void hide(const Operation &Op, bool IsShared) {
  IRBuilder<> B(Op.Inst);
  auto Args = map_to_vector(cast<CallInst>(Op.Inst)->args(), [&](Value *V) {
    return reinterpret(B, V, B.getInt16Ty());
  });
  std::string Role = (Twine(IsShared ? "shared_" : "own_") +
                      (Op.Fmt.isHalf() ? "half_" : "bfloat_") + Op.name())
                         .str();
  Value *Bits = Functions.call(B, Role, B.getInt16Ty(), Args);
  Op.Inst->replaceAllUsesWith(reinterpret(B, Bits, Op.Inst->getType()));
  Op.Inst->eraseFromParent();
}

Instruction *restore(CallInst &Call) {
  IRBuilder<> B(&Call);
  auto [Lane, Name] = Functions.roleOf(Call).split('_').second.split('_');
  Type *Real = Call.getType()->getWithNewType(Lane == "half" ? B.getHalfTy()
                                                             : B.getBFloatTy());
  auto Args = map_to_vector(Call.args(),
                            [&](Value *V) { return reinterpret(B, V, Real); });
  CallInst *Restored = callFunction(B, findFunction(Name), Args);
  Call.replaceAllUsesWith(reinterpret(B, Restored, Call.getType()));
  Call.eraseFromParent();
  return Restored;
}

} // namespace

bool hideFunctions(Function &F, Context &C) {
  const Target &T = C.target(F);
  FunctionAnalysisManager &Analyses = *C.Analyses;
  bool Hid = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    std::optional<Operation> Op =
        I.getType()->is16bitFPTy() ? classify(I) : std::nullopt;
    if (!Op || Op->isStrict() || T.trusts(*Op) || !isElementary(Op->Function) ||
        !Analyses.getResult<LoopAnalysis>(F).getLoopFor(I.getParent()))
      continue;
    // With F16C the conversions around a placeholder are cheap.
    const bool IsShared = isCommonFunction(*Op, mostCopiesInLoops(C), C);
    if (!IsShared && !T.has("f16c"))
      continue;
    // Placeholders have fixed widths, which would waste a longer register.
    if (Analyses.getResult<TargetIRAnalysis>(F).supportsScalableVectors())
      return false;
    C.remark(*Op, IsShared);
    hide(*Op, IsShared);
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
    for (CallInst *Call : Calls) {
      const bool IsShared = Functions.roleOf(*Call).starts_with("shared_");
      if (std::optional<Operation> Op = classify(*restore(*Call));
          Op && IsShared)
        Helpers.outline(*Op, C.target(F));
    }
    removeDeadCasts(F);
  });
}

} // namespace f16::lowering
