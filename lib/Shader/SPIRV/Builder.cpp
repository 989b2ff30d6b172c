//===- Builder.cpp - The sections of a SPIR-V module ----------------------===//

#include "Builder.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace f16::shader::spirv {

Words withString(ArrayRef<Word> Before, StringRef Text, ArrayRef<Word> After) {
  Words All(Before);
  All.append(Text.size() / 4 + 1, 0);
  for (auto [I, Byte] : enumerate(Text.bytes()))
    All[Before.size() + I / 4] |= Word(Byte) << I % 4 * 8;
  append_range(All, After);
  return All;
}

void appendInstruction(std::vector<Word> &To, spv::Op Opcode,
                       ArrayRef<Word> Operands) {
  To.push_back((Operands.size() + 1) << spv::WordCountShift | Opcode);
  To.insert(To.end(), Operands.begin(), Operands.end());
}

void Builder::add(Section To, spv::Op Opcode, ArrayRef<Word> Operands) {
  appendInstruction(Sections[To], Opcode, Operands);
}

Id Builder::define(Section To, spv::Op Opcode, Id Type, ArrayRef<Word> Operands,
                   Id Result) {
  Result = Result ? Result : newId();
  Words All(Type != 0, Type);
  All.push_back(Result);
  append_range(All, Operands);
  add(To, Opcode, All);
  return Result;
}

Id Builder::intern(spv::Op Opcode, Id Type, ArrayRef<Word> Operands) {
  Words Key{Opcode, Type};
  append_range(Key, Operands);
  Id &Known = Interned[Key];
  if (Known)
    return Known;
  if (Opcode == spv::OpTypeInt && Operands[0] != 32)
    require(Operands[0] == 16 ? spv::CapabilityInt16 : spv::CapabilityInt64);
  if (Opcode == spv::OpTypeFloat && Operands[0] != 32)
    require(Operands[0] == 16 ? spv::CapabilityFloat16
                              : spv::CapabilityFloat64);
  return Known = define(Globals, Opcode, Type, Operands);
}

Id Builder::emitExtended(Word Instruction, Id Type, ArrayRef<Id> Operands) {
  ExtendedSet = ExtendedSet ? ExtendedSet : newId();
  Words All{ExtendedSet, Instruction};
  append_range(All, Operands);
  return emit(spv::OpExtInst, Type, All);
}

void Builder::require(spv::Capability Needed, StringRef Extension,
                      unsigned CoreMinor) {
  require(Needed);
  requireExtension(Extension, CoreMinor);
}

void Builder::requireExtension(StringRef Extension, unsigned CoreMinor) {
  if (Minor < CoreMinor)
    Extensions.insert(Extension);
}

void Builder::name(Id Target, StringRef Name) {
  // Names only help a reader, and an instruction's length has 16 bits.
  constexpr size_t MaxLength = 1024;
  if (!Name.empty() && Name.size() <= MaxLength)
    add(Names, spv::OpName, withString(Target, Name));
}

void Builder::decorate(Id Target, spv::Decoration Kind,
                       ArrayRef<Word> Operands) {
  Words All{Target, Kind};
  append_range(All, Operands);
  add(Decorations, spv::OpDecorate, All);
}

void Builder::decorateMember(Id Struct, Word Member, spv::Decoration Kind,
                             ArrayRef<Word> Operands) {
  Words All{Struct, Member, Kind};
  append_range(All, Operands);
  add(Decorations, spv::OpMemberDecorate, All);
}

Id Builder::vectorType(Id Scalar, Word Lanes) {
  return Lanes == 1 ? Scalar : intern(spv::OpTypeVector, 0, {Scalar, Lanes});
}

Id Builder::type(Type *T) {
  if (Id Known = Translated.lookup(T))
    return Known;
  Id Result = 0;
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    Result = vectorType(type(T->getScalarType()), Vector->getNumElements());
  else if (T->isArrayTy())
    Result = intern(
        spv::OpTypeArray, 0,
        {type(T->getArrayElementType()), word(T->getArrayNumElements())});
  else if (T->isVoidTy())
    Result = intern(spv::OpTypeVoid, 0, {});
  else if (T->isIntegerTy(1))
    Result = intern(spv::OpTypeBool, 0, {});
  else if (T->isIntegerTy())
    Result = intern(spv::OpTypeInt, 0, {T->getIntegerBitWidth(), 0});
  else
    Result = intern(spv::OpTypeFloat, 0, T->getScalarSizeInBits());
  return Translated[T] = Result;
}

Id Builder::constant(const Constant *C) {
  if (Id Known = Translated.lookup(C))
    return Known;
  Type *T = C->getType();
  spv::Op Opcode = spv::OpConstant;
  Words Operands;
  if (isa<UndefValue>(C)) {
    Opcode = spv::OpUndef;
  } else if (isa<ConstantAggregateZero>(C)) {
    Opcode = spv::OpConstantNull;
  } else if (T->isArrayTy() || T->isVectorTy()) {
    Opcode = spv::OpConstantComposite;
    while (const Constant *Element = C->getAggregateElement(Operands.size()))
      Operands.push_back(constant(Element));
  } else if (T->isIntegerTy(1)) {
    Opcode = C->isNullValue() ? spv::OpConstantFalse : spv::OpConstantTrue;
  } else {
    const auto *Float = dyn_cast<ConstantFP>(C);
    uint64_t Bits = Float ? Float->getValue().bitcastToAPInt().getZExtValue()
                          : cast<ConstantInt>(C)->getZExtValue();
    Operands = {Lo_32(Bits), Hi_32(Bits)};
    Operands.truncate(divideCeil(T->getScalarSizeInBits(), 32));
  }
  Id Result = intern(Opcode, type(T), Operands);
  return Translated[C] = Result;
}

std::vector<Word> Builder::finish() const {
  std::vector<Word> Module{spv::MagicNumber, 1 << 16 | Minor << 8,
                           /*Generator=*/0, Bound, 0};
  for (Word Capability : Capabilities)
    appendInstruction(Module, spv::OpCapability, Capability);
  for (StringRef Extension : Extensions)
    appendInstruction(Module, spv::OpExtension, withString({}, Extension));
  if (ExtendedSet)
    appendInstruction(Module, spv::OpExtInstImport,
                      withString(ExtendedSet, "GLSL.std.450"));
  appendInstruction(Module, spv::OpMemoryModel,
                    {spv::AddressingModelLogical, spv::MemoryModelGLSL450});
  for (const std::vector<Word> &Part : Sections)
    Module.insert(Module.end(), Part.begin(), Part.end());
  return Module;
}

} // namespace f16::shader::spirv
