//===- StageOperations.cpp - Inputs, outputs, streams and derivatives -----===//

#include "../DataTypes.h"
#include "Emitter.h"
#include "clang-f16/Basic/Assert.h"
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;
using llvm::dxil::ElementType;

namespace f16::shader::spirv {

const CallInst &getSource(const Value &Lane) {
  return *cast<CallInst>(cast<ExtractValueInst>(Lane).getAggregateOperand());
}

static unsigned getLane(const Value &Lane) {
  return cast<ExtractValueInst>(Lane).getIndices().front();
}

Id getVaryingType(Builder &B, ElementType Element) {
  return Element == ElementType::I1 ? B.intern(spv::OpTypeBool, 0, {})
                                    : getScalarType(B, Element);
}

/// A pointer to one of the scalars of \p Variable, or to the vector that it
/// begins. \p Vertex is ignored if the variable has none.
Id Emitter::pointToScalar(StageVariable &Variable, Id Vertex, unsigned Scalar,
                          bool ToVector) {
  if (!Variable.Parts.empty())
    return pointToScalar(*Variable.Parts[Scalar / Variable.Lanes], Vertex,
                         Scalar % Variable.Lanes, ToVector);
  Words Chain;
  if (Variable.Lanes > 1 && !ToVector)
    Chain.push_back(B.word(Scalar % Variable.Lanes));
  Scalar /= Variable.Lanes;
  for (unsigned Extent : reverse(Variable.Extents)) {
    Chain.push_back(B.word(Scalar % Extent));
    Scalar /= Extent;
  }
  F16_ASSERT(!Scalar, "a varying fits its variable");
  if (Variable.Vertices)
    Chain.push_back(Vertex);
  Chain.push_back(Varyings->declare(Variable));
  if (Chain.size() == 1)
    return Chain.front();
  std::reverse(Chain.begin(), Chain.end());
  Id Type = B.vectorType(getVaryingType(B, Variable.Element),
                         ToVector ? Variable.Lanes : 1);
  return B.emit(spv::OpAccessChain, B.pointerType(Variable.Storage, Type),
                Chain);
}

Id Emitter::loadBuiltIn(spv::BuiltIn Which, unsigned Lane) {
  StageVariable &Variable = Varyings->getBuiltIn(Which);
  return B.emit(spv::OpLoad, getVaryingType(B, Variable.Element),
                pointToScalar(Variable, 0, Lane));
}

/// Where the row that an Input or Output names begins.
StageVariables::Slot Emitter::findRow(const Call &C) {
  unsigned Index = getConstantOperand(C, 0);
  StageVariables::Slot Row = Varyings->getSlot(Index);
  Row.First += getConstantOperand(C, 1) * Shared.Varyings[Index].Lanes;
  return Row;
}

/// Makes up for where Vulkan's built-ins differ from Direct3D's, if asked to.
Id Emitter::adjustInput(const StageVariable &Variable, unsigned Lane,
                        Id Value) {
  Id Type = getVaryingType(B, Variable.Element);
  if (Variable.BuiltIn == spv::BuiltInFragCoord && Lane == 3 &&
      Opts.DirectXPositionW)
    return B.emit(
        spv::OpFDiv, Type,
        {B.intern(spv::OpConstant, Type, bit_cast<Word>(1.0F)), Value});
  if (Variable.BuiltIn == spv::BuiltInVertexIndex && Opts.SubtractBaseVertex)
    return B.emit(spv::OpISub, Type,
                  {Value, loadBuiltIn(spv::BuiltInBaseVertex)});
  if (Variable.BuiltIn == spv::BuiltInInstanceIndex &&
      Opts.SubtractBaseInstance)
    return B.emit(spv::OpISub, Type,
                  {Value, loadBuiltIn(spv::BuiltInBaseInstance)});
  return Value;
}

Id Emitter::fromBool(Id Value, Type *T) {
  return B.emit(
      spv::OpSelect, B.type(T),
      {Value, get(ConstantInt::get(T, 1)), get(ConstantInt::get(T, 0))});
}

/// Loads the lane of an Input that \p Lane extracts, at \p Vertex if given.
Id Emitter::loadInput(const Value &Lane, Id Vertex) {
  const Call &Input = getSource(Lane);
  auto [Variable, First] = findRow(Input);
  if (!Vertex && Variable->Vertices)
    Vertex = getOrZero(Input, 2);
  Id Loaded = B.emit(spv::OpLoad, getVaryingType(B, Variable->Element),
                     pointToScalar(*Variable, Vertex, First + getLane(Lane)));
  if (Variable->Element == ElementType::I1)
    return fromBool(Loaded, Lane.getType());
  return fromResource(adjustInput(*Variable, getLane(Lane), Loaded),
                      Lane.getType(), Variable->Element);
}

void Emitter::storeOutput(const Call &C) {
  constexpr unsigned ValuesAt = 2;
  auto [Variable, First] = findRow(C);
  unsigned Lanes = Shared.Varyings[getConstantOperand(C, 0)].Lanes;
  Type *T = getOverload(C);
  bool Inverts = Opts.InvertY && Variable->BuiltIn == spv::BuiltInPosition &&
                 Entry->Kind != Stage::Hull;
  Words Values(Lanes);
  for (auto [Lane, Value] : enumerate(Values)) {
    if (isa<UndefValue>(C.getOperand(ValuesAt + Lane)))
      continue;
    Value = get(C, ValuesAt + Lane);
    if (Inverts && Lane == 1)
      Value = B.emit(spv::OpFNegate, B.type(T), Value);
    Value = toResource(Value, T, 1, Variable->Element);
  }

  Id Vertex = Variable->Vertices ? loadBuiltIn(spv::BuiltInInvocationId) : 0;
  if (Lanes > 1 && Lanes == Variable->Lanes && !is_contained(Values, 0U)) {
    Id Whole = B.emit(spv::OpCompositeConstruct,
                      B.vectorType(getScalarType(B, Variable->Element), Lanes),
                      Values);
    return B.add(
        Builder::Code, spv::OpStore,
        {pointToScalar(*Variable, Vertex, First, /*ToVector=*/true), Whole});
  }
  for (auto [Lane, Value] : enumerate(Values))
    if (Value)
      B.add(Builder::Code, spv::OpStore,
            {pointToScalar(*Variable, Vertex, First + Lane), Value});
}

Expected<Id> Emitter::emitEvaluation(Op O, const Call &C) {
  const Value &Lane = *C.getOperand(0);
  auto [Variable, First] = findRow(getSource(Lane));
  if (O == Op::AttributeAtVertex) {
    if (uint64_t(getConstantOperand(C, 1)) >= Variable->Vertices)
      return makeError("a triangle's vertices are 0, 1 and 2", C);
    return loadInput(Lane, get(C, 1));
  }
  if (!isFloat(Variable->Element) || Variable->Source->Mode.Flat)
    return loadInput(Lane);
  if (getElementSize(Variable->Element) != 4 || Variable->Vertices)
    return makeError("Vulkan can evaluate only an interpolated 32-bit input",
                     C);

  B.require(spv::CapabilityInterpolationFunction);
  Id Float = getScalarType(B, ElementType::F32);
  Words Operands{pointToScalar(*Variable, 0, First + getLane(Lane))};
  GLSLstd450 Instruction = GLSLstd450InterpolateAtCentroid;
  if (O == Op::EvaluateAtSample) {
    Instruction = GLSLstd450InterpolateAtSample;
    Operands.push_back(get(C, 1));
  } else if (O == Op::EvaluateSnapped) {
    // The low four bits are signed sixteenths of a pixel.
    Instruction = GLSLstd450InterpolateAtOffset;
    Id Pair = B.vectorType(Float, 2);
    Id Steps = B.emit(spv::OpBitFieldSExtract, B.vectorType(B.wordType(), 2),
                      {getVector(C, 1, 2), B.word(0), B.word(4)});
    Operands.push_back(
        B.emit(spv::OpVectorTimesScalar, Pair,
               {B.emit(spv::OpConvertSToF, Pair, Steps),
                B.intern(spv::OpConstant, Float, bit_cast<Word>(1.0F / 16))}));
  }
  return fromResource(B.emitExtended(Instruction, Float, Operands), C.getType(),
                      ElementType::F32);
}

Id Emitter::emitSpecialization(const Call &C) {
  unsigned Index = getConstantOperand(C, 0);
  const SpecializationConstant &Wanted = Shared.Specializations[Index];
  ElementType Element = Wanted.Element;
  uint64_t Bits = Wanted.DefaultBits;
  if (getElementSize(Element) == 2) {
    if (isSigned(Element))
      Bits = SignExtend64<16>(Bits);
    if (!Opts.Native16Bit && isFloat(Element))
      Bits = bit_cast<Word>(
          APFloat(APFloat::IEEEhalf(), APInt(16, Bits)).convertToFloat());
    if (!Opts.Native16Bit)
      Element = isFloat(Element)    ? ElementType::F32
                : isSigned(Element) ? ElementType::I32
                                    : ElementType::U32;
  }
  bool IsBool = Element == ElementType::I1;
  Id Type = getVaryingType(B, Element), &Known = Specializations[Index];
  if (!Known) {
    Words Literal{Lo_32(Bits), Hi_32(Bits)};
    Literal.truncate(IsBool ? 0 : divideCeil(getElementSize(Element), 4));
    Known = B.define(Builder::Globals,
                     !IsBool ? spv::OpSpecConstant
                     : Bits  ? spv::OpSpecConstantTrue
                             : spv::OpSpecConstantFalse,
                     Type, Literal);
    B.name(Known, Wanted.Name);
    B.decorate(Known, spv::DecorationSpecId, Wanted.Id);
  }
  // Each use has a result of its own, which may be marked as relaxed.
  return IsBool ? fromBool(Known, C.getType())
                : fromResource(B.emit(spv::OpCopyObject, Type, Known),
                               C.getType(), Element);
}

Id Emitter::emitDerivative(Op O, const Call &C) {
  static constexpr struct {
    Op Key;
    spv::Op Opcode;
    bool Chooses;
  } Table[] = {{Op::Ddx, spv::OpDPdx, false},
               {Op::Ddy, spv::OpDPdy, false},
               {Op::Fwidth, spv::OpFwidth, false},
               {Op::DdxCoarse, spv::OpDPdxCoarse, true},
               {Op::DdyCoarse, spv::OpDPdyCoarse, true},
               {Op::DdxFine, spv::OpDPdxFine, true},
               {Op::DdyFine, spv::OpDPdyFine, true}};
  const auto *Row = find_if(Table, [&](auto &Each) { return Each.Key == O; });
  F16_ASSERT(Row != std::end(Table), "each derivative has an instruction");
  if (Row->Chooses)
    B.require(spv::CapabilityDerivativeControl);
  // Vulkan has them for 32 bits only.
  Type *T = C.getType();
  return fromResource(B.emit(Row->Opcode, getScalarType(B, ElementType::F32),
                             toResource(get(C, 0), T, 1, ElementType::F32)),
                      T, ElementType::F32);
}

Expected<Id> Emitter::emitStage(Op O, const Call &C) {
  switch (O) {
  case Op::Input: // Each lane is loaded where it is extracted.
    return 0;
  case Op::Output:
    storeOutput(C);
    return 0;
  case Op::EmitVertex:
  case Op::EndPrimitive: {
    bool Emits = O == Op::EmitVertex;
    if (!Entry || Entry->Streams.size() < 2) {
      B.add(Builder::Code, Emits ? spv::OpEmitVertex : spv::OpEndPrimitive, {});
      return 0;
    }
    B.require(spv::CapabilityGeometryStreams);
    B.add(Builder::Code,
          Emits ? spv::OpEmitStreamVertex : spv::OpEndStreamPrimitive,
          get(C, 0));
    return 0;
  }
  case Op::Discard:
    // Otherwise it is the OpKill that ends its block.
    if (demotes(B.minor(), Opts)) {
      B.require(spv::CapabilityDemoteToHelperInvocation, DemoteExtension, 6);
      B.add(Builder::Code, spv::OpDemoteToHelperInvocation, {});
    }
    return 0;
  case Op::IsHelperLane:
    if (Entry && Entry->Kind != Stage::Pixel)
      return get(ConstantInt::getFalse(C.getContext()));
    if (B.minor() >= 6 || !demotes(B.minor(), Opts))
      return loadBuiltIn(spv::BuiltInHelperInvocation);
    B.require(spv::CapabilityDemoteToHelperInvocation, DemoteExtension);
    return B.emit(spv::OpIsHelperInvocationEXT, B.type(C.getType()), {});
  case Op::EvaluateAtCentroid:
  case Op::EvaluateAtSample:
  case Op::EvaluateSnapped:
  case Op::AttributeAtVertex:
    return emitEvaluation(O, C);
  case Op::Specialization:
    return emitSpecialization(C);
  case Op::TargetSampleCount:
    return makeError("Vulkan has no 'GetRenderTargetSampleCount'", C);
  case Op::TargetSamplePosition:
    return makeError("Vulkan has no 'GetRenderTargetSamplePosition'", C);
  default:
    return makeUnsupported(O, C);
  }
}

} // namespace f16::shader::spirv
