//===- Holders.cpp - Global structs that hold resources -------------------===//
//
// Nothing changes such a variable, so each function that names it can make a
// copy of its own. The pipeline follows handles through locals, and drops those
// that are not used.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "clang-f16/Shader/ConstantUsers.h"

using namespace llvm;

namespace f16::hlsl {

static Value *createCopy(Function &F, GlobalVariable &Variable,
                         const Program::Holder &Described) {
  IRBuilder<> B(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
  AllocaInst *Copy = B.CreateAlloca(Variable.getValueType());
  Copy->setAlignment(Variable.getPointerAlignment(Variable.getDataLayout()));
  auto At = [&](Value *Whole, unsigned Offset) {
    return B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), Whole, Offset);
  };
  for (auto [Offset, Resource, Index] : Described.Handles)
    B.CreateStore(
        callByName(B, "__f16_Handle", B.getInt32Ty(),
                   {B.getInt32(Resource), B.getInt32(Index), B.getFalse()}),
        At(Copy, Offset));
  for (auto [Offset, Size] : Described.Constants) {
    Align Alignment = commonAlignment(Copy->getAlign(), Offset);
    B.CreateMemCpy(At(Copy, Offset), Alignment, At(&Variable, Offset),
                   Alignment, Size);
  }
  return B.CreateAddrSpaceCast(Copy, Variable.getType());
}

void lowerHolder(Module &M, const Program::Holder &Described) {
  // Clang declares only the variables that are used.
  GlobalVariable *Variable = M.getNamedGlobal(Described.Variable);
  if (!Variable)
    return;
  shader::expandConstantUsers(*Variable);
  DenseMap<Function *, Value *> Copies;
  for (Use *U : to_vector(make_pointer_range(Variable->uses()))) {
    // HLSL has no pointers, so no initialiser holds the address.
    Function *F = cast<Instruction>(U->getUser())->getFunction();
    Value *&Copy = Copies[F];
    if (!Copy)
      Copy = createCopy(*F, *Variable, Described);
    U->set(Copy);
  }
}

} // namespace f16::hlsl
