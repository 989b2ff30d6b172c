//===- LinkTimeHelpers.cpp - Conversions that a linker may call -----------===//
//
// The linker's optimiser runs none of our steps. Where a half crosses a call,
// it may turn a select or a test of the bits back into one of halves, for which
// the back end calls helpers that the target's libgcc may lack.
//
//===----------------------------------------------------------------------===//

#include "../Lower.h"
#include "ABI.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace f16::lowering {

bool defineLinkTimeHelpers(Module &M, Context &C) {
  const Target &T = C.Known.of(M);
  auto PassesHalf = [](const Function &F) {
    return holds(F.getFunctionType(), Half);
  };
  auto Model = find_if(M, [](const Function &F) { return !F.isDeclaration(); });
  if (!C.options().PreparesLTO ||
      !(T.is(Family::SystemZ) || T.is(Family::RISCV) ||
        T.is(Family::LoongArch)) ||
      T.trusts(op::Widen, Half) || Model == M.end() || none_of(M, PassesHalf))
    return false;

  IRBuilder<> B(M.getContext());
  for (auto [Name, From, To] :
       {std::tuple("__extendhfsf2", B.getHalfTy(), B.getFloatTy()),
        std::tuple("__truncsfhf2", B.getFloatTy(), B.getHalfTy())}) {
    if (M.getNamedValue(Name))
      continue;
    Function *F = Function::createWithDefaultAttr(
        FunctionType::get(To, From, false), GlobalValue::WeakAnyLinkage, 0,
        Name, &M);
    F->setVisibility(GlobalValue::HiddenVisibility);
    for (StringRef Key : {"target-cpu", "target-features"})
      if (Model->hasFnAttribute(Key))
        F->addFnAttr(Model->getFnAttribute(Key));
    // Optimised, it might come to call itself.
    F->addFnAttr(Attribute::OptimizeNone);
    F->addFnAttr(Attribute::NoInline);
    B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
    B.CreateRet(B.CreateFPCast(F->getArg(0), To));
    lower(findUntrusted(*F, T), T);
    appendToCompilerUsed(M, F);
  }
  return true;
}

} // namespace f16::lowering
