//===- Requirements.cpp - Shader flags and feature flags ------------------===//
//
// The validator works all of this out again and wants the same bits, so neither
// too many nor too few will do.
//
//===----------------------------------------------------------------------===//

#include "Opcodes.h"
#include "Program.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using Feature = dxbc::FeatureFlags;

namespace f16::shader::dxil {
namespace {
/// The shader flags that are not also features.
enum ModuleFlag : uint64_t {
#define DXIL_MODULE_FLAG(Bit, Name, Text) Name = 1ULL << Bit,
#include "llvm/BinaryFormat/DXContainerConstants.def"
};
} // namespace

/// Features that only the RDAT part records, for each function.
constexpr uint64_t UsesDerivatives = 1ULL << 40, RequiresGroup = 1ULL << 41;

static uint64_t getFlag(Feature F) {
  // Each feature's bit among the shader flags; -1 if it has none of its own.
  static constexpr int FlagBits[] = {
#define SHADER_FEATURE_FLAG(Bit, FlagBit, Name, Text) FlagBit,
#include "llvm/BinaryFormat/DXContainerConstants.def"
  };
  int Bit = FlagBits[countr_zero(uint64_t(F))];
  return Bit < 0 ? uint64_t(LowPrecisionPresent) : 1ULL << Bit;
}

static void require(Requirements &N, Feature F, unsigned ModelMinor = 0) {
  N.Features |= uint64_t(F);
  N.Flags |= getFlag(F);
  N.ModelMinor = std::max(N.ModelMinor, ModelMinor);
}

static void addType(const Program &P, const Instruction &I, const Type *T,
                    Requirements &N) {
  if (T->isHalfTy() || T->isIntegerTy(16)) {
    if (P.Opts.Native16Bit)
      require(N, Feature::NativeLowPrecision, 2);
    else
      require(N, Feature::MinimumPrecision);
  } else if (T->isDoubleTy()) {
    require(N, Feature::Doubles);
    if (I.getOpcode() == Instruction::FDiv || getOpcode(&I) == Opcode::Fma ||
        isa<UIToFPInst, SIToFPInst, FPToUIInst, FPToSIInst>(I))
      require(N, Feature::DX11_1_DoubleExtensions);
  } else if (T->isIntegerTy(64)) {
    require(N, Feature::Int64Ops);
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
      require(N, Feature::AtomicInt64OnGroupShared, 6);
  } else if (T->isPointerTy() &&
             T->getPointerAddressSpace() == GroupSharedAddressSpace) {
    N.Features |= RequiresGroup;
  }
}

/// The resource of \p Handle as far as the validator can tell. Before 6.6 it
/// does not look through an element of an array in a library.
static const Binding *getVisibleBinding(Program &P, const Value *Handle) {
  const Binding &Bound = P.getBinding(Handle);
  bool Hidden =
      P.Opts.Library && P.Opts.ModelMinor < 6 && Bound.Source->ArraySize;
  return Hidden ? nullptr : &Bound;
}

static unsigned getStages(OpcodeInfo::RunsIn Where) {
  using RunsIn = OpcodeInfo::RunsIn;
  constexpr unsigned Patch =
      stageBit(ShaderKind::Hull) | stageBit(ShaderKind::Domain);
  constexpr unsigned Primitive = Patch | stageBit(ShaderKind::Geometry);
  switch (Where) {
  case RunsIn::Any:
  case RunsIn::Wave:
    return AnyStage;
  case RunsIn::Group:
    return GroupStages;
  case RunsIn::Quad:
  case RunsIn::Derivative:
    return GroupStages | stageBit(ShaderKind::Library) |
           stageBit(ShaderKind::Pixel);
  case RunsIn::Vertex:
    return stageBit(ShaderKind::Vertex);
  case RunsIn::Hull:
    return stageBit(ShaderKind::Hull);
  case RunsIn::Domain:
    return stageBit(ShaderKind::Domain);
  case RunsIn::Geometry:
    return stageBit(ShaderKind::Geometry);
  case RunsIn::Pixel:
    return stageBit(ShaderKind::Pixel);
  case RunsIn::Patch:
    return Patch;
  case RunsIn::Primitive:
    return Primitive;
  case RunsIn::Graphics:
    return Primitive | stageBit(ShaderKind::Vertex) |
           stageBit(ShaderKind::Pixel) | stageBit(ShaderKind::Mesh);
  }
  llvm_unreachable("every operation runs somewhere");
}

/// \p Call samples, and its last operand is a clamp on the level.
static void addClampedSample(const CallInst &Call, Opcode Code,
                             Requirements &N) {
  const Value *Clamp = Call.getArgOperand(Call.arg_size() - 1);
  const auto *Known = dyn_cast<Constant>(Clamp);
  if (!Known || !(Known->isZeroValue() || isa<UndefValue>(Known)))
    require(N, Feature::TiledResources);
  // To the validator, the last of these in a function decides.
  N.Features &= ~uint64_t(Feature::SampleCmpWithGradientOrBias);
  N.Flags &= ~getFlag(Feature::SampleCmpWithGradientOrBias);
  if (Code == Opcode::SampleCmpGrad || Code == Opcode::SampleCmpBias)
    require(N, Feature::SampleCmpWithGradientOrBias);
}

static void addCall(Program &P, const CallInst &Call, Opcode Code,
                    Requirements &N) {
  using RunsIn = OpcodeInfo::RunsIn;
  OpcodeInfo Info = getInfo(Code);
  N.ModelMinor = std::max(N.ModelMinor, Info.ModelMinor);
  N.Stages &= getStages(Info.Stages);
  if (Info.Stages == RunsIn::Derivative)
    N.Features |= UsesDerivatives;
  if (Info.Stages == RunsIn::Wave || Info.Stages == RunsIn::Quad)
    require(N, Feature::WaveOps);

  if (auto Found = P.BindingOfHandle.find(&Call);
      Found != P.BindingOfHandle.end() && Found->second < P.Bindings.size())
    N.Bindings.insert(Found->second);

  switch (Code) {
  case Opcode::TextureLoad:
  case Opcode::BufferLoad:
    if (const Binding *Bound = getVisibleBinding(P, Call.getArgOperand(1)))
      if (Bound->isUAV() && Bound->isTyped() && Bound->componentCount() > 1)
        require(N, Feature::TypedUAVLoadAdditionalFormats);
    break;
  case Opcode::AtomicBinOp:
  case Opcode::AtomicCompareExchange:
    if (!Call.getType()->isIntegerTy(64))
      break;
    N.ModelMinor = std::max(N.ModelMinor, 6U);
    if (P.getBinding(Call.getArgOperand(1)).isTyped())
      require(N, Feature::AtomicInt64OnTypedResource);
    if (P.getBinding(Call.getArgOperand(1)).Source->FromHeap)
      require(N, Feature::AtomicInt64OnHeapResource);
    break;
  case Opcode::Sample:
  case Opcode::SampleBias:
  case Opcode::SampleGrad:
  case Opcode::SampleCmp:
  case Opcode::SampleCmpBias:
  case Opcode::SampleCmpGrad:
    addClampedSample(Call, Code, N);
    break;
  case Opcode::CheckAccessFullyMapped:
    require(N, Feature::TiledResources);
    break;
  case Opcode::CreateHandleFromHeap:
    require(N, getConstantOperand(Call, 2)
                   ? Feature::SamplerDescriptorHeapIndexing
                   : Feature::ResourceDescriptorHeapIndexing);
    break;
  case Opcode::InnerCoverage:
    require(N, Feature::InnerCoverage);
    break;
  case Opcode::ViewID:
    require(N, Feature::ViewID);
    break;
  case Opcode::AttributeAtVertex:
    require(N, Feature::Barycentrics);
    break;
  case Opcode::StartVertexLocation:
  case Opcode::StartInstanceLocation:
    require(N, Feature::ExtendedCommandInfo);
    break;
  case Opcode::SampleCmpLevel:
    require(N, Feature::AdvancedTextureOps);
    break;
  case Opcode::Barrier:
    if (!cast<ConstantInt>(Call.getArgOperand(1))->equalsInt(FenceDevice)) {
      N.Features |= RequiresGroup;
      N.Stages &= GroupStages | stageBit(ShaderKind::Library);
    }
    break;
  default:
    break;
  }
}

static Requirements getFunctionRequirements(Program &P, const Function &F) {
  Requirements N;
  for (const Instruction &I : instructions(F)) {
    if (isa<ExtractElementInst, InsertElementInst>(I))
      continue;
    addType(P, I, I.getType(), N);
    for (const Value *Operand : I.operands())
      addType(P, I, Operand->getType(), N);
    if (std::optional<Opcode> Code = getOpcode(&I))
      addCall(P, cast<CallInst>(I), *Code, N);
  }
  return N;
}

static void addElement(const Element &E, Requirements &N) {
  switch (E.Value) {
  case SystemValue::RenderTargetArrayIndex:
  case SystemValue::ViewportArrayIndex:
    // On any device a geometry shader may write these, and a pixel read them.
    if (E.Source->At != Port::GeometryOut && E.Source->At != Port::PixelIn)
      require(N,
              Feature::ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer);
    return;
  case SystemValue::ShadingRate:
    return require(N, Feature::ShadingRate, 4);
  case SystemValue::Barycentrics:
    return require(N, Feature::Barycentrics, 1);
  case SystemValue::StencilRef:
    return require(N, Feature::StencilRef);
  default:
    return;
  }
}

static void addEntryPoint(const EntryFunction &Entry, Requirements &N) {
  N.Stages &= stageBit(getShaderKind(Entry.Source.Kind));
  if (Entry.WaveSize[0])
    N.ModelMinor = std::max(N.ModelMinor, Entry.WaveSize[1] ? 8U : 6U);
  if (Entry.is(Stage::Compute) && N.Features & UsesDerivatives)
    N.ModelMinor = std::max(N.ModelMinor, 6U);
  for (const Element &E :
       concat<const Element>(Entry.Inputs.Elements, Entry.Outputs.Elements))
    addElement(E, N);
}

uint64_t getOwnFlags(const EntryFunction &Entry) {
  return Entry.is(Stage::Pixel) && Entry.Source.EarlyDepthStencil
             ? uint64_t(ForceEarlyDepthStencil)
             : 0;
}

void collectRequirements(Program &P) {
  for (const Function &F : P.M)
    if (!F.isDeclaration())
      P.FunctionRequirements[&F] = getFunctionRequirements(P, F);
  for (const EntryFunction &Entry : P.Entries)
    addEntryPoint(Entry, P.FunctionRequirements[Entry.Body]);
  Requirements &Total = P.TotalRequirements;
  for (const Requirements &N : make_second_range(P.FunctionRequirements)) {
    Total.Flags |= N.Flags;
    Total.Features |= N.Features & ~(UsesDerivatives | RequiresGroup);
  }

  uint64_t UAVs = 0;
  for (const Binding &Bound : P.Bindings) {
    UAVs += Bound.isUAV() ? Bound.count() : 0;
    if (Bound.is(ResourceKind::RawBuffer) ||
        Bound.is(ResourceKind::StructuredBuffer))
      Total.Flags |= EnableRawAndStructuredBuffers;
    if (Bound.Source->RasterizerOrdered)
      require(Total, Feature::ROVs);
  }
  if (UAVs && !is_contained(
                  {ShaderKind::Pixel, ShaderKind::Compute, ShaderKind::Library},
                  P.getKind()))
    require(Total, Feature::UAVsAtEveryStage);
  if (UAVs > 8)
    require(Total, Feature::Max64UAVs);
  if ((UAVs || any_of(P.HeapViews, std::mem_fn(&Binding::isUAV))) &&
      P.Opts.ModelMinor >= 7)
    Total.Flags |= ResMayNotAlias;
  if (P.Opts.Native16Bit)
    Total.Flags |= NativeLowPrecisionMode;
  if (P.Opts.OptLevel == 0)
    Total.Flags |= DisableOptimizations;
}

} // namespace f16::shader::dxil
