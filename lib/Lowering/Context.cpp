//===- Context.cpp - What the steps of one pipeline share -----------------===//

#include "Context.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace f16::lowering {

void Context::remark(const Operation &Op, bool Shared) {
  constexpr const char *Name = "f16-lowering";
  const Function *F = Op.Inst->getFunction();
  const DILocation *Where = Op.Inst->getDebugLoc();
  if (Op.isMove() || !OptimizationRemarkEmitter::allowExtraAnalysis(*F, Name) ||
      (Where && !Reported.insert({Where, Op.Opcode, Op.Function}).second))
    return;
  OptimizationRemarkEmitter(F, /*BFI=*/nullptr)
      .emit(OptimizationRemark(Name, "Lowered", Op.Inst)
            << "lowered " << ore::NV("Operation", Op.name()) << " on "
            << ore::NV("Type", Op.Fmt.isHalf() ? "_Float16" : "__bf16")
            << (Shared ? " (long expansions here are shared)" : ""));
}

unsigned Context::countCalls(const Operation &Op) {
  const Function *Callee = cast<CallInst>(Op.Inst)->getCalledFunction();
  auto [Entry, IsNew] = Calls.try_emplace(Callee->getName());
  if (IsNew)
    Entry->second = Callee->getNumUses();
  return Entry->second;
}

} // namespace f16::lowering
