//===- Sampling.cpp - Operations that take a sampler ----------------------===//

#include "Emitter.h"
#include "clang-f16/Basic/Assert.h"

using namespace llvm;
using llvm::dxil::ElementType;

namespace f16::shader::spirv {
namespace {

/// How the level of detail is chosen.
enum class Level { Implicit, Biased, Given, Zero, Gradients, Gathered };

struct SampleForm {
  Op Key;
  Level From;
  bool Compares;
  spv::Op Plain, Sparse;
};

} // namespace

#define FORM(Name, From, Compares, Opcode)                                     \
  {Op::Name, Level::From, Compares, spv::OpImage##Opcode,                      \
   spv::OpImageSparse##Opcode}
constexpr SampleForm Forms[] = {
    // clang-format off
    FORM(Sample,             Implicit,  false, SampleImplicitLod),
    FORM(SampleBias,         Biased,    false, SampleImplicitLod),
    FORM(SampleLevel,        Given,     false, SampleExplicitLod),
    FORM(SampleGrad,         Gradients, false, SampleExplicitLod),
    FORM(Gather,             Gathered,  false, Gather),
    FORM(SampleCmp,          Implicit,  true,  SampleDrefImplicitLod),
    FORM(SampleCmpBias,      Biased,    true,  SampleDrefImplicitLod),
    FORM(SampleCmpLevel,     Given,     true,  SampleDrefExplicitLod),
    FORM(SampleCmpLevelZero, Zero,      true,  SampleDrefExplicitLod),
    FORM(SampleCmpGrad,      Gradients, true,  SampleDrefExplicitLod),
    FORM(GatherCmp,          Gathered,  true,  DrefGather)};
// clang-format on
#undef FORM

static const SampleForm *findForm(Op O) {
  const SampleForm *Found =
      find_if(Forms, [&](const SampleForm &Form) { return Form.Key == O; });
  return Found == std::end(Forms) ? nullptr : Found;
}

bool givesOneDepth(Op O) {
  const SampleForm *Form = findForm(O);
  return Form && Form->Compares && Form->From != Level::Gathered;
}

static bool needsStatus(const CallInst &Access) {
  return any_of(Access.users(), [](const User *Lane) {
    return any_of(Lane->users(),
                  [](const User *U) { return getOp(U) == Op::Status; });
  });
}

/// Emits \p Sparse instead of \p Plain if a Status asks about \p C.
Id Emitter::emitImageRead(const Call &C, spv::Op Plain, spv::Op Sparse,
                          ArrayRef<Word> Operands) {
  Type *T = getResultType(C);
  ElementType Element = getTexelElement(getResource(C.getOperand(0)));
  Id Texel = B.vectorType(getScalarType(B, Element), T->isVectorTy() ? 4 : 1);
  if (!needsStatus(C))
    return fromResource(B.emit(Plain, Texel, Operands), T, Element);
  B.require(spv::CapabilitySparseResidency);
  Id Both = B.emit(
      Sparse, B.intern(spv::OpTypeStruct, 0, {B.wordType(), Texel}), Operands);
  Statuses[&C] = B.emit(spv::OpCompositeExtract, B.wordType(), {Both, 0});
  return fromResource(B.emit(spv::OpCompositeExtract, Texel, {Both, 1}), T,
                      Element);
}

/// The first two operands of \p C, as one sampled image.
Expected<Id> Emitter::loadSampledImage(const Call &C) {
  const Value *Texture = C.getOperand(0), *Sampler = C.getOperand(1);
  const Resource &Image = getResource(Texture), &Filter = getResource(Sampler);
  if (Filter.CombinedSampler) {
    if (!Image.CombinedSampler || Image.Set != Filter.Set ||
        Image.Binding != Filter.Binding)
      return makeError("the combined sampler '" + Filter.Name +
                           "' can sample only the combined texture that has "
                           "its binding",
                       C);
    return loadDescriptor(Texture);
  }
  Id Pair =
      B.emit(spv::OpSampledImage,
             B.intern(spv::OpTypeSampledImage, 0, getDescriptor(Texture).Image),
             {loadImage(Texture), loadDescriptor(Sampler)});
  return markNonUniform(isNonUniform(Texture) ? Texture : Sampler, Pair);
}

Expected<Id> Emitter::emitSample(Op O, const Call &C) {
  // After the texture, the sampler and four coordinates.
  constexpr unsigned OffsetAt = 6, ChannelAt = 8, RestAt = 9;
  const SampleForm *Form = findForm(O);
  F16_ASSERT(Form, "each way to sample has a form");
  if (O == Op::GatherCmp && getConstantOperand(C, ChannelAt))
    return makeError("Vulkan can gather and compare only the red channel", C);
  Expected<Id> Pair = loadSampledImage(C);
  if (!Pair)
    return Pair.takeError();

  ImageShape Shape = getImageShape(getResource(C.getOperand(0)));
  Words Operands{*Pair, getVector(C, 2, Shape.Coordinates + Shape.Layered)};
  unsigned Next = RestAt;
  if (Form->Compares)
    Operands.push_back(get(C, Next++));
  else if (Form->From == Level::Gathered)
    Operands.push_back(get(C, ChannelAt));
  size_t Mask = Operands.size();
  switch (Form->From) {
  case Level::Implicit:
  case Level::Gathered:
    Operands.push_back(spv::ImageOperandsMaskNone);
    break;
  case Level::Biased:
    Operands.append({spv::ImageOperandsBiasMask, get(C, Next++)});
    break;
  case Level::Given:
    Operands.append({spv::ImageOperandsLodMask, get(C, Next++)});
    break;
  case Level::Zero:
    Operands.append({spv::ImageOperandsLodMask,
                     get(ConstantFP::getZero(C.getOperand(2)->getType()))});
    break;
  case Level::Gradients:
    Operands.append({spv::ImageOperandsGradMask,
                     getVector(C, Next, Shape.Coordinates),
                     getVector(C, Next + 3, Shape.Coordinates)});
    Next += 6;
    break;
  }
  addOffset(C, OffsetAt, Operands, Mask);
  if (Next < C.arg_size() && !isa<UndefValue>(C.getOperand(Next))) {
    B.require(spv::CapabilityMinLod);
    Operands[Mask] |= spv::ImageOperandsMinLodMask;
    Operands.push_back(get(C, Next));
  }
  if (!Operands[Mask])
    Operands.pop_back();
  return emitImageRead(C, Form->Plain, Form->Sparse, Operands);
}

Expected<Id> Emitter::emitLevelOfDetail(const Call &C) {
  Expected<Id> Pair = loadSampledImage(C);
  if (!Pair)
    return Pair.takeError();
  B.require(spv::CapabilityImageQuery);
  ImageShape Shape = getImageShape(getResource(C.getOperand(0)));
  Id Float = B.type(C.getType());
  Id Levels = B.emit(spv::OpImageQueryLod, B.vectorType(Float, 2),
                     {*Pair, getVector(C, 2, Shape.Coordinates)});
  return B.emit(spv::OpCompositeExtract, Float,
                {Levels, getConstantOperand(C, 5) ? 0U : 1U});
}

Expected<Id> Emitter::emitSampling(Op O, const Call &C) {
  switch (O) {
  case Op::LevelOfDetail:
    return emitLevelOfDetail(C);
  case Op::Status:
    if (const auto *Lane = dyn_cast<ExtractValueInst>(C.getOperand(0)))
      if (Id Known = Statuses.lookup(Lane->getAggregateOperand()))
        return Known;
    return makeError("in Vulkan, only a texture or a typed buffer has a status",
                     C);
  case Op::IsFullyMapped:
    B.require(spv::CapabilitySparseResidency);
    return B.emit(spv::OpImageSparseTexelsResident, B.type(C.getType()),
                  get(C, 0));
  default:
    return emitSample(O, C);
  }
}

} // namespace f16::shader::spirv
