//===- Operations.cpp - Calls that stand for shader operations ------------===//

#include "clang-f16/Shader/Operations.h"
#include "clang-f16/Shader/Interface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::shader {

static OperandGroup parseGroup(StringRef Text) {
  return {Text[0], Text.size() > 1 ? unsigned(Text[1] - '0') : 1};
}

static OpInfo parseInfo(StringRef Name, Family Kind, StringRef Signature,
                        Effect SideEffect, Intrinsic::ID Intrinsic) {
  auto [Result, Operands] = Signature.split(':');
  OpInfo Info{Name, Kind, parseGroup(Result), {}, SideEffect, Intrinsic};
  SmallVector<StringRef> Groups;
  SplitString(Operands, Groups);
  for (StringRef Group : Groups)
    Info.Operands.push_back(parseGroup(Group));
  return Info;
}

ArrayRef<OpInfo> getOpTable() {
  static const OpInfo Table[] = {
#define OPERATION(Name, Kind, Signature, SideEffect, ID)                       \
  parseInfo(#Name, Family::Kind, Signature, Effect::SideEffect, Intrinsic::ID),
#include "clang-f16/Shader/Operations.def"
  };
  return Table;
}

std::optional<Op> findOp(StringRef Name) {
  static const StringMap<Op> ByName = {
#define OPERATION(Name, ...) {#Name, Op::Name},
#include "clang-f16/Shader/Operations.def"
  };
  auto It = ByName.find(Name);
  return It == ByName.end() ? std::nullopt : std::optional(It->second);
}

std::optional<Op> findOp(Intrinsic::ID Intrinsic) {
  for (const OpInfo &Info : getOpTable())
    if (Info.Intrinsic == Intrinsic && Intrinsic != Intrinsic::not_intrinsic)
      return findOp(Info.Name);
  return std::nullopt;
}

std::optional<Op> getOp(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || Callee->isIntrinsic())
    return std::nullopt;
  StringRef Name = Callee->getName();
  if (!Name.consume_front("f16."))
    return std::nullopt;
  return findOp(Name.split('.').first);
}

bool takesDerivatives(Op O) {
  const OpInfo &Info = getInfo(O);
  return Info.Kind == Family::Derivative ||
         (Info.Kind == Family::Sampling &&
          Info.SideEffect == Effect::Convergent);
}

bool asksAboutSource(Op O) {
  return is_contained({Op::Status, Op::EvaluateAtCentroid, Op::EvaluateAtSample,
                       Op::EvaluateSnapped, Op::AttributeAtVertex},
                      O);
}

/// The position of the first operand of type T.
static std::optional<unsigned> findOverloadedOperand(const OpInfo &Info) {
  unsigned Index = 0;
  for (OperandGroup Group : Info.Operands) {
    if (Group.Letter == 'T')
      return Index;
    Index += Group.Lanes;
  }
  return std::nullopt;
}

Type *getOverload(const CallInst &Call) {
  const OpInfo &Info = getInfo(*getOp(&Call));
  if (std::optional<unsigned> Index = findOverloadedOperand(Info))
    return Call.getArgOperand(*Index)->getType();
  if (Info.Result.Letter != 'T')
    return nullptr;
  Type *Result = Call.getType();
  return Result->isStructTy() ? Result->getStructElementType(0) : Result;
}

int64_t getConstantOperand(const CallInst &Call, unsigned Index) {
  const auto *Value = dyn_cast<ConstantInt>(Call.getArgOperand(Index));
  return Value ? Value->getSExtValue() : 0;
}

unsigned getResourceIndex(const Value *Handle) {
  return getConstantOperand(*cast<CallInst>(Handle), 0);
}

Type *getLaneType(IRBuilderBase &B, OperandGroup Group, Type *Overload) {
  switch (Group.Letter) {
  case 'T':
    return Overload;
  case 'v':
    return B.getVoidTy();
  case 'p':
    return B.getPtrTy();
  case 'b':
    return B.getInt1Ty();
  case 'f':
    return B.getFloatTy();
  case 'd':
    return B.getDoubleTy();
  default:
    return B.getInt32Ty();
  }
}

static Type *getResultType(IRBuilderBase &B, Op O, Type *Overload) {
  OperandGroup Result = getInfo(O).Result;
  Type *Lane = getLaneType(B, Result, Overload);
  if (O == Op::ConstantLoad)
    Result.Lanes = 128 / Lane->getScalarSizeInBits();
  if (Result.Lanes == 1)
    return Lane;
  return StructType::get(B.getContext(),
                         SmallVector<Type *>(Result.Lanes, Lane));
}

static void setEffect(Function &F, Effect SideEffect) {
  F.setDoesNotThrow();
  F.setWillReturn();
  switch (SideEffect) {
  case Effect::Pure:
    F.setDoesNotAccessMemory();
    break;
  case Effect::Reads:
    F.setMemoryEffects(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
    break;
  case Effect::Writes:
    F.setMemoryEffects(MemoryEffects::inaccessibleOrArgMemOnly());
    break;
  case Effect::Convergent:
    // A barrier orders all memory. A wave operation must only keep its place.
    F.setConvergent();
    if (!F.getReturnType()->isVoidTy())
      F.setOnlyAccessesInaccessibleMemory();
    break;
  }
}

CallInst *createOp(IRBuilderBase &B, Op O, ArrayRef<Value *> Operands,
                   Type *Overload) {
  const OpInfo &Info = getInfo(O);
  if (std::optional<unsigned> Index = findOverloadedOperand(Info))
    Overload = Operands[*Index]->getType();
  else if (Info.Result.Letter != 'T')
    Overload = nullptr;

  SmallString<32> Name;
  raw_svector_ostream OS(Name);
  OS << "f16." << Info.Name;
  if (Overload)
    OS << (Overload->isIntegerTy() ? ".i" : ".f")
       << Overload->getScalarSizeInBits();

  Module &M = *B.GetInsertBlock()->getModule();
  Function *Callee = M.getFunction(Name);
  if (!Callee) {
    SmallVector<Type *> Types;
    for (Value *Operand : Operands)
      Types.push_back(Operand->getType());
    Callee = Function::Create(
        FunctionType::get(getResultType(B, O, Overload), Types, false),
        Function::ExternalLinkage, Name, M);
    setEffect(*Callee, Info.SideEffect);
    // These may be dropped, or merged within a block, but never moved.
    if (takesDerivatives(O))
      Callee->setDoesNotAccessMemory();
    // Arithmetic is cheap enough to run on both sides of a branch.
    if (Info.SideEffect == Effect::Pure &&
        (Info.Operands.empty() || Info.Operands.front().Letter != 'h'))
      Callee->setSpeculatable();
  }
  return B.CreateCall(Callee, Operands);
}

} // namespace f16::shader
