//===- Resources.cpp - Operations on buffers and images -------------------===//

#include "../DataTypes.h"
#include "Emitter.h"

using namespace llvm;
using llvm::dxil::ElementType;
using llvm::dxil::ResourceClass;
using llvm::dxil::ResourceKind;

namespace f16::shader::spirv {

static spv::Capability getNonUniformCapability(const Resource &R) {
  bool Writable = R.Class == ResourceClass::UAV;
  if (isSubpass(R))
    return spv::CapabilityInputAttachmentArrayNonUniformIndexing;
  if (R.Kind == ResourceKind::TypedBuffer)
    return Writable ? spv::CapabilityStorageTexelBufferArrayNonUniformIndexing
                    : spv::CapabilityUniformTexelBufferArrayNonUniformIndexing;
  if (hasTexels(R) || R.Class == ResourceClass::Sampler)
    return Writable ? spv::CapabilityStorageImageArrayNonUniformIndexing
                    : spv::CapabilitySampledImageArrayNonUniformIndexing;
  return R.Kind == ResourceKind::CBuffer
             ? spv::CapabilityUniformBufferArrayNonUniformIndexing
             : spv::CapabilityStorageBufferArrayNonUniformIndexing;
}

bool isNonUniform(const Value *Handle) {
  return getConstantOperand(*cast<CallInst>(Handle), 2);
}

Id Emitter::markNonUniform(const Value *Handle, Id Value) {
  if (isNonUniform(Handle)) {
    B.require(spv::CapabilityShaderNonUniform, "SPV_EXT_descriptor_indexing",
              5);
    B.require(getNonUniformCapability(getResource(Handle)));
    B.decorate(Value, spv::DecorationNonUniform);
  }
  return Value;
}

/// A pointer to what \p Indices lead to, within one descriptor.
Id Emitter::point(const Value *Handle, Id Pointee, ArrayRef<Id> Indices,
                  bool ToCounter) {
  const Descriptor &D = getDescriptor(Handle);
  Words Chain{use(ToCounter ? D.Counter : D.Variable)};
  if (getResource(Handle).ArraySize)
    Chain.push_back(get(*cast<Call>(Handle), 1));
  append_range(Chain, Indices);
  if (Chain.size() == 1)
    return Chain.front();
  return markNonUniform(
      Handle,
      B.emit(spv::OpAccessChain, B.pointerType(D.Storage, Pointee), Chain));
}

Id Emitter::loadDescriptor(const Value *Handle) {
  Id Type = getDescriptor(Handle).Type;
  return markNonUniform(Handle,
                        B.emit(spv::OpLoad, Type, point(Handle, Type, {})));
}

Id Emitter::loadImage(const Value *Handle) {
  const Descriptor &D = getDescriptor(Handle);
  Id Loaded = loadDescriptor(Handle);
  return D.Type == D.Image
             ? Loaded
             : markNonUniform(Handle, B.emit(spv::OpImage, D.Image, Loaded));
}

static spv::Op getConversion(Type *T, ElementType Element) {
  if (T->getScalarSizeInBits() == 8 * getElementSize(Element))
    return spv::OpBitcast;
  return isFloat(Element)    ? spv::OpFConvert
         : isSigned(Element) ? spv::OpSConvert
                             : spv::OpUConvert;
}

/// Converts \p Lanes of type \p T to \p Element.
Id Emitter::toResource(Id Value, Type *T, unsigned Lanes, ElementType Element) {
  Id Scalar = getScalarType(B, Element);
  return Scalar == B.type(T) ? Value
                             : B.emit(getConversion(T, Element),
                                      B.vectorType(Scalar, Lanes), Value);
}

/// Converts one or more \p Element to the scalar or vector \p T.
Id Emitter::fromResource(Id Value, Type *T, ElementType Element) {
  return getScalarType(B, Element) == B.type(T->getScalarType())
             ? Value
             : B.emit(getConversion(T, Element), B.type(T), Value);
}

Id Emitter::pointToMember(const Call &C, unsigned Lanes, ElementType &Element) {
  const Resource &R = getResource(C.getOperand(0));
  const DataType *T = &getContents(R);
  unsigned Next = 1;
  Words Indices;
  if (!hasConstants(R))
    Indices = {B.word(0), get(C, Next++)};
  for (; !T->Members.empty(); ++Next) {
    Indices.push_back(get(C, Next));
    T = &T->Members[T->Kind == DataType::Struct ? getConstantOperand(C, Next)
                                                : 0];
  }
  if (T->Kind == DataType::Matrix) {
    // An axis of one has no index, and an array is indexed as it lies.
    size_t First = Indices.size();
    if (T->Rows > 1)
      Indices.push_back(get(C, Next));
    if (T->Count > 1)
      Indices.push_back(get(C, Next + 1));
    if (getMatrixForm(*T) == MatrixForm::Array && !T->RowMajor)
      std::reverse(Indices.begin() + First, Indices.end());
  } else if (T->Kind == DataType::Vector && Lanes < T->Count) {
    Indices.push_back(get(C, Next));
  }
  Element = getStoredElement(*T);
  return point(C.getOperand(0), B.vectorType(getScalarType(B, Element), Lanes),
               Indices);
}

Id Emitter::emitMemberAccess(Op O, const Call &C) {
  unsigned Lanes = getConstantOperand(C, 1 + MaxMemberDepth);
  ElementType Element{};
  Id Pointer = pointToMember(C, Lanes, Element);
  if (O == Op::MemberLoad)
    return fromResource(B.emit(spv::OpLoad,
                               B.vectorType(getScalarType(B, Element), Lanes),
                               Pointer),
                        getResultType(C), Element);
  B.add(Builder::Code, spv::OpStore,
        {Pointer, toResource(getVector(C, 2 + MaxMemberDepth, Lanes),
                             getOverload(C), Lanes, Element)});
  return 0;
}

static spv::Op getAtomicOpcode(AtomicKind Kind) {
  switch (Kind) {
    // clang-format off
  case AtomicKind::Add:      return spv::OpAtomicIAdd;
  case AtomicKind::And:      return spv::OpAtomicAnd;
  case AtomicKind::Or:       return spv::OpAtomicOr;
  case AtomicKind::Xor:      return spv::OpAtomicXor;
  case AtomicKind::SMin:     return spv::OpAtomicSMin;
  case AtomicKind::SMax:     return spv::OpAtomicSMax;
  case AtomicKind::UMin:     return spv::OpAtomicUMin;
  case AtomicKind::UMax:     return spv::OpAtomicUMax;
  case AtomicKind::Exchange: return spv::OpAtomicExchange;
    // clang-format on
  }
  return spv::OpNop;
}

Expected<Id> Emitter::emitResourceAtomic(Op O, const Call &C) {
  const Value *Handle = C.getOperand(0);
  const Resource &R = getResource(Handle);
  Type *T = C.getType();
  unsigned Last = C.arg_size() - 1;
  bool OnMember = O == Op::MemberAtomic || O == Op::MemberAtomicCompare;
  bool Compares = O == Op::AtomicCompare || O == Op::MemberAtomicCompare;
  spv::Op Opcode = Compares ? spv::OpAtomicCompareExchange
                            : getAtomicOpcode(AtomicKind(getConstantOperand(
                                  C, OnMember ? Last - 1 : 1)));
  if (Opcode == spv::OpNop || T->getScalarSizeInBits() < 32 ||
      (!OnMember && !hasTexels(R)) ||
      (!T->isIntegerTy() && Opcode != spv::OpAtomicExchange))
    return makeError("this atomic operation on '" + R.Name +
                         "' is not supported in SPIR-V",
                     C);

  ElementType Element = getTexelElement(R);
  Id Pointer = 0;
  if (OnMember) {
    Pointer = pointToMember(C, 1, Element);
  } else {
    ImageShape Shape = getImageShape(R);
    Pointer = B.emit(
        spv::OpImageTexelPointer,
        B.pointerType(spv::StorageClassImage, getScalarType(B, Element)),
        {point(Handle, getDescriptor(Handle).Type, {}),
         getVector(C, Compares ? 1 : 2, Shape.Coordinates + Shape.Layered),
         B.word(0)});
    markNonUniform(Handle, Pointer);
  }
  if (T->isIntegerTy(64))
    B.require(spv::CapabilityInt64Atomics);
  Words Operands{toResource(get(C, Last), T, 1, Element)};
  if (Compares)
    Operands.push_back(toResource(get(C, Last - 1), T, 1, Element));
  Id Old = emitAtomic(Opcode, getScalarType(B, Element), Pointer,
                      spv::ScopeDevice, Operands);
  return fromResource(Old, T, Element);
}

Id Emitter::emitCounter(const Call &C) {
  Id Int = getScalarType(B, ElementType::I32);
  int64_t Step = getConstantOperand(C, 1);
  Id Amount = B.intern(spv::OpConstant, Int, Word(Step));
  Id Old =
      emitAtomic(spv::OpAtomicIAdd, Int,
                 point(C.getOperand(0), Int, B.word(0), /*ToCounter=*/true),
                 spv::ScopeDevice, Amount);
  return Step < 0 ? B.emit(spv::OpIAdd, B.wordType(), {Old, Amount})
                  : B.emit(spv::OpBitcast, B.wordType(), Old);
}

Id Emitter::emitDimensions(const Call &C) {
  const Value *Handle = C.getOperand(0);
  const Resource &R = getResource(Handle);
  Id Int = B.wordType(), Size = 0, Last = B.word(1);
  unsigned Lanes = 1;
  if (hasTexels(R)) {
    B.require(spv::CapabilityImageQuery);
    ImageShape Shape = getImageShape(R);
    Lanes = Shape.Extents + Shape.Layered;
    Id Image = loadImage(Handle), Type = B.vectorType(Int, Lanes);
    bool HasLevels = R.Class == ResourceClass::SRV && !Shape.Multisampled &&
                     Shape.Dim != spv::DimBuffer;
    Size = HasLevels ? B.emit(spv::OpImageQuerySizeLod, Type,
                              {Image, getOrZero(C, 1)})
                     : B.emit(spv::OpImageQuerySize, Type, Image);
    if (HasLevels || Shape.Multisampled)
      Last =
          B.emit(HasLevels ? spv::OpImageQueryLevels : spv::OpImageQuerySamples,
                 Int, Image);
  } else {
    Size = B.emit(spv::OpArrayLength, Int,
                  {point(Handle, getDescriptor(Handle).Type, {}), 0});
    if (R.Kind == ResourceKind::RawBuffer)
      Size = B.emit(spv::OpIMul, Int, {Size, B.word(sizeof(Word))});
  }
  Words Components{Size};
  Components.append(3 - Lanes, B.word(0));
  Components.push_back(Last);
  return B.emit(spv::OpCompositeConstruct, B.vectorType(Int, 4), Components);
}

/// Adds any texel offset to \p Operands, whose element \p Mask lists them.
void Emitter::addOffset(const Call &C, unsigned First, Words &Operands,
                        size_t Mask) {
  ImageShape Shape = getImageShape(getResource(C.getOperand(0)));
  if (Shape.Dim == spv::DimCube || Shape.Dim == spv::DimBuffer)
    return;
  Id Int = getScalarType(B, ElementType::I32);
  Words Lanes;
  bool IsZero = true;
  for (unsigned I : seq(First, First + Shape.Coordinates)) {
    if (!isa<Constant>(C.getOperand(I))) {
      B.require(spv::CapabilityImageGatherExtended);
      Operands[Mask] |= spv::ImageOperandsOffsetMask;
      return Operands.push_back(toResource(getVector(C, First, 2),
                                           C.getOperand(I)->getType(), 2,
                                           ElementType::I32));
    }
    IsZero &= !getConstantOperand(C, I);
    Lanes.push_back(getConstantOperand(C, I));
  }
  if (IsZero)
    return;
  for (Word &Lane : Lanes)
    Lane = B.intern(spv::OpConstant, Int, Lane);
  Operands[Mask] |= spv::ImageOperandsConstOffsetMask;
  Operands.push_back(Lanes.size() == 1
                         ? Lanes.front()
                         : B.intern(spv::OpConstantComposite,
                                    B.vectorType(Int, Lanes.size()), Lanes));
}

Id Emitter::emitTexelAccess(Op O, const Call &C) {
  const Value *Handle = C.getOperand(0);
  const Resource &R = getResource(Handle);
  ImageShape Shape = getImageShape(R);
  ElementType Element = getTexelElement(R);
  Words Operands{loadImage(Handle),
                 getVector(C, 1, Shape.Coordinates + Shape.Layered)};
  if (R.Class == ResourceClass::UAV && !getDescriptor(Handle).HasFormat)
    B.require(O == Op::TexelStore
                  ? spv::CapabilityStorageImageWriteWithoutFormat
                  : spv::CapabilityStorageImageReadWithoutFormat);
  if (O == Op::TexelStore) {
    Operands.push_back(
        toResource(getVector(C, 4, 4), getOverload(C), 4, Element));
    B.add(Builder::Code, spv::OpImageWrite, Operands);
    return 0;
  }

  bool Reads = R.Class == ResourceClass::UAV || isSubpass(R);
  if (Shape.Multisampled) {
    Operands.push_back(spv::ImageOperandsSampleMask);
    addOffset(C, 5, Operands, 2);
    Operands.push_back(getOrZero(C, 4));
  } else if (!Reads && Shape.Dim != spv::DimBuffer) {
    Operands.append({spv::ImageOperandsLodMask, getOrZero(C, 4)});
    addOffset(C, 5, Operands, 2);
  }
  return Reads ? emitImageRead(C, spv::OpImageRead, spv::OpImageSparseRead,
                               Operands)
               : emitImageRead(C, spv::OpImageFetch, spv::OpImageSparseFetch,
                               Operands);
}

Expected<Id> Emitter::emitResourceAccess(Op O, const Call &C) {
  switch (O) {
  case Op::MemberLoad:
  case Op::MemberStore:
    return emitMemberAccess(O, C);
  case Op::TexelLoad:
  case Op::TexelStore:
    return emitTexelAccess(O, C);
  case Op::Atomic:
  case Op::AtomicCompare:
  case Op::MemberAtomic:
  case Op::MemberAtomicCompare:
    return emitResourceAtomic(O, C);
  case Op::UpdateCounter:
    return emitCounter(C);
  case Op::Dimensions:
    return emitDimensions(C);
  default:
    return makeUnsupported(O, C);
  }
}

} // namespace f16::shader::spirv
