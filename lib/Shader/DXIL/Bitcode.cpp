//===- Bitcode.cpp - The module block of LLVM 3.7 bitcode -----------------===//

#include "Bitcode.h"
#include "LineTables.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace f16::shader::dxil {

/// What is loaded or stored through \p Parameter, which may be nothing.
static Type *getPointee(const Argument &Parameter) {
  return Parameter.use_empty() ? Type::getInt32Ty(Parameter.getContext())
                               : getLoadStoreType(Parameter.user_back());
}

static Type *getTypeWithPointee(const Value *V);

static FunctionType *getSignature(const Function &F) {
  SmallVector<Type *, 20> Parameters;
  for (const Argument &Parameter : F.args())
    Parameters.push_back(getTypeWithPointee(&Parameter));
  return FunctionType::get(F.getReturnType(), Parameters, /*isVarArg=*/false);
}

static Type *getTypeWithPointee(const Value *V) {
  if (!V->getType()->isPointerTy())
    return V->getType();
  Type *Pointee = nullptr;
  if (const auto *F = dyn_cast<Function>(V))
    Pointee = getSignature(*F);
  else if (const auto *Parameter = dyn_cast<Argument>(V))
    Pointee = getPointee(*Parameter);
  else if (const auto *Global = dyn_cast<GlobalValue>(V))
    Pointee = Global->getValueType();
  else if (const auto *Alloca = dyn_cast<AllocaInst>(V))
    Pointee = Alloca->getAllocatedType();
  else if (const auto *Element = dyn_cast<GetElementPtrInst>(V))
    Pointee = Element->getResultElementType();
  else
    return V->getType();
  return TypedPointerType::get(Pointee, V->getType()->getPointerAddressSpace());
}

unsigned Numbering::getTypeOf(const Value *V) const {
  return Types[getTypeWithPointee(V)];
}

void Numbering::addType(Type *T) {
  if (Types.contains(T))
    return;
  for (Type *Inner : T->subtypes())
    addType(Inner);
  Types.insert(T);
}

/// The elements of \p V, if it is written as a list of other constants.
/// LLVM 3.7 has no packed form for halves.
static SmallVector<const Value *> getListedElements(const Value *V) {
  SmallVector<const Value *> Elements;
  const auto *Data = dyn_cast<ConstantDataSequential>(V);
  if (isa<ConstantAggregate>(V) || (Data && Data->getElementType()->isHalfTy()))
    while (const Constant *Element =
               cast<Constant>(V)->getAggregateElement(Elements.size()))
      Elements.push_back(Element);
  return Elements;
}

void Numbering::addValue(const Value *V) {
  if (Values.contains(V))
    return;
  for (const Value *Element : getListedElements(V))
    addValue(Element);
  addType(getTypeWithPointee(V));
  Values.insert(V);
}

void Numbering::addNode(const Metadata *Node) {
  if (!Node || Nodes.contains(Node))
    return;
  if (const auto *Wrapper = dyn_cast<ConstantAsMetadata>(Node))
    addValue(Wrapper->getValue());
  else if (const auto *Tuple = dyn_cast<MDNode>(Node))
    for (const Metadata *Operand : Tuple->operands())
      if (Operand != Tuple)
        addNode(Operand);
  Nodes.insert(Node);
}

void Numbering::addBody(const Function &F) {
  for (const Instruction &I : instructions(F)) {
    addType(getTypeWithPointee(&I));
    for (const Value *Operand : I.operands())
      if (isa<Constant>(Operand))
        addValue(Operand);
    if (const auto *Switch = dyn_cast<SwitchInst>(&I))
      for (const auto &Case : Switch->cases())
        addValue(Case.getCaseValue());
    SmallVector<std::pair<unsigned, MDNode *>, 2> Attached;
    I.getAllMetadataOtherThanDebugLoc(Attached);
    for (auto [Kind, Node] : Attached) {
      Kinds.insert(Kind);
      addNode(Node);
    }
  }
}

Numbering::Numbering(const Module &M) {
  for (const GlobalVariable &G : M.globals())
    addValue(&G);
  for (const Function &F : M)
    addValue(&F);
  for (const GlobalVariable &G : M.globals())
    if (G.hasInitializer())
      addValue(G.getInitializer());
  for (const Function &F : M)
    addBody(F);
  for (const NamedMDNode &Named : M.named_metadata())
    for (const MDNode *Node : Named.operands())
      addNode(Node);
}

namespace {

using Record = SmallVector<uint64_t, 32>;

class ModuleWriter {
public:
  ModuleWriter(const Module &M, SmallVectorImpl<char> &Buffer,
               std::optional<StringRef> MainFile)
      : M(M), Numbers(M), Stream(Buffer) {
    if (MainFile)
      Lines = std::make_unique<LineTables>(M, Numbers, *MainFile);
  }
  Error run(StringRef DataLayout);

private:
  void emit(unsigned Code, const Record &Operands) {
    Stream.EmitRecord(Code, Operands);
  }
  void emitText(unsigned Code, StringRef Text, Record Operands = {}) {
    append_range(Operands, Text.bytes());
    emit(Code, Operands);
  }
  void emitBlock(unsigned ID, function_ref<void()> Contents) {
    Stream.EnterSubblock(ID, /*CodeLen=*/3);
    Contents();
    Stream.ExitBlock();
  }

  void writeAttributes();
  void writeType(Type *T);
  void writeGlobals();
  void writeConstant(const Constant &C);
  void writeConstants();
  void writeNode(const Metadata &Node);
  void writeMetadata();

  const Module &M;
  Numbering Numbers;
  std::unique_ptr<LineTables> Lines;
  BitstreamWriter Stream;
};

} // namespace

/// Every operation is nounwind, and may have one of these as well.
static constexpr bitc::AttributeKindCodes Attributes[] = {
    bitc::ATTR_KIND_NO_UNWIND, bitc::ATTR_KIND_READ_NONE,
    bitc::ATTR_KIND_READ_ONLY, bitc::ATTR_KIND_NO_DUPLICATE};

/// One more than an index in Attributes, then the denormal mode, which is the
/// same throughout a module; or 0 for no attributes.
static unsigned getAttributeSet(const Function &F) {
  if (F.hasFnAttribute(DenormalAttribute))
    return std::size(Attributes) + 1;
  if (!F.isDeclaration())
    return 0;
  if (F.onlyReadsMemory())
    return F.doesNotAccessMemory() ? 2 : 3;
  return F.cannotDuplicate() ? 4 : 1;
}

void ModuleWriter::writeAttributes() {
  StringRef Denormals;
  for (const Function &F : M)
    if (F.hasFnAttribute(DenormalAttribute))
      Denormals = F.getFnAttribute(DenormalAttribute).getValueAsString();
  size_t Groups = std::size(Attributes) + !Denormals.empty();
  emitBlock(bitc::PARAMATTR_GROUP_BLOCK_ID, [&] {
    for (auto [Index, Kind] : enumerate(Attributes)) {
      Record Group{Index + 1, AttributeList::FunctionIndex, 0, Kind};
      if (Index)
        Group.append({0, bitc::ATTR_KIND_NO_UNWIND});
      emit(bitc::PARAMATTR_GRP_CODE_ENTRY, Group);
    }
    if (Denormals.empty())
      return;
    constexpr unsigned KeyAndValue = 4;
    Record Group{Groups, AttributeList::FunctionIndex, KeyAndValue};
    for (StringRef Text : {StringRef(DenormalAttribute), Denormals}) {
      append_range(Group, Text.bytes());
      Group.push_back(0);
    }
    emit(bitc::PARAMATTR_GRP_CODE_ENTRY, Group);
  });
  emitBlock(bitc::PARAMATTR_BLOCK_ID, [&] {
    for (size_t Group = 1; Group <= Groups; ++Group)
      emit(bitc::PARAMATTR_CODE_ENTRY, {Group});
  });
}

void ModuleWriter::writeType(Type *T) {
  auto WithSubtypes = [&](uint64_t First) {
    Record Operands{First};
    for (Type *Inner : T->subtypes())
      Operands.push_back(Numbers.Types[Inner]);
    return Operands;
  };
  switch (T->getTypeID()) {
  case Type::HalfTyID:
    return emit(bitc::TYPE_CODE_HALF, {});
  case Type::FloatTyID:
    return emit(bitc::TYPE_CODE_FLOAT, {});
  case Type::DoubleTyID:
    return emit(bitc::TYPE_CODE_DOUBLE, {});
  case Type::IntegerTyID:
    return emit(bitc::TYPE_CODE_INTEGER, {T->getIntegerBitWidth()});
  case Type::TypedPointerTyID:
    return emit(bitc::TYPE_CODE_POINTER,
                {Numbers.Types[T->getContainedType(0)],
                 cast<TypedPointerType>(T)->getAddressSpace()});
  case Type::FunctionTyID:
    return emit(bitc::TYPE_CODE_FUNCTION, WithSubtypes(/*IsVarArg*/ 0));
  case Type::ArrayTyID:
    return emit(bitc::TYPE_CODE_ARRAY, WithSubtypes(T->getArrayNumElements()));
  case Type::FixedVectorTyID:
    return emit(bitc::TYPE_CODE_VECTOR,
                WithSubtypes(cast<FixedVectorType>(T)->getNumElements()));
  case Type::StructTyID:
    if (cast<StructType>(T)->isLiteral())
      return emit(bitc::TYPE_CODE_STRUCT_ANON, WithSubtypes(/*IsPacked*/ 0));
    emitText(bitc::TYPE_CODE_STRUCT_NAME, T->getStructName());
    return emit(bitc::TYPE_CODE_STRUCT_NAMED, WithSubtypes(/*IsPacked*/ 0));
  default:
    return emit(bitc::TYPE_CODE_VOID, {});
  }
}

void ModuleWriter::writeGlobals() {
  auto Linkage = [](const GlobalValue &G) {
    return G.hasLocalLinkage() ? 3U : 0U;
  };
  constexpr unsigned ExplicitType = 2;
  for (const GlobalVariable &G : M.globals())
    emit(bitc::MODULE_CODE_GLOBALVAR,
         {Numbers.Types[G.getValueType()],
          G.getAddressSpace() << 2 | ExplicitType | G.isConstant(),
          G.hasInitializer() ? Numbers.Values[G.getInitializer()] + 1 : 0,
          Linkage(G), encode(G.getAlign()), /*Section*/ 0});
  for (const Function &F : M) {
    Record Operands{Numbers.Types[getSignature(F)], CallingConv::C,
                    F.isDeclaration(), Linkage(F), getAttributeSet(F)};
    Operands.resize(15); // No alignment, section, prologue and so on.
    emit(bitc::MODULE_CODE_FUNCTION, Operands);
  }
}

void ModuleWriter::writeConstant(const Constant &C) {
  if (isa<UndefValue>(C))
    return emit(bitc::CST_CODE_UNDEF, {});
  if (C.isNullValue())
    return emit(bitc::CST_CODE_NULL, {});
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return emit(bitc::CST_CODE_INTEGER,
                {encodeSigned(Integer->getSExtValue())});
  if (const auto *Real = dyn_cast<ConstantFP>(&C))
    return emit(bitc::CST_CODE_FLOAT,
                {Real->getValue().bitcastToAPInt().getZExtValue()});
  if (const auto *Alias = dyn_cast<GlobalAlias>(&C))
    return emit(bitc::CST_CODE_CE_CAST,
                {bitc::CAST_BITCAST, Numbers.getTypeOf(Alias->getAliasee()),
                 Numbers.Values[Alias->getAliasee()]});

  Record Elements;
  for (const Value *Element : getListedElements(&C))
    Elements.push_back(Numbers.Values[Element]);
  if (!Elements.empty())
    return emit(bitc::CST_CODE_AGGREGATE, Elements);
  const auto &Data = cast<ConstantDataSequential>(C);
  for (uint64_t I = 0; I < Data.getNumElements(); ++I)
    Elements.push_back(
        Data.getElementType()->isIntegerTy()
            ? Data.getElementAsInteger(I)
            : Data.getElementAsAPFloat(I).bitcastToAPInt().getZExtValue());
  emit(bitc::CST_CODE_DATA, Elements);
}

void ModuleWriter::writeConstants() {
  std::optional<unsigned> Current;
  for (const Value *V :
       Numbers.Values.items().drop_front(M.global_size() + M.size())) {
    if (unsigned T = Numbers.getTypeOf(V); T != Current) {
      emit(bitc::CST_CODE_SETTYPE, {T});
      Current = T;
    }
    writeConstant(*cast<Constant>(V));
  }
}

void ModuleWriter::writeNode(const Metadata &Node) {
  if (const auto *Text = dyn_cast<MDString>(&Node))
    return emitText(bitc::METADATA_STRING_OLD, Text->getString());
  if (const auto *Wrapper = dyn_cast<ConstantAsMetadata>(&Node))
    return emit(bitc::METADATA_VALUE, {Numbers.getTypeOf(Wrapper->getValue()),
                                       Numbers.Values[Wrapper->getValue()]});
  const auto &Tuple = cast<MDNode>(Node);
  Record Operands;
  for (const Metadata *Operand : Tuple.operands())
    Operands.push_back(Operand ? Numbers.Nodes[Operand] + 1 : 0);
  emit(Tuple.isDistinct() ? bitc::METADATA_DISTINCT_NODE : bitc::METADATA_NODE,
       Operands);
}

void ModuleWriter::writeMetadata() {
  for (const Metadata *Node : Numbers.Nodes.items())
    writeNode(*Node);
  if (Lines)
    Lines->writeNodes(Stream);
  for (const NamedMDNode &Named : M.named_metadata()) {
    emitText(bitc::METADATA_NAME, Named.getName());
    Record Operands;
    for (const MDNode *Node : Named.operands())
      Operands.push_back(Numbers.Nodes[Node]);
    emit(bitc::METADATA_NAMED_NODE, Operands);
  }
  SmallVector<StringRef> Names;
  M.getMDKindNames(Names);
  for (unsigned Kind : Numbers.Kinds)
    emitText(bitc::METADATA_KIND, Names[Kind], {Kind});
}

Error ModuleWriter::run(StringRef DataLayout) {
  for (uint8_t Byte : StringRef("BC\xC0\xDE").bytes())
    Stream.Emit(Byte, 8);
  Stream.EnterSubblock(bitc::MODULE_BLOCK_ID, /*CodeLen=*/3);
  emit(bitc::MODULE_CODE_VERSION, {1});
  writeAttributes();
  emitBlock(bitc::TYPE_BLOCK_ID_NEW, [&] {
    emit(bitc::TYPE_CODE_NUMENTRY, {Numbers.Types.items().size()});
    for (Type *T : Numbers.Types.items())
      writeType(T);
  });
  emitText(bitc::MODULE_CODE_TRIPLE, "dxil-ms-dx");
  emitText(bitc::MODULE_CODE_DATALAYOUT, DataLayout);
  writeGlobals();
  emitBlock(bitc::CONSTANTS_BLOCK_ID, [&] { writeConstants(); });
  emitBlock(bitc::METADATA_BLOCK_ID, [&] { writeMetadata(); });
  emitBlock(bitc::VALUE_SYMTAB_BLOCK_ID, [&] {
    for (const GlobalObject &G : M.global_objects())
      if (G.hasName())
        emitText(bitc::VST_CODE_ENTRY, G.getName(), {Numbers.Values[&G]});
  });
  Error Faults = Error::success();
  for (const Function &F : M)
    if (!F.isDeclaration() && !Faults)
      Faults = writeFunctionBlock(Stream, Numbers, Lines.get(), F);
  Stream.ExitBlock();
  return Faults;
}

Expected<std::string> writeBitcode(const Module &M, StringRef DataLayout,
                                   std::optional<StringRef> MainFile) {
  SmallString<0> Buffer;
  if (Error E = ModuleWriter(M, Buffer, MainFile).run(DataLayout))
    return E;
  return std::string(Buffer);
}

} // namespace f16::shader::dxil
