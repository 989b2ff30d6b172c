//===- ConstantUsers.cpp - Reaching each use of a global ------------------===//

#include "clang-f16/Shader/ConstantUsers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace f16::shader {

static void expandUse(Use &U, const ConstantExpr &Expression) {
  auto *Reader = cast<Instruction>(U.getUser());
  Instruction *Made = Expression.getAsInstruction();
  Made->setDebugLoc(Reader->getDebugLoc());
  if (auto *Phi = dyn_cast<PHINode>(Reader)) {
    BasicBlock *From = Phi->getIncomingBlock(U);
    Made->insertBefore(From->getTerminator()->getIterator());
    Phi->setIncomingValueForBlock(From, Made);
  } else {
    Made->insertBefore(Reader->getIterator());
    U.set(Made);
  }
}

static void expandUsers(Constant &C) {
  for (User *U : SmallSetVector<User *, 8>(C.user_begin(), C.user_end())) {
    auto *Expression = dyn_cast<ConstantExpr>(U);
    if (!Expression)
      continue;
    expandUsers(*Expression);
    for (Use *Next : to_vector(make_pointer_range(Expression->uses())))
      if (Next->get() == Expression && isa<Instruction>(Next->getUser()))
        expandUse(*Next, *Expression);
  }
}

void expandConstantUsers(Constant &C) {
  expandUsers(C);
  C.removeDeadConstantUsers();
}

} // namespace f16::shader
