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

Type *getLaneType(IRBuilderBase &B, dxil::ElementType Element) {
  using dxil::ElementType;
  switch (Element) {
  case ElementType::I16:
  case ElementType::U16:
    return B.getInt16Ty();
  case ElementType::I64:
  case ElementType::U64:
    return B.getInt64Ty();
  case ElementType::F16:
  case ElementType::SNormF16:
  case ElementType::UNormF16:
    return B.getHalfTy();
  case ElementType::F32:
  case ElementType::SNormF32:
  case ElementType::UNormF32:
    return B.getFloatTy();
  case ElementType::F64:
  case ElementType::SNormF64:
  case ElementType::UNormF64:
    return B.getDoubleTy();
  default:
    return B.getInt32Ty();
  }
}

static void removeFastMath(Function &F) {
  for (Instruction &I : instructions(F))
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(FastMathFlags());
}

static void markSigned(Function &F, std::optional<unsigned> Parameter) {
  Attribute Mark = Attribute::get(F.getContext(), shader::SignedAttribute);
  if (Parameter)
    F.addParamAttr(*Parameter + F.hasStructRetAttr(), Mark);
  else
    F.addRetAttr(Mark);
}

Error finishModule(Module &M, const Program &Described, bool Precise) {
  Precise |= removeAnnotations(M);
  for (const std::string &Name : Described.GroupShared)
    if (GlobalVariable *Global = M.getNamedGlobal(Name))
      moveToGroupShared(*Global);
  if (Error Failure = lowerConstantBuffers(M, Described))
    return Failure;
  for (const Program::Holder &Holder : Described.Holders)
    lowerHolder(M, Holder);
  for (const Program::SignedValue &Signed : Described.SignedValues)
    if (Function *F = M.getFunction(Signed.Function))
      markSigned(*F, Signed.Parameter);
  defineRawCopies(M, Described);
  defineEntries(M, Described);
  defineHeapReads(M, Described);
  lowerSpecializations(M, Described);
  lowerPacking(M);
  for (Function &F : M) {
    widenStoredBools(F);
    redirectFloatCasts(F);
    if (Precise)
      removeFastMath(F);
  }
  return Error::success();
}

} // namespace f16::hlsl
