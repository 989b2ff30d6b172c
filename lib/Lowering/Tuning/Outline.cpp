//===- Outline.cpp - Sharing one expansion between many operations --------===//

#include "Outline.h"
#include "../Retype.h"
#include "Tuning.h"
#include "clang-f16/Numerics/Elementary.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// An expansion of up to this many instructions costs no more than a call.
constexpr unsigned ShortExpansion = 10;

/// What decides how \p F's code is generated and called.
AttributeSet codeAttributes(const Function &F) {
  AttrBuilder Kept(F.getContext());
  for (StringRef Name :
       {"target-cpu", "target-features", "tune-cpu", "use-soft-float",
        "min-legal-vector-width", "prefer-vector-width", "denormal-fp-math",
        "denormal-fp-math-f32", "branch-target-enforcement", "frame-pointer"})
    if (F.hasFnAttribute(Name))
      Kept.addAttribute(F.getFnAttribute(Name));
  if (F.hasUWTable())
    Kept.addUWTableAttr(F.getUWTableKind());
  Kept.addAttribute(Attribute::NoUnwind).addAttribute(Attribute::NoInline);
  Kept.addAttribute(Attribute::WillReturn).addMemoryAttr(MemoryEffects::none());
  return AttributeSet::get(F.getContext(), Kept);
}

bool isSameOperation(const Instruction &L, const Instruction &R) {
  return L.isSameOperationAs(&R) && L.hasSameSubclassOptionalData(&R) &&
         (!isa<CallInst>(L) || cast<CallInst>(L).getCalledOperand() ==
                                   cast<CallInst>(R).getCalledOperand());
}

/// The indices of the operands, without a call's callee.
auto argumentsOf(const Operation &Op) {
  return seq(Op.Inst->getNumOperands() - isa<CallInst>(Op.Inst));
}

Function *makeHelper(const Operation &Op, const Target &T,
                     AttributeSet Attributes) {
  IRBuilder<> B(Op.Inst->getContext());
  TypeMap ToBits(B.getInt16Ty(), B.getInt16Ty());
  auto Parameters = map_to_vector(argumentsOf(Op), [&](unsigned Index) {
    return Op.argument(Index)->getType();
  });
  auto *Signature = FunctionType::get(Op.Inst->getType(), Parameters, false);
  Function *F = Function::Create(cast<FunctionType>(ToBits(Signature)),
                                 GlobalValue::InternalLinkage,
                                 "f16." + Op.name(), Op.Inst->getModule());
  F->addFnAttrs(AttrBuilder(F->getContext(), Attributes));
  F->setCallingConv(CallingConv::Fast);

  B.SetInsertPoint(BasicBlock::Create(F->getContext(), "", F));
  Instruction *Copy = Op.Inst->clone();
  Copy->dropUnknownNonDebugMetadata();
  Copy->setDebugLoc({});
  for (auto [Index, Parameter, Argument] :
       zip(argumentsOf(Op), Parameters, F->args()))
    Copy->setOperand(Index, reinterpret(B, &Argument, Parameter));
  B.CreateRet(reinterpret(B, B.Insert(Copy), F->getReturnType()));
  lower(findUntrusted(*F, T), T);

  if (count_if(F->front(), [](Instruction &I) {
        return !isa<BitCastInst>(I);
      }) > ShortExpansion)
    return F;
  F->eraseFromParent();
  return nullptr;
}

} // namespace

Function *Outliner::helperFor(const Operation &Op, const Target &T) {
  AttributeSet Attributes = codeAttributes(*Op.Inst->getFunction());
  std::vector<Helper> &Similar = Helpers[{&T, Op.Opcode, Op.Inst->getType()}];
  for (const Helper &H : Similar)
    if (H.Attributes == Attributes &&
        isSameOperation(cast<Instruction>(*H.Model), *Op.Inst))
      return H.Body;

  Instruction *Model = Op.Inst->clone();
  for (unsigned Index : argumentsOf(Op))
    Model->setOperand(Index, PoisonValue::get(Op.argument(Index)->getType()));
  Similar.push_back(
      {unique_value(Model), Attributes, makeHelper(Op, T, Attributes)});
  return Similar.back().Body;
}

bool Outliner::outline(const Operation &Op, const Target &T) {
  Type *Result = Op.Inst->getType();
  if (Op.isMove() || Op.isStrict() || Op.Kind == op::Atomic ||
      Op.Function == Intrinsic::is_fpclass || Result->isScalableTy() ||
      (Result->isVectorTy() && Result->isIntOrIntVectorTy(1)))
    return false;
  // In a Windows catch block, the back end deletes a call that is not tied to
  // it.
  const Function &Caller = *Op.Inst->getFunction();
  if (Caller.hasPersonalityFn() &&
      isScopedEHPersonality(classifyEHPersonality(Caller.getPersonalityFn())))
    return false;
  Function *Body = helperFor(Op, T);
  if (!Body)
    return false;

  IRBuilder<> B(Op.Inst);
  CallInst *Call =
      B.CreateCall(Body, map_to_vector(argumentsOf(Op), [&](unsigned Index) {
                     return reinterpret(B, Op.argument(Index),
                                        Body->getArg(Index)->getType());
                   }));
  Call->setCallingConv(Body->getCallingConv());
  Op.Inst->replaceAllUsesWith(reinterpret(B, Call, Result));
  Op.Inst->eraseFromParent();
  return true;
}

bool isCommonFunction(const Operation &Op, unsigned Most, Context &C) {
  return (isElementary(Op.Function) || Op.Function == Intrinsic::sincos) &&
         C.countCalls(Op) > Most;
}

size_t partitionHot(MutableArrayRef<Operation> Work, const LoopInfo &Loops) {
  auto LoopOf = [&](const Operation &Op) {
    return Loops.getLoopFor(Op.Inst->getParent());
  };
  DenseMap<const Loop *, unsigned> Count;
  for (const Operation &Op : Work)
    Count[LoopOf(Op)] += !Op.isMove();
  SmallVector<Operation> Cold;
  size_t Hot = 0;
  for (const Operation &Op : Work)
    if (LoopOf(Op) && Count[LoopOf(Op)] <= MostInline)
      Work[Hot++] = Op;
    else
      Cold.push_back(Op);
  copy(Cold, Work.begin() + Hot);
  return Hot;
}

bool shareExpansions(Module &M, Context &C) {
  SmallVector<std::pair<Operation, const Target *>> Cold;
  for (Function &F : M) {
    if (!has16BitValues(F) || C.target(F).isGPU())
      continue;
    const Target &T = C.target(F);
    SmallVector<Operation> Work = findUntrusted(F, T);
    size_t Hot = F.hasOptNone() || isBaseline(F)
                     ? 0
                     : partitionHot(Work, LoopInfo(DominatorTree(F)));
    for (const Operation &Op : drop_begin(Work, Hot))
      if (!Op.isMove())
        Cold.emplace_back(Op, &T);
  }
  Outliner Helpers;
  bool Changed = false;
  auto IsRare = [](const auto &Entry) {
    return isBaseline(*Entry.first.Inst->getFunction());
  };
  const bool HasMany = Cold.size() - count_if(Cold, IsRare) > MostInline;
  for (auto &[Op, T] : Cold)
    if (HasMany || isBaseline(*Op.Inst->getFunction()) ||
        isCommonFunction(Op, MostCopies, C)) {
      C.remark(Op, /*Shared=*/true);
      Changed |= Helpers.outline(Op, *T);
    }
  return Changed;
}

} // namespace f16::lowering
