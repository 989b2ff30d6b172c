//===- Opcodes.cpp - Calls of DXIL operations -----------------------------===//

#include "Opcodes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace f16::shader::dxil {

OpcodeInfo getInfo(Opcode Code) {
  switch (Code) {
#define DXIL_OP(Name, Number, Class, Overloads, Result, Memory, Stages, Model) \
  case Opcode::Name:                                                           \
    return {#Name,                                                             \
            Class,                                                             \
            Overloads,                                                         \
            OpcodeInfo::Returns::Result,                                       \
            OpcodeInfo::Access::Memory,                                        \
            OpcodeInfo::RunsIn::Stages,                                        \
            Model};
#include "Opcodes.def"
  }
  llvm_unreachable("every Opcode has a row");
}

std::optional<Opcode> getOpcodeFor(Op O) {
  switch (O) {
#define DXIL_OP_FOR(From, Name, ...)                                           \
  case Op::From:                                                               \
    return Opcode::Name;
#include "Opcodes.def"
  default:
    return std::nullopt;
  }
}

std::optional<Opcode> getOpcode(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  if (!Call || !Call->getCalledOperand()->getName().starts_with("dx.op."))
    return std::nullopt;
  return Opcode(cast<ConstantInt>(Call->getArgOperand(0))->getZExtValue());
}

/// The scalar types, each with its letter in Opcodes.def.
static std::array<std::pair<char, Type *>, 7> getScalars(LLVMContext &C) {
  return {{{'1', Type::getInt1Ty(C)},
           {'w', Type::getInt16Ty(C)},
           {'i', Type::getInt32Ty(C)},
           {'l', Type::getInt64Ty(C)},
           {'h', Type::getHalfTy(C)},
           {'f', Type::getFloatTy(C)},
           {'d', Type::getDoubleTy(C)}}};
}

bool hasOverload(Opcode Code, Type *Overload) {
  return !Overload || any_of(getScalars(Overload->getContext()), [&](auto Row) {
    return Row.second == Overload &&
           getInfo(Code).Overloads.contains(Row.first);
  });
}

static std::string getSuffix(Type *Overload) {
  if (Overload->isStructTy())
    return Overload->getStructName().str();
  return (Overload->isIntegerTy() ? "i" : "f") +
         utostr(Overload->getScalarSizeInBits());
}

StructType *getBuiltinType(const Twine &Name, ArrayRef<Type *> Fields) {
  std::string Full = ("dx.types." + Name).str();
  if (StructType *Known =
          StructType::getTypeByName(Fields.front()->getContext(), Full))
    return Known;
  return StructType::create(Fields, Full);
}

StructType *getHandleType(LLVMContext &Context) {
  return getBuiltinType("Handle",
                        TypedPointerType::get(Type::getInt8Ty(Context), 0));
}

static Type *getResultType(IRBuilderBase &B, OpcodeInfo::Returns Result,
                           Type *T) {
  using Returns = OpcodeInfo::Returns;
  Type *Int = B.getInt32Ty();
  switch (Result) {
  case Returns::Void:
    return B.getVoidTy();
  case Returns::Overload:
    return T;
  case Returns::Bool:
    return B.getInt1Ty();
  case Returns::Int:
    return Int;
  case Returns::Float:
    return B.getFloatTy();
  case Returns::Handle:
    return getHandleType(B.getContext());
  case Returns::Texel:
    return getBuiltinType("ResRet." + getSuffix(T), {T, T, T, T, Int});
  case Returns::Row: {
    unsigned Lanes = 128 / T->getScalarSizeInBits();
    return getBuiltinType("CBufRet." + getSuffix(T) + (Lanes == 8 ? ".8" : ""),
                          SmallVector<Type *>(Lanes, T));
  }
  case Returns::Dimensions:
    return getBuiltinType("Dimensions", {Int, Int, Int, Int});
  case Returns::TwoFloats:
    return getBuiltinType("SamplePos", {B.getFloatTy(), B.getFloatTy()});
  case Returns::TwoInts:
    return getBuiltinType("splitdouble", {Int, Int});
  case Returns::FourInts:
    return getBuiltinType("fouri32", {Int, Int, Int, Int});
  }
  llvm_unreachable("every result has a type");
}

CallInst *createCall(IRBuilderBase &B, Opcode Code, ArrayRef<Value *> Operands,
                     Type *Overload) {
  OpcodeInfo Info = getInfo(Code);
  for (auto [Letter, Scalar] : getScalars(B.getContext()))
    if (Info.Overloads == StringRef(&Letter, 1))
      Overload = Scalar;
  std::string Name = ("dx.op." + Info.Class).str();
  if (!Info.Overloads.empty())
    Name += "." + getSuffix(Overload);

  SmallVector<Value *, 20> Arguments{B.getInt32(unsigned(Code))};
  append_range(Arguments, Operands);
  Module &M = *B.GetInsertBlock()->getModule();
  Function *Callee = M.getFunction(Name);
  if (!Callee) {
    SmallVector<Type *, 20> Types;
    for (Value *Argument : Arguments)
      Types.push_back(Argument->getType());
    Callee = Function::Create(
        FunctionType::get(getResultType(B, Info.Result, Overload), Types,
                          /*isVarArg=*/false),
        GlobalValue::ExternalLinkage, Name, M);
    if (Info.Memory == OpcodeInfo::Access::None)
      Callee->setDoesNotAccessMemory();
    else if (Info.Memory == OpcodeInfo::Access::Reads)
      Callee->setOnlyReadsMemory();
    else if (Info.Memory == OpcodeInfo::Access::Barrier)
      Callee->setCannotDuplicate();
  }
  return B.CreateCall(Callee, Arguments);
}

} // namespace f16::shader::dxil
