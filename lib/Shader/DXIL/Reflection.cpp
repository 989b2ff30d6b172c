//===- Reflection.cpp - The members of buffers, for the host --------------===//
//
// ID3D12ShaderReflection reads a second module from the container. That one has
// the program's metadata, no code, and an annotation for each struct.
//
//===----------------------------------------------------------------------===//

#include "Opcodes.h"
#include "Program.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::shader::dxil {
namespace {

/// The tags in a field's annotation.
enum FieldTag : unsigned {
  MatrixTag = 2,
  OffsetTag = 3,
  NameTag = 6,
  ComponentTag = 7,
  UsedTag = 9,
};
constexpr unsigned StructsTag = 0, RowMajor = 1, ColumnMajor = 2, RowSize = 16;

/// What a program reads of one constant buffer.
struct Reads {
  std::set<unsigned> Offsets;
  bool AnyRow = false, InWords = false;

  /// A row chosen at run time may be in any field that has several.
  bool reach(const DataType &Field) const {
    // A tbuffer is read in whole words.
    auto First =
        Offsets.lower_bound(InWords ? Field.Offset & ~3 : Field.Offset);
    return (First != Offsets.end() && *First < Field.Offset + Field.Size) ||
           (AnyRow && Field.Kind != DataType::Scalar &&
            Field.Kind != DataType::Vector);
  }
};

} // namespace

static DenseMap<const Binding *, Reads> findReads(Program &P) {
  DenseMap<const Binding *, Reads> Found;
  for (const Function &F : P.M) {
    for (const User *Call : F.users()) {
      std::optional<Opcode> Code = getOpcode(Call);
      if ((Code != Opcode::CBufferLoadLegacy && Code != Opcode::BufferLoad) ||
          !hasConstants(*P.getBinding(Call->getOperand(1)).Source))
        continue;
      Reads &Read = Found[&P.getBinding(Call->getOperand(1))];
      const auto *Row = dyn_cast<ConstantInt>(Call->getOperand(2));
      Read.AnyRow |= !Row;
      Read.InWords = Code == Opcode::BufferLoad;
      if (Row)
        for (const User *Lane : Call->users())
          Read.Offsets.insert(
              Row->getZExtValue() * RowSize +
              cast<ExtractValueInst>(Lane)->getIndices().front() *
                  Lane->getType()->getScalarSizeInBits() / 8);
    }
  }
  return Found;
}

static Metadata *getNumber(LLVMContext &C, unsigned N) {
  return ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(C), N));
}

static MDNode *annotateField(LLVMContext &C, const DataType &Field, bool Used) {
  SmallVector<Metadata *, 10> Pairs;
  auto Add = [&](FieldTag Tag, Metadata *Value) {
    Pairs.append({getNumber(C, Tag), Value});
  };
  const DataType *Element = &Field;
  while (Element->Kind == DataType::Array)
    Element = &Element->Members.front();

  Add(NameTag, MDString::get(C, Field.Name));
  if (Element->Kind == DataType::Matrix)
    Add(MatrixTag,
        MDNode::get(
            C, {getNumber(C, Element->Rows), getNumber(C, Element->Count),
                getNumber(C, Element->RowMajor ? RowMajor : ColumnMajor)}));
  Add(OffsetTag, getNumber(C, Field.Offset));
  if (Element->Kind != DataType::Struct)
    Add(ComponentTag, getNumber(C, unsigned(Element->Element)));
  if (Used)
    Add(UsedTag, ConstantAsMetadata::get(ConstantInt::getTrue(C)));
  return MDNode::get(C, Pairs);
}

static void annotateStructs(Program &P) {
  LLVMContext &C = P.M.getContext();
  DenseMap<const Binding *, Reads> AllReads = findReads(P);
  SmallVector<Metadata *> Structs{getNumber(C, StructsTag)};
  for (const DeclaredStruct &Struct : P.Structs) {
    if (Struct.Source.Members.empty())
      continue;
    SmallVector<Metadata *> Fields{getNumber(C, Struct.Source.Size)};
    for (const DataType &Field : Struct.Source.Members)
      Fields.push_back(
          annotateField(C, Field, AllReads[Struct.Block].reach(Field)));
    Structs.append({ConstantAsMetadata::get(UndefValue::get(Struct.Type)),
                    MDNode::get(C, Fields)});
  }
  if (Structs.size() > 1)
    P.M.getOrInsertNamedMetadata("dx.typeAnnotations")
        ->addOperand(MDNode::get(C, Structs));
}

void reduceToReflection(Program &P) {
  annotateStructs(P);
  for (Function &F : P.M)
    F.deleteBody();
  for (Function &F : make_early_inc_range(P.M))
    if (!P.FunctionRequirements.contains(&F))
      F.eraseFromParent();
  for (GlobalVariable &G : make_early_inc_range(P.M.globals()))
    if (G.hasInitializer())
      G.eraseFromParent();
}

} // namespace f16::shader::dxil
