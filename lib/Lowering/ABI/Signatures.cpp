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
Type *carrier(const Target &T, Format Fmt, const Module &M) {
  LLVMContext &Context = M.getContext();
  if (!T.abiHas(Fmt))
    return Type::getInt16Ty(Context);
  if (T.options().OnlyEmulated)
    return Fmt.type(Context);
  // These pass both types alike. But x86 calls a helper to pass a bfloat at
  // -O0, Arm64EC has no thunks for it, and the others call a helper to keep one
  // from block to block.
  bool AsHalf = T.is(Family::X86) || M.getTargetTriple().isWindowsArm64EC() ||
                T.is(Family::LoongArch) ||
                (T.is(Family::RISCV) && !T.trusts(op::Move, BFloat));
  return (AsHalf ? Half : Fmt).type(Context);
}

class Retyper {
public:
  Retyper(Module &M, const Target &T)
      : M(M), B(M.getContext()),
        Map(carrier(T, Half, M), carrier(T, BFloat, M)),
        TypesStorage(T.is(Family::SPIRV)), KeepsVectors(T.is(Family::RISCV)),
        MendsVariadics(T.is(Family::AArch64) && !T.options().OnlyEmulated) {}

  bool run();

private:
  Type *carried(Type *T) const;
  bool changes(Type *T) const { return carried(T) != T; }
  FunctionType *carried(FunctionType *Old, CallingConv::ID Convention) const;
  AttributeList attributes(AttributeList List, FunctionType *Old,
                           FunctionType *New);
  void retype(Function &F);
  void retype(CallBase &Call);
  void retype(Instruction &I);

  Module &M;
  IRBuilder<> B;
  TypeMap Map;
  /// Whether the back end spells out the types of variables and addresses.
  bool TypesStorage;
  /// Whether each format of vector needs its own extension to have registers.
  bool KeepsVectors;
  bool MendsVariadics;
  bool Changed = false;
};

Type *Retyper::carried(Type *T) const {
  auto IsVector = [](Type *Part) { return Part->isVectorTy(); };
  bool Stays = KeepsVectors && (IsVector(T) || any_of(T->subtypes(), IsVector));
  return Stays ? T : Map(T);
}

FunctionType *Retyper::carried(FunctionType *Old,
                               CallingConv::ID Convention) const {
  // Windows on Arm passes every argument of a variadic function in an integer
  // register, and the back end cannot put a 16-bit float there.
  bool InIntegers =
      MendsVariadics && Old->isVarArg() &&
      (M.getTargetTriple().isOSWindows() || Convention == CallingConv::Win64);
  auto Parameters = map_to_vector(Old->params(), [&](Type *T) {
    return InIntegers && T->is16bitFPTy() ? Type::getInt16Ty(M.getContext())
                                          : carried(T);
  });
  return FunctionType::get(carried(Old->getReturnType()), Parameters,
                           Old->isVarArg());
}

AttributeList Retyper::attributes(AttributeList List, FunctionType *Old,
                                  FunctionType *New) {
  auto Adapt = [&](unsigned Index, Type *From, Type *To) {
    if (From == To)
      return;
    List = List.removeAttributeAtIndex(M.getContext(), Index,
                                       Attribute::NoFPClass);
    // So that it travels exactly as a uint16_t does.
    if (To->isIntegerTy())
      List = List.addAttributeAtIndex(M.getContext(), Index, Attribute::ZExt);
  };
  Adapt(AttributeList::ReturnIndex, Old->getReturnType(), New->getReturnType());
  for (auto [Index, From, To] : enumerate(Old->params(), New->params()))
    Adapt(AttributeList::FirstArgIndex + Index, From, To);
  return List;
}

void Retyper::retype(Function &F) {
  FunctionType *Signature = carried(F.getFunctionType(), F.getCallingConv());
  if (F.isIntrinsic() || Signature == F.getFunctionType())
    return;
  Function *New =
      Function::Create(Signature, F.getLinkage(), F.getAddressSpace());
  M.getFunctionList().insert(F.getIterator(), New);
  New->copyAttributesFrom(&F);
  New->setComdat(F.getComdat());
  New->copyMetadata(&F, 0);
  New->takeName(&F);
  New->setAttributes(
      attributes(F.getAttributes(), F.getFunctionType(), Signature));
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
  auto MayChange = [&](const Value *V) {
    return V->getType()->is16bitFPTy() || changes(V->getType());
  };
  if (Call.getIntrinsicID() || Call.isInlineAsm() ||
      (!MayChange(&Call) && none_of(Call.args(), MayChange)))
    return;
  // The types of this call, with those of its variadic arguments.
  Type *Result = Call.getType();
  auto *Actual = FunctionType::get(
      Result, map_to_vector(Call.args(), [](Value *V) { return V->getType(); }),
      Call.getFunctionType()->isVarArg());
  FunctionType *Carried = carried(Actual, Call.getCallingConv());
  if (Carried == Actual)
    return;

  B.SetInsertPoint(&Call);
  auto *New = cast<CallBase>(Call.clone());
  if (isa<FPMathOperator>(New))
    New->copyFastMathFlags(FastMathFlags());
  New->setMetadata(LLVMContext::MD_fpmath, nullptr);
  New->mutateFunctionType(
      carried(Call.getFunctionType(), Call.getCallingConv()));
  New->setAttributes(attributes(Call.getAttributes(), Actual, Carried));
  for (auto [Argument, To] : zip(New->args(), Carried->params()))
    Argument = reinterpret(B, Argument, To);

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
    Slot->setAllocatedType(carried(Slot->getAllocatedType()));
  } else if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    Changed |= changes(Address->getSourceElementType());
    Address->setSourceElementType(carried(Address->getSourceElementType()));
    Address->setResultElementType(carried(Address->getResultElementType()));
  }
}

bool Retyper::run() {
  // Calls go first, so that the return after a tail call finds its new value.
  for (Function &F : M)
    for (BasicBlock &Block : F)
      for (Instruction &I : make_early_inc_range(Block))
        retype(I);
  for (Function &F : make_early_inc_range(M))
    retype(F);
  for (GlobalVariable &Global : M.globals()) {
    if (!TypesStorage || !Global.hasInitializer() ||
        !changes(Global.getValueType()))
      continue;
    Global.replaceInitializer(cast<Constant>(reinterpret(
        B, Global.getInitializer(), carried(Global.getValueType()))));
    Changed = true;
  }
  return Changed;
}

} // namespace

bool retypeSignatures(Module &M, const Target &T) {
  return Retyper(M, T).run();
}

} // namespace f16::lowering
