//===- OwnFunctions.cpp - The header's calls of erf and the like ----------===//
//
// They pass bits, which every ABI leaves as they are in IR.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Numerics/OwnFunctions.h"
#include "../Lower.h"
#include "Prepare.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

bool isCallOnBits(const User *U, const Function &Callee, unsigned Arguments) {
  const auto *Call = dyn_cast<CallInst>(U);
  return Call && Call->getCalledFunction() == &Callee &&
         Call->arg_size() == Arguments &&
         all_of(Call->getFunctionType()->subtypes(),
                [](const Type *T) { return T->isIntegerTy(16); });
}

void import(CallInst &Call, Intrinsic::ID ID, Format Fmt, Context &C) {
  IRBuilder<> B(&Call);
  B.setIsFPConstrained(Call.isStrictFP());
  auto Args = map_to_vector(Call.args(), [&](Value *Bits) {
    return numerics::bitCast(B, Bits, Fmt.type(B.getContext()));
  });
  CallInst *Own = callFunction(B, ID, Args);
  Call.replaceAllUsesWith(B.CreateBitCast(Own, Call.getType()));
  Call.eraseFromParent();
  if (std::optional<Operation> Op = classify(*Own);
      Op && C.options().OnlyEmulated) {
    Function *Declaration = Own->getCalledFunction();
    lower(*Op, C.target(*Own->getFunction()));
    if (Declaration->use_empty())
      Declaration->eraseFromParent();
  }
}

} // namespace

bool importOwnFunctions(Module &M, Context &C) {
  SmallVector<Function *> Declarations;
  for (Function &F : M)
    if (F.isDeclaration() && F.getName().starts_with("__f16_"))
      Declarations.push_back(&F);
  bool Changed = false;
  for (Function *F : Declarations) {
    auto [Name, Suffix] = F->getName().substr(strlen("__f16_")).split('_');
    const Intrinsic::ID ID = findFunction(Name);
    const unsigned Arguments = ID == own::hypot || ID == own::atan2pi ? 2 : 1;
    if (!isOwnFunction(ID) || !all_of(F->users(), [&](const User *U) {
          return isCallOnBits(U, *F, Arguments);
        }))
      continue;
    for (User *Call : make_early_inc_range(F->users()))
      import(*cast<CallInst>(Call), ID, Suffix == "f16" ? Half : BFloat, C);
    F->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

} // namespace f16::lowering
