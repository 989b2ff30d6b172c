//===- Signatures.cpp - 16-bit floats between functions -------------------===//

#include "../Retype.h"
#include "ABI.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// The type that stands for \p Fmt in arguments and results.
Type *carrier(const Target &T, Format Fmt, LLVMContext &Context) {
  if (!T.abiHas(Fmt))
    return Type::getInt16Ty(Context);
  // x86 passes both types alike, but calls a helper to pass a bfloat at -O0.
  bool AsHalf = T.is(Family::X86) && !T.options().OnlyEmulated;
  return (AsHalf ? Half : Fmt).type(Context);
}

class Retyper {
public:
  Retyper(Module &M, const Target &T)
      : M(M), B(M.getContext()), Carrier(carrier(T, Half, M.getContext()),
                                         carrier(T, BFloat, M.getContext())),
        TypesStorage(T.is(Family::SPIRV)) {}

  bool run();

private:
  bool changes(Type *T) const { return Carrier(T) != T; }
  template <typename Range>
  AttributeList attributes(AttributeList Old, Type *Result, Range Arguments);
  void retype(Function &F);
  void retype(CallBase &Call);
  void retype(Instruction &I);

  Module &M;
  IRBuilder<> B;
  TypeMap Carrier;
  /// Whether the back end spells out the types of variables and addresses.
  bool TypesStorage;
  bool Changed = false;
};

template <typename Range>
AttributeList Retyper::attributes(AttributeList List, Type *Result,
                                  Range Arguments) {
  auto Adapt = [&](unsigned Index, Type *Old) {
    Type *New = Carrier(Old);
    if (New == Old)
      return;
    List = List.removeAttributeAtIndex(M.getContext(), Index,
                                       Attribute::NoFPClass);
    // So that it travels exactly as a uint16_t does.
    if (New->isIntegerTy())
      List = List.addAttributeAtIndex(M.getContext(), Index, Attribute::ZExt);
  };
  Adapt(AttributeList::ReturnIndex, Result);
  for (auto [Index, Argument] : enumerate(Arguments))
    Adapt(AttributeList::FirstArgIndex + Index, Argument);
  return List;
}

void Retyper::retype(Function &F) {
  Function *New =
      Function::Create(cast<FunctionType>(Carrier(F.getFunctionType())),
                       F.getLinkage(), F.getAddressSpace());
  M.getFunctionList().insert(F.getIterator(), New);
  New->copyAttributesFrom(&F);
  New->setComdat(F.getComdat());
  New->copyMetadata(&F, 0);
  New->takeName(&F);
  New->setAttributes(attributes(F.getAttributes(), F.getReturnType(),
                                F.getFunctionType()->params()));
  New->splice(New->begin(), &F);

  if (!New->empty()) {
    B.SetInsertPointPastAllocas(New);
    B.SetCurrentDebugLocation({});
    for (auto [Old, Argument] : zip(F.args(), New->args())) {
      Argument.takeName(&Old);
      Old.replaceAllUsesWith(reinterpret(B, &Argument, Old.getType()));
    }
  }
  for (BasicBlock &Block : *New) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return || !Return->getReturnValue())
      continue;
    B.SetInsertPoint(Return);
    Return->setOperand(
        0, reinterpret(B, Return->getReturnValue(), New->getReturnType()));
  }
  F.replaceAllUsesWith(New);
  F.eraseFromParent();
  Changed = true;
}

void Retyper::retype(CallBase &Call) {
  auto Types =
      map_to_vector(Call.args(), [](Value *V) { return V->getType(); });
  Type *Result = Call.getType();
  if (Call.getIntrinsicID() || Call.isInlineAsm() ||
      (!changes(Result) && none_of(Types, [&](Type *T) { return changes(T); })))
    return;

  B.SetInsertPoint(&Call);
  auto *New = cast<CallBase>(Call.clone());
  if (isa<FPMathOperator>(New))
    New->copyFastMathFlags(FastMathFlags());
  New->setMetadata(LLVMContext::MD_fpmath, nullptr);
  New->mutateFunctionType(cast<FunctionType>(Carrier(Call.getFunctionType())));
  New->setAttributes(attributes(Call.getAttributes(), Result, Types));
  for (Use &Argument : New->args())
    Argument = reinterpret(B, Argument, Carrier(Argument->getType()));

  if (auto *Invoke = dyn_cast<InvokeInst>(&Call); Invoke && changes(Result)) {
    // The conversion needs a block of its own, ahead of any phi.
    BasicBlock *After = BasicBlock::Create(
        M.getContext(), "", Call.getFunction(), Invoke->getNormalDest());
    Invoke->getNormalDest()->replacePhiUsesWith(Call.getParent(), After);
    cast<InvokeInst>(New)->setNormalDest(After);
    B.Insert(New);
    B.SetInsertPoint(BranchInst::Create(Invoke->getNormalDest(), After));
  } else {
    B.Insert(New);
  }
  New->takeName(&Call);
  Call.replaceAllUsesWith(reinterpret(B, New, Result));
  Call.eraseFromParent();
  Changed = true;
}

void Retyper::retype(Instruction &I) {
  if (auto *Call = dyn_cast<CallBase>(&I))
    return retype(*Call);
  if (!TypesStorage)
    return;
  if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
    Changed |= changes(Slot->getAllocatedType());
    Slot->setAllocatedType(Carrier(Slot->getAllocatedType()));
  } else if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    Changed |= changes(Address->getSourceElementType());
    Address->setSourceElementType(Carrier(Address->getSourceElementType()));
    Address->setResultElementType(Carrier(Address->getResultElementType()));
  }
}

bool Retyper::run() {
  // Calls go first, so that the return after a tail call finds its new value.
  for (Function &F : M)
    for (BasicBlock &Block : F)
      for (Instruction &I : make_early_inc_range(Block))
        retype(I);
  for (Function &F : make_early_inc_range(M))
    if (!F.isIntrinsic() && changes(F.getFunctionType()))
      retype(F);
  for (GlobalVariable &Global : M.globals()) {
    if (!TypesStorage || !Global.hasInitializer() ||
        !changes(Global.getValueType()))
      continue;
    Global.replaceInitializer(cast<Constant>(reinterpret(
        B, Global.getInitializer(), Carrier(Global.getValueType()))));
    Changed = true;
  }
  return Changed;
}

} // namespace

bool retypeSignatures(Module &M, const Target &T) {
  return Retyper(M, T).run();
}

} // namespace f16::lowering
