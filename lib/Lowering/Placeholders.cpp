//===- Placeholders.cpp - Calls that carry work past the vectoriser -------===//

#include "Placeholders.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/IR/VectorTypeUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

Function *declare(const Placeholders &Family, Module &M, StringRef Role,
                  Type *Result, ArrayRef<Value *> Args, unsigned Width) {
  auto Widen = [&](Value *V) { return toVectorTy(V->getType(), Width); };
  auto *Signature =
      FunctionType::get(toVectorTy(Result, Width), map_to_vector(Args, Widen),
                        /*isVarArg=*/false);
  std::string Name = (Family.Prefix + Role + "." + Twine(Width)).str();
  for (Type *T : Signature->subtypes())
    Name += "." + utostr(T->getScalarSizeInBits());
  if (Function *Known = M.getFunction(Name))
    return Known;
  auto *F = Function::Create(Signature, Function::ExternalLinkage, Name, M);
  F->setDoesNotThrow();
  F->setWillReturn();
  Family.Describe(*F);
  return F;
}

} // namespace

CallInst *Placeholders::call(IRBuilderBase &B, StringRef Role, Type *Result,
                             ArrayRef<Value *> Args) const {
  Module &M = *B.GetInsertBlock()->getModule();
  return B.CreateCall(declare(*this, M, Role, Result, Args, /*Width=*/1), Args);
}

void Placeholders::offerWidths(CallInst &Call,
                               ArrayRef<unsigned> Widths) const {
  SmallVector<Value *> Args(Call.args());
  SmallVector<std::string> Variants;
  for (unsigned Width : Widths) {
    Function *Wide = declare(*this, *Call.getModule(), roleOf(Call),
                             Call.getType(), Args, Width);
    Variants.push_back(
        ("_ZGV_LLVM_N" + Twine(Width) + std::string(Args.size(), 'v') + "_" +
         Call.getCalledFunction()->getName() + "(" + Wide->getName() + ")")
            .str());
  }
  VFABI::setVectorVariantNames(&Call, Variants);
}

bool Placeholders::has(const Value &V) const {
  const auto *Call = dyn_cast<CallInst>(&V);
  return Call && Call->getCalledOperand()->getName().starts_with(Prefix);
}

StringRef Placeholders::roleOf(const CallInst &Call) const {
  StringRef Name = Call.getCalledFunction()->getName();
  return Name.substr(Prefix.size()).split('.').first;
}

bool Placeholders::replaceAll(Module &M, Replacer Replace) const {
  SmallVector<Function *> Declarations;
  MapVector<Function *, SmallVector<CallInst *>> Calls;
  for (Function &F : M) {
    if (!F.getName().starts_with(Prefix))
      continue;
    Declarations.push_back(&F);
    for (User *U : F.users())
      Calls[cast<CallInst>(U)->getFunction()].push_back(cast<CallInst>(U));
  }
  for (auto &[F, Found] : Calls)
    Replace(*F, Found);
  for (Function *F : Declarations)
    F->eraseFromParent();
  return !Declarations.empty();
}

} // namespace f16::lowering
