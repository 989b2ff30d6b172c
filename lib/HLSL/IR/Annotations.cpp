//===- Annotations.cpp - Removing what our marks left in the IR -----------===//

#include "Steps.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace f16::hlsl {

bool removeAnnotations(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    Intrinsic::ID ID = F.getIntrinsicID();
    if (ID != Intrinsic::var_annotation && ID != Intrinsic::ptr_annotation)
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      if (ID == Intrinsic::ptr_annotation)
        U->replaceAllUsesWith(U->getOperand(0));
      cast<Instruction>(U)->eraseFromParent();
    }
    F.eraseFromParent();
  }
  bool Precise = false;
  for (GlobalVariable &Global : make_early_inc_range(M.globals())) {
    if (Global.getSection() != "llvm.metadata")
      continue;
    StringRef Text;
    Precise |= getConstantStringInfo(&Global, Text) && Text == "precise";
    Global.replaceAllUsesWith(PoisonValue::get(Global.getType()));
    Global.eraseFromParent();
  }
  return Precise;
}

} // namespace f16::hlsl
