//===- Declarations.cpp - Resources as SPIR-V variables -------------------===//
//
// Types, formats and names follow DXC, since hosts read them by reflection.
//
//===----------------------------------------------------------------------===//

#include "../DataTypes.h"
#include "Emitter.h"

using namespace llvm;
using llvm::dxil::ElementType;
using llvm::dxil::ResourceClass;
using llvm::dxil::ResourceKind;

namespace f16::shader::spirv {

Id getScalarType(Builder &B, ElementType Element) {
  Word Width = 8 * getElementSize(Element);
  return isFloat(Element)
             ? B.intern(spv::OpTypeFloat, 0, Width)
             : B.intern(spv::OpTypeInt, 0, {Width, isSigned(Element)});
}

ElementType getTexelElement(const Resource &R) {
  ElementType Element = getFirstLeaf(R.Type).Element;
  if (getElementSize(Element) == 8)
    return Element;
  return isFloat(Element)    ? ElementType::F32
         : isSigned(Element) ? ElementType::I32
                             : ElementType::U32;
}

const DataType &getContents(const Resource &R) {
  static const DataType OneWord = [] {
    DataType T;
    T.Size = sizeof(Word);
    return T;
  }();
  return R.Kind == ResourceKind::RawBuffer ? OneWord : R.Type;
}

MatrixForm getMatrixForm(const DataType &T) {
  if (T.Rows > 1 && T.Count > 1)
    return isFloat(T.Element) ? MatrixForm::Native : MatrixForm::Array;
  bool HasOneVector = (T.RowMajor ? T.Rows : T.Count) == 1;
  return HasOneVector || T.Stride == getStoredSize(T) ? MatrixForm::Vector
                                                      : MatrixForm::Array;
}

bool isSubpass(const Resource &R) {
  return StringRef(R.TypeName).starts_with("SubpassInput");
}

ImageShape getImageShape(const Resource &R) {
  if (isSubpass(R))
    return {spv::DimSubpassData, 2, 2, false,
            R.Kind == ResourceKind::Texture2DMS};
  switch (R.Kind) {
  case ResourceKind::Texture1D:
    return {spv::Dim1D, 1, 1};
  case ResourceKind::Texture1DArray:
    return {spv::Dim1D, 1, 1, true};
  case ResourceKind::Texture2D:
    return {spv::Dim2D, 2, 2};
  case ResourceKind::Texture2DArray:
    return {spv::Dim2D, 2, 2, true};
  case ResourceKind::Texture2DMS:
    return {spv::Dim2D, 2, 2, false, true};
  case ResourceKind::Texture2DMSArray:
    return {spv::Dim2D, 2, 2, true, true};
  case ResourceKind::Texture3D:
    return {spv::Dim3D, 3, 3};
  case ResourceKind::TextureCube:
    return {spv::DimCube, 3, 2};
  case ResourceKind::TextureCubeArray:
    return {spv::DimCube, 3, 2, true};
  default:
    return {spv::DimBuffer, 1, 1};
  }
}

namespace {

class BufferTypes {
public:
  BufferTypes(Builder &B, bool Exact) : B(B), Exact(Exact) {}
  Id declareStruct(const DataType &T, StringRef Name);
  /// A struct whose one member is any number of \p T.
  Id declareElements(const DataType &T, StringRef Name);

  bool Has16Bits = false;

private:
  Id declare(const DataType &T);
  Id declareArray(Id Element, unsigned Count, unsigned Stride);
  void placeMember(Id Struct, Word Index, const DataType &T, Word Offset);

  Builder &B;
  bool Exact;
};

} // namespace

Id BufferTypes::declareArray(Id Element, unsigned Count, unsigned Stride) {
  Id Array =
      Count ? B.define(Builder::Globals, spv::OpTypeArray, 0,
                       {Element, B.word(Count)})
            : B.define(Builder::Globals, spv::OpTypeRuntimeArray, 0, Element);
  B.decorate(Array, spv::DecorationArrayStride, Stride);
  return Array;
}

Id BufferTypes::declare(const DataType &T) {
  if (T.Kind == DataType::Struct)
    return declareStruct(T, T.TypeName);
  if (T.Kind == DataType::Array)
    return declareArray(declare(T.Members.front()), T.Count, T.Stride);
  Has16Bits |= getStoredSize(T) == 2;
  Id Scalar = getScalarType(B, getStoredElement(T));
  if (T.Kind != DataType::Matrix)
    return B.vectorType(Scalar, T.Kind == DataType::Vector ? T.Count : 1);
  if (getMatrixForm(T) == MatrixForm::Native)
    return B.intern(spv::OpTypeMatrix, 0,
                    {B.vectorType(Scalar, T.Count), T.Rows});
  if (getMatrixForm(T) == MatrixForm::Vector)
    return B.vectorType(Scalar, T.Count * T.Rows);
  return declareArray(B.vectorType(Scalar, T.RowMajor ? T.Count : T.Rows),
                      T.RowMajor ? T.Rows : T.Count, T.Stride);
}

void BufferTypes::placeMember(Id Struct, Word Index, const DataType &T,
                              Word Offset) {
  B.decorateMember(Struct, Index, spv::DecorationOffset, Offset);
  const DataType *Inner = &T;
  while (Inner->Kind == DataType::Array)
    Inner = &Inner->Members.front();
  if (Inner->MinimumPrecision && !Exact)
    B.decorateMember(Struct, Index, spv::DecorationRelaxedPrecision);
  if (Inner->Kind != DataType::Matrix ||
      getMatrixForm(*Inner) != MatrixForm::Native)
    return;
  B.decorateMember(Struct, Index, spv::DecorationMatrixStride, Inner->Stride);
  B.decorateMember(Struct, Index,
                   Inner->RowMajor ? spv::DecorationColMajor
                                   : spv::DecorationRowMajor);
}

Id BufferTypes::declareStruct(const DataType &T, StringRef Name) {
  Words Members;
  for (const DataType &Field : T.Members)
    Members.push_back(declare(Field));
  Id Struct = B.define(Builder::Globals, spv::OpTypeStruct, 0, Members);
  B.name(Struct, Name);
  for (Word I : seq(Members.size())) {
    placeMember(Struct, I, T.Members[I], T.Members[I].Offset);
    B.add(Builder::Names, spv::OpMemberName,
          withString({Struct, I}, T.Members[I].Name));
  }
  return Struct;
}

Id BufferTypes::declareElements(const DataType &T, StringRef Name) {
  Id Struct = B.define(Builder::Globals, spv::OpTypeStruct, 0,
                       declareArray(declare(T), 0, T.Size));
  B.name(Struct, Name);
  placeMember(Struct, 0, T, 0);
  return Struct;
}

/// Before SPIR-V 1.3, a storage buffer is a uniform with its own decoration.
static spv::StorageClass markStorageBuffer(Builder &B, Id Struct) {
  bool IsOld = B.minor() < 3;
  B.decorate(Struct, IsOld ? spv::DecorationBufferBlock : spv::DecorationBlock);
  return IsOld ? spv::StorageClassUniform : spv::StorageClassStorageBuffer;
}

static void declareBuffer(Builder &B, const Resource &R, bool Exact,
                          Descriptor &D) {
  BufferTypes Types(B, Exact);
  spv::Capability For16Bits = spv::CapabilityStorageBuffer16BitAccess;
  if (R.Kind == ResourceKind::CBuffer) {
    D.Type = Types.declareStruct(R.Type, "type." + R.Name);
    B.decorate(D.Type, spv::DecorationBlock);
    D.Storage = R.PushConstant ? spv::StorageClassPushConstant
                               : spv::StorageClassUniform;
    For16Bits = R.PushConstant
                    ? spv::CapabilityStoragePushConstant16
                    : spv::CapabilityUniformAndStorageBuffer16BitAccess;
  } else if (R.Kind == ResourceKind::TBuffer) {
    D.Type = Types.declareStruct(R.Type, "type." + R.Name);
    D.Storage = markStorageBuffer(B, D.Type);
    for (Word Member : seq(R.Type.Members.size()))
      B.decorateMember(D.Type, Member, spv::DecorationNonWritable);
  } else {
    D.Type = Types.declareElements(getContents(R), "type." + R.Name);
    D.Storage = markStorageBuffer(B, D.Type);
    if (R.Class != ResourceClass::UAV)
      B.decorateMember(D.Type, 0, spv::DecorationNonWritable);
  }
  if (Types.Has16Bits)
    B.require(For16Bits, "SPV_KHR_16bit_storage", 3);
}

static std::string guessFormat(const Resource &R) {
  const DataType &Leaf = getFirstLeaf(R.Type);
  ElementType Element = Leaf.Element;
  unsigned Size = getElementSize(Element),
           Lanes = R.Type.Size / getStoredSize(Leaf);
  if (Lanes == 3 || (Size == 8 && Lanes > 1))
    return "unknown";
  return std::string("rgba", std::min(Lanes, 4U)) + std::to_string(8 * Size) +
         (isFloat(Element)    ? "f"
          : isSigned(Element) ? "i"
                              : "ui");
}

static Expected<spv::ImageFormat> chooseFormat(Builder &B, const Resource &R) {
  static constexpr struct {
    StringLiteral Name;
    spv::ImageFormat Format;
    bool IsExtended;
  } Formats[] = {{"unknown", spv::ImageFormatUnknown, false},
                 {"rgba32f", spv::ImageFormatRgba32f, false},
                 {"rgba16f", spv::ImageFormatRgba16f, false},
                 {"r32f", spv::ImageFormatR32f, false},
                 {"rgba8", spv::ImageFormatRgba8, false},
                 {"rgba8snorm", spv::ImageFormatRgba8Snorm, false},
                 {"rg32f", spv::ImageFormatRg32f, true},
                 {"rg16f", spv::ImageFormatRg16f, true},
                 {"r11g11b10f", spv::ImageFormatR11fG11fB10f, true},
                 {"r16f", spv::ImageFormatR16f, true},
                 {"rgba16", spv::ImageFormatRgba16, true},
                 {"rgb10a2", spv::ImageFormatRgb10A2, true},
                 {"rg16", spv::ImageFormatRg16, true},
                 {"rg8", spv::ImageFormatRg8, true},
                 {"r16", spv::ImageFormatR16, true},
                 {"r8", spv::ImageFormatR8, true},
                 {"rgba16snorm", spv::ImageFormatRgba16Snorm, true},
                 {"rg16snorm", spv::ImageFormatRg16Snorm, true},
                 {"rg8snorm", spv::ImageFormatRg8Snorm, true},
                 {"r16snorm", spv::ImageFormatR16Snorm, true},
                 {"r8snorm", spv::ImageFormatR8Snorm, true},
                 {"rgba32i", spv::ImageFormatRgba32i, false},
                 {"rgba16i", spv::ImageFormatRgba16i, false},
                 {"rgba8i", spv::ImageFormatRgba8i, false},
                 {"r32i", spv::ImageFormatR32i, false},
                 {"rg32i", spv::ImageFormatRg32i, true},
                 {"rg16i", spv::ImageFormatRg16i, true},
                 {"rg8i", spv::ImageFormatRg8i, true},
                 {"r16i", spv::ImageFormatR16i, true},
                 {"r8i", spv::ImageFormatR8i, true},
                 {"rgba32ui", spv::ImageFormatRgba32ui, false},
                 {"rgba16ui", spv::ImageFormatRgba16ui, false},
                 {"rgba8ui", spv::ImageFormatRgba8ui, false},
                 {"r32ui", spv::ImageFormatR32ui, false},
                 {"rgb10a2ui", spv::ImageFormatRgb10a2ui, true},
                 {"rg32ui", spv::ImageFormatRg32ui, true},
                 {"rg16ui", spv::ImageFormatRg16ui, true},
                 {"rg8ui", spv::ImageFormatRg8ui, true},
                 {"r16ui", spv::ImageFormatR16ui, true},
                 {"r8ui", spv::ImageFormatR8ui, true},
                 {"r64ui", spv::ImageFormatR64ui, false},
                 {"r64i", spv::ImageFormatR64i, false}};
  if (R.Class != ResourceClass::UAV && R.Kind != ResourceKind::TypedBuffer)
    return spv::ImageFormatUnknown;
  std::string Name = R.ImageFormat.empty() ? guessFormat(R) : R.ImageFormat;
  for (const auto &Row : Formats) {
    if (Row.Name != Name)
      continue;
    if (Row.IsExtended)
      B.require(spv::CapabilityStorageImageExtendedFormats);
    return Row.Format;
  }
  return makeError(
      "'" + R.Name + "' has the unknown image format '" + Name + "'", R.Where);
}

static Error declareImage(Builder &B, const Resource &R, Descriptor &D) {
  ElementType Element = getTexelElement(R);
  if (getElementSize(Element) == 8 && isFloat(Element))
    return makeError(
        "'" + R.Name + "' holds doubles, which no Vulkan image can", R.Where);
  if (getElementSize(Element) == 8)
    B.require(spv::CapabilityInt64ImageEXT, "SPV_EXT_shader_image_int64");
  Expected<spv::ImageFormat> Format = chooseFormat(B, R);
  if (!Format)
    return Format.takeError();
  D.HasFormat = *Format != spv::ImageFormatUnknown;

  ImageShape Shape = getImageShape(R);
  bool Storage = R.Class == ResourceClass::UAV;
  if (Shape.Dim == spv::Dim1D)
    B.require(Storage ? spv::CapabilityImage1D : spv::CapabilitySampled1D);
  if (Shape.Dim == spv::DimBuffer)
    B.require(Storage ? spv::CapabilityImageBuffer
                      : spv::CapabilitySampledBuffer);
  if (Shape.Dim == spv::DimCube && Shape.Layered)
    B.require(spv::CapabilitySampledCubeArray);
  if (isSubpass(R))
    B.require(spv::CapabilityInputAttachment);
  constexpr Word MayBeDepth = 2;
  D.Type = D.Image = B.intern(spv::OpTypeImage, 0,
                              {getScalarType(B, Element), Shape.Dim, MayBeDepth,
                               Shape.Layered, Shape.Multisampled,
                               Storage || isSubpass(R) ? 2U : 1U, *Format});
  if (!R.CombinedSampler)
    return Error::success();
  if (Storage || isSubpass(R) || Shape.Dim == spv::DimBuffer)
    return makeError("'" + R.Name + "' cannot be combined with a sampler",
                     R.Where);
  D.Type = B.intern(spv::OpTypeSampledImage, 0, D.Image);
  return Error::success();
}

static Id declareVariable(Builder &B, const Resource &R, Id Type,
                          spv::StorageClass Storage) {
  if (R.ArraySize == 0U) {
    B.require(spv::CapabilityRuntimeDescriptorArray,
              "SPV_EXT_descriptor_indexing", 5);
    Type = B.intern(spv::OpTypeRuntimeArray, 0, Type);
  } else if (R.ArraySize) {
    Type = B.intern(spv::OpTypeArray, 0, {Type, B.word(*R.ArraySize)});
  }
  return B.define(Builder::Globals, spv::OpVariable,
                  B.pointerType(Storage, Type), Storage);
}

static void nameAndBind(Builder &B, const Resource &R, Id Variable,
                        StringRef Name, std::optional<unsigned> Set,
                        std::optional<unsigned> Binding) {
  B.name(Variable, Name);
  if (Binding && !R.PushConstant) {
    B.decorate(Variable, spv::DecorationDescriptorSet, Set.value_or(0));
    B.decorate(Variable, spv::DecorationBinding, *Binding);
  }
}

static Id declareCounter(Builder &B, const Resource &R) {
  DataType Counter;
  Counter.Members.resize(1);
  Counter.Members[0].Name = "counter";
  Counter.Members[0].Element = ElementType::I32;
  Id Type = BufferTypes(B, /*Exact=*/true)
                .declareStruct(Counter, "type.ACSBuffer.counter");
  return declareVariable(B, R, Type, markStorageBuffer(B, Type));
}

Expected<Descriptor> declareResource(Builder &B, const Resource &R,
                                     const CompileOptions &Opts) {
  bool Exact = Opts.Portable;
  Descriptor D;
  // Its texture's variable stands for both.
  if (R.Class == ResourceClass::Sampler && R.CombinedSampler)
    return D;
  if (R.Class == ResourceClass::Sampler)
    D.Type = B.intern(spv::OpTypeSampler, 0, {});
  else if (!hasTexels(R))
    declareBuffer(B, R, Exact, D);
  else if (Error E = declareImage(B, R, D))
    return E;
  // A decoration can name only a counter that comes before its buffer.
  if (R.HasCounter)
    D.Counter = declareCounter(B, R);
  D.Variable = declareVariable(B, R, D.Type, D.Storage);
  nameAndBind(B, R, D.Variable, R.Name, R.Set, R.Binding);
  if (hasTexels(R) && getFirstLeaf(R.Type).MinimumPrecision && !Exact)
    B.decorate(D.Variable, spv::DecorationRelaxedPrecision);
  if (R.GloballyCoherent || R.RasterizerOrdered)
    B.decorate(D.Variable, spv::DecorationCoherent);
  if (R.InputAttachment)
    B.decorate(D.Variable, spv::DecorationInputAttachmentIndex,
               *R.InputAttachment);

  if (R.HasCounter) {
    std::optional<unsigned> Set = R.Set;
    if (R.FromHeap)
      Set = Opts.CounterHeap ? Opts.CounterHeap->Set : 0;
    nameAndBind(B, R, D.Counter, "counter.var." + R.Name, Set,
                R.CounterBinding);
  }
  if (Opts.Reflect)
    reflectResource(B, R, D);
  return D;
}

} // namespace f16::shader::spirv
