//===- GroupShared.cpp - Variables that a thread group shares -------------===//

#include "Steps.h"
#include "clang-f16/Shader/Operations.h"

using namespace llvm;

namespace f16::hlsl {

void moveToGroupShared(GlobalVariable &Old) {
  Type *T = Old.getValueType();
  auto *New = new GlobalVariable(
      *Old.getParent(), T, /*isConstant=*/false, GlobalValue::InternalLinkage,
      UndefValue::get(T), "", &Old, GlobalValue::NotThreadLocal,
      shader::GroupSharedAddressSpace);
  New->takeName(&Old);
  New->setAlignment(Old.getAlign());
  Old.replaceAllUsesWith(
      ConstantExpr::getPointerBitCastOrAddrSpaceCast(New, Old.getType()));
  Old.eraseFromParent();
}

} // namespace f16::hlsl
