//===- Heaps.cpp - Resources and constants that come from no binding ------===//

#include "Steps.h"
#include "clang-f16/Shader/ConstantUsers.h"

using namespace llvm;

namespace f16::hlsl {

void defineHeapReads(Module &M, const Program &Described) {
  for (const auto &[Symbol, Index] : Described.HeapReads) {
    Function *F = M.getFunction(Symbol);
    if (!F)
      continue;
    const shader::Resource &R = Described.Shared.Resources[Index];
    IRBuilder<> B(BasicBlock::Create(M.getContext(), "", F));
    Value *Handle = callByName(B, "__f16_Handle", B.getInt32Ty(),
                               {B.getInt32(Index), F->getArg(1), B.getFalse()});
    // A ConstantBuffer<T> is a T to Clang.
    if (R.Class == dxil::ResourceClass::CBuffer)
      B.CreateMemCpy(
          F->getArg(0), Align(),
          callByName(B, "__f16_Element", B.getPtrTy(), {Handle, B.getInt32(0)}),
          Align(), R.Type.SizeInIR);
    else
      B.CreateStore(Handle, F->getArg(0));
    B.CreateRetVoid();
    F->setLinkage(GlobalValue::InternalLinkage);
  }
}

void lowerSpecializations(Module &M, const Program &Described) {
  for (auto [Index, Symbol] : enumerate(Described.Specializations)) {
    GlobalVariable *Variable = M.getNamedGlobal(Symbol);
    if (!Variable)
      continue;
    shader::expandConstantUsers(*Variable);
    Type *T = Variable->getValueType();
    std::string Name;
    raw_string_ostream(Name) << "__f16_Specialization." << *T;
    // Each function gets a copy, since a use may take its address.
    DenseMap<Function *, Value *> Copies;
    for (Use &U : make_early_inc_range(Variable->uses())) {
      auto *User = dyn_cast<Instruction>(U.getUser());
      if (!User)
        continue;
      Value *&Copy = Copies[User->getFunction()];
      if (!Copy) {
        BasicBlock &First = User->getFunction()->getEntryBlock();
        IRBuilder<> B(&First, First.getFirstInsertionPt());
        Copy = B.CreateAlloca(T);
        B.CreateStore(callByName(B, Name, T, B.getInt32(Index)), Copy);
      }
      U.set(Copy);
    }
  }
}

} // namespace f16::hlsl
