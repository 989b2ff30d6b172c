//===- OwnFunctions.cpp - Functions that LLVM has no intrinsic for --------===//

#include "clang-f16/Numerics/OwnFunctions.h"
#include "clang-f16/Basic/Assert.h"
#include "clang-f16/Numerics/Format.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16 {
namespace {

constexpr StringRef OwnNames[] = {
#define F16_NAME(Name) #Name,
    F16_OWN_FUNCTIONS(F16_NAME)
#undef F16_NAME
};

/// Marks a declaration, and holds the function's name.
constexpr StringLiteral OwnAttribute = "f16-function";

std::string typeSuffix(const Type *T) {
  const char *Lane = T->getScalarType()->isHalfTy() ? "f16" : "bf16";
  const auto *Shape = dyn_cast<FixedVectorType>(T);
  return Shape ? ("v" + Twine(Shape->getNumElements()) + Lane).str() : Lane;
}

} // namespace

StringRef functionName(Intrinsic::ID Function) {
  return isOwnFunction(Function)
             ? OwnNames[Function - own::BeforeFirst - 1]
             : Intrinsic::getBaseName(Function).split('.').second;
}

Intrinsic::ID findFunction(StringRef Name) {
  if (const auto *Found = find(OwnNames, Name); Found != std::end(OwnNames))
    return own::BeforeFirst + 1 + (Found - OwnNames);
  return Intrinsic::lookupIntrinsicID(("llvm." + Name).str());
}

Intrinsic::ID declaredOwnFunction(const Function &F) {
  const Attribute Name = F.getFnAttribute(OwnAttribute);
  return Name.isValid() ? findFunction(Name.getValueAsString())
                        : Intrinsic::not_intrinsic;
}

Intrinsic::ID calledFunction(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee)
    return Intrinsic::not_intrinsic;
  return Callee->isIntrinsic() ? Callee->getIntrinsicID()
                               : declaredOwnFunction(*Callee);
}

CallInst *callFunction(IRBuilderBase &B, Intrinsic::ID Function,
                       ArrayRef<Value *> Args) {
  Type *T = Args.front()->getType();
  if (!isOwnFunction(Function))
    return B.CreateIntrinsic(T, Function, Args);
  F16_ASSERT(numerics::Format::of(T) && !T->isScalableTy(),
             "an own function takes a fixed number of 16-bit floats");
  const StringRef Name = functionName(Function);
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      ("f16." + Name + "." + typeSuffix(T)).str(),
      FunctionType::get(T, SmallVector<Type *, 2>(Args.size(), T), false));
  auto &F = cast<llvm::Function>(*Callee.getCallee());
  F.addFnAttr(OwnAttribute, Name);
  F.setDoesNotThrow();
  F.setWillReturn();
  F.setNoSync();
  F.setDoesNotAccessMemory();
  F.setSpeculatable();
  return B.CreateCall(Callee, Args);
}

} // namespace f16
