//===- Module.cpp - Completing the IR that Clang made of a shader ---------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::hlsl {

Value *callByName(IRBuilderBase &B, const Twine &Name, Type *Result,
                  ArrayRef<Value *> Arguments) {
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                          Name.str(), FunctionType::get(Result, Types, false)),
                      Arguments);
}

static void removeFastMath(Function &F) {
  for (Instruction &I : instructions(F))
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(FastMathFlags());
}

Error finishModule(Module &M, const Program &Described, bool Precise) {
  Precise |= removeAnnotations(M);
  for (const std::string &Name : Described.GroupShared)
    if (GlobalVariable *Global = M.getNamedGlobal(Name))
      moveToGroupShared(*Global);
  if (Error Failure = lowerConstantBuffers(M, Described))
    return Failure;
  defineRawCopies(M, Described);
  lowerPacking(M);
  for (Function &F : M) {
    widenStoredBools(F);
    if (Precise)
      removeFastMath(F);
  }
  return Error::success();
}

} // namespace f16::hlsl
