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

/// A feature that only the RDAT part records, for each function.
constexpr uint64_t RequiresGroup = 1ULL << 41;

static void require(Requirements &N, Feature F, unsigned ModelMinor = 0) {
  // Each feature's bit among the shader flags; -1 if it has none of its own.
  static constexpr int FlagBits[] = {
#define SHADER_FEATURE_FLAG(Bit, FlagBit, Name, Text) FlagBit,
#include "llvm/BinaryFormat/DXContainerConstants.def"
  };
  int Bit = FlagBits[countr_zero(uint64_t(F))];
  N.Features |= uint64_t(F);
  N.Flags |= Bit < 0 ? uint64_t(LowPrecisionPresent) : 1ULL << Bit;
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

static void addCall(Program &P, const CallInst &Call, Opcode Code,
                    Requirements &N) {
  using RunsIn = OpcodeInfo::RunsIn;
  OpcodeInfo Info = getInfo(Code);
  N.ModelMinor = std::max(N.ModelMinor, Info.ModelMinor);
  if (Info.Stages == RunsIn::Group)
    N.Stages &= GroupStages;
  if (Info.Stages == RunsIn::Quad)
    N.Stages &= GroupStages | stageBit(Stage::Library) | stageBit(Stage::Pixel);
  if (Info.Stages == RunsIn::Wave || Info.Stages == RunsIn::Quad)
    require(N, Feature::WaveOps);

  if (auto Found = P.BindingOfHandle.find(&Call);
      Found != P.BindingOfHandle.end())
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
    break;
  case Opcode::SampleCmpLevel:
    require(N, Feature::AdvancedTextureOps);
    break;
  case Opcode::Barrier:
    if (!cast<ConstantInt>(Call.getArgOperand(1))->equalsInt(FenceDevice)) {
      N.Features |= RequiresGroup;
      N.Stages &= GroupStages | stageBit(Stage::Library);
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

void collectRequirements(Program &P) {
  Requirements &Total = P.TotalRequirements;
  for (const Function &F : P.M) {
    if (F.isDeclaration())
      continue;
    const Requirements &N = P.FunctionRequirements[&F] =
        getFunctionRequirements(P, F);
    Total.Flags |= N.Flags;
    Total.Features |= N.Features & ~RequiresGroup;
  }
  for (const EntryPoint &Entry : P.Entries) {
    Requirements &N = P.FunctionRequirements[Entry.Body];
    N.Stages &= stageBit(Stage::Compute);
    if (Entry.WaveSize[0])
      N.ModelMinor = std::max(N.ModelMinor, Entry.WaveSize[1] ? 8U : 6U);
  }

  uint64_t UAVs = 0;
  for (const Binding &Bound : P.Bindings) {
    UAVs += Bound.isUAV() ? Bound.count() : 0;
    if (Bound.is(ResourceKind::RawBuffer) ||
        Bound.is(ResourceKind::StructuredBuffer))
      Total.Flags |= EnableRawAndStructuredBuffers;
  }
  if (UAVs > 8)
    require(Total, Feature::Max64UAVs);
  if (UAVs && P.Opts.ModelMinor >= 7)
    Total.Flags |= ResMayNotAlias;
  if (P.Opts.Native16Bit)
    Total.Flags |= NativeLowPrecisionMode;
  if (P.Opts.OptLevel == 0)
    Total.Flags |= DisableOptimizations;
}

} // namespace f16::shader::dxil
