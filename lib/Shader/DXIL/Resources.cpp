//===- Resources.cpp - Resource symbols and handles -----------------------===//
//
// libLLVM's dxil::ResourceInfo derives a resource's properties from an IR type
// and the data layout, which cannot express unorm components or HLSL's packing.
// They are taken from the Interface here.
//
//===----------------------------------------------------------------------===//

#include "Opcodes.h"
#include "Program.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using llvm::dxil::ElementType;

namespace f16::shader::dxil {

ElementType Binding::componentType() const {
  switch (ElementType Element = getFirstLeaf(Source->Type).Element) {
  // Formats have no bool and no 64-bit component.
  case ElementType::I1:
  case ElementType::F64:
    return ElementType::U32;
  case ElementType::I64:
  case ElementType::U64:
    return HasAtomic64 ? Element : ElementType::U32;
  case ElementType::SNormF16:
  case ElementType::UNormF16:
    return ElementType::F16;
  default:
    return Element;
  }
}

unsigned Binding::componentCount() const {
  const DataType &Leaf = getFirstLeaf(Source->Type);
  return Leaf.Kind == DataType::Scalar ? 1 : Leaf.Count * Leaf.Rows;
}

/// Whether \p A and \p B are one type of the source, wherever they lie.
static bool isSameType(const DataType &A, const DataType &B) {
  return std::tie(A.Kind, A.Element, A.Count, A.Rows, A.RowMajor, A.TypeName) ==
             std::tie(B.Kind, B.Element, B.Count, B.Rows, B.RowMajor,
                      B.TypeName) &&
         std::equal(A.Members.begin(), A.Members.end(), B.Members.begin(),
                    B.Members.end(), [](const DataType &X, const DataType &Y) {
                      return X.Name == Y.Name && isSameType(X, Y);
                    });
}

static Type *getDataType(Program &P, const DataType &T);

static StructType *declareStruct(Program &P, const DataType &T,
                                 const Twine &Name,
                                 const Binding *Block = nullptr) {
  SmallVector<Type *> Fields;
  for (const DataType &Member : T.Members)
    Fields.push_back(getDataType(P, Member));
  P.Structs.push_back(
      {StructType::create(P.M.getContext(), Fields, Name.str()), T, Block});
  return P.Structs.back().Type;
}

static Type *getDataType(Program &P, const DataType &T) {
  Type *Scalar = getElementType(P.M.getContext(), getStoredElement(T));
  switch (T.Kind) {
  case DataType::Scalar:
    return Scalar;
  case DataType::Vector:
    return FixedVectorType::get(Scalar, T.Count);
  case DataType::Matrix: {
    Type *Line = FixedVectorType::get(Scalar, T.RowMajor ? T.Count : T.Rows);
    unsigned Lines = T.RowMajor ? T.Rows : T.Count;
    return Lines == 1 ? Line : ArrayType::get(Line, Lines);
  }
  case DataType::Array:
    return ArrayType::get(getDataType(P, T.Members.front()), T.Count);
  case DataType::Struct:
    // Reflection wants a constant buffer's offsets, and those buffers are
    // first.
    for (const DeclaredStruct &Known : P.Structs)
      if (!Known.Block && isSameType(Known.Source, T))
        return Known.Type;
    return declareStruct(P, T, "struct." + T.TypeName);
  }
  llvm_unreachable("every shape has a type");
}

/// A struct whose one field is \p T.
static DataType wrap(DataType T, StringRef FieldName) {
  DataType Wrapper;
  Wrapper.Kind = DataType::Struct;
  Wrapper.Size = T.Size;
  T.Name = FieldName;
  Wrapper.Members.push_back(std::move(T));
  return Wrapper;
}

/// The type that the validator and reflection read a resource's element from.
static Type *getHLSLType(Program &P, const Binding &Bound) {
  const Resource &R = *Bound.Source;
  if (hasConstants(R)) {
    // A ConstantBuffer<T> is a block with one variable, of its own name.
    return declareStruct(P, isBlock(R) ? R.Type : wrap(R.Type, R.Name), R.Name,
                         &Bound);
  }
  StringRef Kind = enumToStringRef(dxbc::PSV::ResourceKind(R.Kind),
                                   dxbc::PSV::getResourceKinds());
  std::string Name = ((Bound.isUAV() ? "class.RW" : "class.") + Kind).str();
  if (Bound.is(ResourceKind::StructuredBuffer))
    return declareStruct(P, wrap(R.Type, "$Element"), Name);
  return StructType::create(Bound.isTyped()
                                ? getDataType(P, getFirstLeaf(R.Type))
                                : Type::getInt32Ty(P.M.getContext()),
                            Name);
}

void declareResources(Program &P) {
  LLVMContext &C = P.M.getContext();
  for (Binding &Bound : P.Bindings) {
    const Resource &R = *Bound.Source;
    auto WithExtent = [&](Type *T) -> Type * {
      return R.ArraySize ? ArrayType::get(T, *R.ArraySize) : T;
    };
    Type *Declared = WithExtent(getHLSLType(P, Bound));
    if (!P.Opts.Library) {
      Bound.Symbol = UndefValue::get(TypedPointerType::get(Declared, 0));
      continue;
    }
    // From 6.6 the global holds plain handles, and the metadata casts it.
    bool HoldsHandles = P.Opts.ModelMinor >= 6;
    Bound.Variable = new GlobalVariable(
        P.M, HoldsHandles ? WithExtent(getHandleType(C)) : Declared,
        /*isConstant=*/true, GlobalValue::ExternalLinkage, nullptr, R.Name);
    Bound.Variable->setAlignment(Align(4));
    Bound.Symbol = Bound.Variable;
    if (HoldsHandles)
      Bound.Symbol = GlobalAlias::create(
          Declared, 0, GlobalValue::PrivateLinkage, "", Bound.Variable);
  }
}

/// The two words that AnnotateHandle describes a resource with.
static Constant *getProperties(IRBuilderBase &B, const Binding &Bound) {
  const Resource &R = *Bound.Source;
  uint32_t Basic = unsigned(R.Kind) | Bound.isUAV() << 12 |
                   R.RasterizerOrdered << 13 | R.GloballyCoherent << 14 |
                   (R.ComparisonSampler || R.HasCounter) << 15;
  uint32_t Detail = 0;
  if (Bound.isTyped())
    Detail = unsigned(Bound.componentType()) | Bound.componentCount() << 8 |
             R.Samples << 16;
  else if (Bound.is(ResourceKind::StructuredBuffer) || hasConstants(R))
    Detail = R.Type.Size;
  return ConstantStruct::get(
      getBuiltinType("ResourceProperties", {B.getInt32Ty(), B.getInt32Ty()}),
      B.getInt32(Basic), B.getInt32(Detail));
}

static Value *createLibraryHandle(IRBuilderBase &B, const Binding &Bound,
                                  Value *Index, bool NonUniform) {
  Value *Address = Bound.Variable;
  Type *Loaded = Bound.Variable->getValueType();
  if (Loaded->isArrayTy()) {
    // Built by hand, since the builder would fold it to a constant expression.
    Instruction *Element = B.Insert(GetElementPtrInst::CreateInBounds(
        Loaded, Address, {B.getInt32(0), Index}));
    if (NonUniform)
      Element->setMetadata(
          "dx.nonuniform",
          MDNode::get(B.getContext(), ConstantAsMetadata::get(B.getInt32(1))));
    Address = Element;
    Loaded = Loaded->getArrayElementType();
  }
  return createCall(B, Opcode::CreateHandleForLib,
                    B.CreateAlignedLoad(Loaded, Address, Align(4)), Loaded);
}

Value *createHandle(Program &P, IRBuilderBase &B, const CallInst &Handle) {
  const Binding &Bound = P.getBinding(&Handle);
  Value *Index = Handle.getArgOperand(1);
  if (isa<UndefValue>(Index))
    Index = B.getInt32(0);
  bool NonUniform = Handle.getArgOperand(2) != B.getFalse();
  bool Annotated = P.Opts.ModelMinor >= 6;
  Constant *Class = B.getInt8(unsigned(Bound.Source->Class));
  auto Register = [&] {
    return Bound.first() ? B.CreateAdd(Index, B.getInt32(Bound.first()))
                         : Index;
  };

  Value *Result = nullptr;
  if (Bound.Source->FromHeap) {
    Result = createCall(B, Opcode::CreateHandleFromHeap,
                        {Index, B.getInt1(Bound.is(ResourceKind::Sampler)),
                         B.getInt1(NonUniform)});
  } else if (P.Opts.Library) {
    Result = createLibraryHandle(B, Bound, Index, NonUniform);
  } else if (Annotated) {
    Type *Int = B.getInt32Ty();
    Constant *Range = ConstantStruct::get(
        getBuiltinType("ResBind", {Int, Int, Int, B.getInt8Ty()}),
        B.getInt32(Bound.first()), B.getInt32(Bound.last()),
        B.getInt32(Bound.Source->Space), Class);
    Result = createCall(B, Opcode::CreateHandleFromBinding,
                        {Range, Register(), B.getInt1(NonUniform)});
  } else {
    Result = createCall(
        B, Opcode::CreateHandle,
        {Class, B.getInt32(Bound.ID), Register(), B.getInt1(NonUniform)});
  }
  if (Annotated)
    Result = createCall(B, Opcode::AnnotateHandle,
                        {Result, getProperties(B, Bound)});
  return Result;
}

} // namespace f16::shader::dxil
