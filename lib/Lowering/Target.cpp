//===- Target.cpp - What a back end is trusted with -----------------------===//

#include "Target.h"
#include "Tuning/LateConversions.h"
#include "clang-f16/Numerics/OwnFunctions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace f16::lowering {
namespace {
using namespace op;

/// What a feature adds to the operations that a family does natively and
/// correctly. Approximate ones are kept under afn only, and named ones only
/// where an intrinsic asks for the instruction.
struct Row {
  Family Owner;
  const char *Feature;
  Format Fmt;
  Set Exact;
  Set Approximate = 0;
  Set Named = 0;
};

constexpr Set Copies = Move | Select;
constexpr Set Signs = Sign | FoldedSign;
constexpr Set Casts = Widen | Narrow;
constexpr Set Integers = IntCast | LongCast;
constexpr Set Ring = Add | Mul | FMA | Compare;
constexpr Set Field = Ring | Div | Sqrt;

constexpr Row Table[] = {
    {Family::X86, "f16c", Half, Casts},
    {Family::X86, "avx512fp16", Half,
     Copies | Signs | NarrowDouble | Integers | Field | MinNum | Round |
         Reduce},
    // Its narrowing flushes subnormals.
    {Family::X86, "avx512bf16", BFloat, 0, Narrow},
    // So does all of its arithmetic.
    {Family::X86, "avx10.2", BFloat, 0, 0, Copies | Signs | Field},

    {Family::AArch64, "fp-armv8", Half, Copies | Casts | NarrowDouble},
    {Family::AArch64, "fullfp16", Half,
     Signs | Integers | Field | MinNum | Minimum | Round | Reduce},
    {Family::AArch64, "fp-armv8", BFloat, Copies | Compare},
    {Family::AArch64, "bf16", BFloat, Narrow},

    {Family::ARM, "fp16", Half, Casts},
    {Family::ARM, "fullfp16", Half, Move | FoldedSign | Ring | Div, 0,
     Sign | IntCast | Sqrt | MinNum | Minimum | Round},

    {Family::RISCV, "zfhmin", Half, Move | Casts},
    {Family::RISCV, "zfh", Half, Select | Signs | Integers | Field | MinNum},
    {Family::RISCV, "zvfh", Half, Reduce},
    {Family::RISCV, "zfbfmin", BFloat, Move | Narrow},

    {Family::NVPTX, "", Half,
     Copies | FoldedSign | Casts | NarrowDouble | Integers},
    {Family::NVPTX, "sm_53", Half, Ring},
    {Family::NVPTX, "sm_70", Half, Atomic},
    {Family::NVPTX, "sm_80", Half, MinNum | Minimum},
    {Family::NVPTX, "", BFloat, Copies},
    {Family::NVPTX, "sm_80", BFloat,
     FoldedSign | Narrow | Add | Mul | FMA | MinNum | Minimum},
    {Family::NVPTX, "sm_90", BFloat, NarrowDouble | Compare | Atomic},

    {Family::AMDGPU, "", Half, FoldedSign | Casts, NarrowDouble},
    {Family::AMDGPU, "16-bit-insts", Half,
     Copies | Sign | IntCast | Ring | MinNum | Round | Atomic,
     Div | Sqrt | ExpLogSin},
    {Family::AMDGPU, "bf16-cvt-insts", BFloat, Narrow},
    {Family::AMDGPU, "atomic-global-pk-add-bf16-inst", BFloat, Atomic},

    // OpenCL allows a quotient to be one unit off.
    {Family::SPIRV, "", Half, Copies | FoldedSign | Casts | Ring, Div | Sqrt},
};

Family familyOf(const Triple &T) {
  const std::pair<bool, Family> Tests[] = {
      {T.isX86(), Family::X86},
      {T.isAArch64(), Family::AArch64},
      {T.isARM() || T.isThumb(), Family::ARM},
      {T.isRISCV(), Family::RISCV},
      {T.isLoongArch(), Family::LoongArch},
      {T.isSystemZ(), Family::SystemZ},
      {T.getArch() == Triple::hexagon, Family::Hexagon},
      {T.isNVPTX(), Family::NVPTX},
      {T.isAMDGCN(), Family::AMDGPU},
      {T.isSPIROrSPIRV(), Family::SPIRV}};
  for (auto [Holds, Found] : Tests)
    if (Holds)
      return Found;
  return Family::Other;
}

/// The features of \p CPU, with all that they imply.
StringSet<> featuresOf(const Triple &T, const LoweringOptions::Processor &CPU) {
  StringSet<> Features;
  // The back end adds this by itself.
  if (T.getArch() == Triple::x86_64 && CPU.Features.empty())
    Features.insert("sse2");
  std::string Error;
  const llvm::Target *BackEnd = TargetRegistry::lookupTarget(T, Error);
  if (!BackEnd)
    return Features;
  std::unique_ptr<MCSubtargetInfo> Info(
      BackEnd->createMCSubtargetInfo(T, CPU.Name, CPU.Features));
  for (const SubtargetFeatureKV &Feature : Info->getAllProcessorFeatures())
    if (Info->hasFeature(Feature.Value))
      Features.insert(Feature.Key);
  return Features;
}

/// Only LLVM's command line says so; a pass cannot ask the target machine.
bool usesGlobalISel() {
  auto *Option = static_cast<cl::opt<cl::boolOrDefault> *>(
      cl::getRegisteredOptions().lookup("global-isel"));
  return Option && *Option == cl::BOU_TRUE;
}

bool takesAsmGoto(const Triple &T) {
  return (T.isX86() || T.isAArch64() || T.isARM() || T.isPPC() || T.isMIPS() ||
          T.isRISCV() || T.isSystemZ()) &&
         !usesGlobalISel();
}

/// Whether the back end may come to see \p I multiplied or divided.
bool mayBeScaled(const Instruction &I, const LoweringOptions &Opts) {
  return !Opts.EmitsMachineCode || !all_of(I.users(), [](const User *U) {
    return isa<StoreInst, ReturnInst, FCmpInst>(U) ||
           (isa<CallInst>(U) && !isa<IntrinsicInst>(U));
  });
}

/// Whether any library in a process can turn flushing on for all of it.
bool hasFlushMode(const Triple &T) {
  return T.isX86() || T.isAArch64() || T.isARM() || T.isThumb() || T.isMIPS() ||
         T.isPPC();
}

} // namespace

Target::Target(const Triple &T, const LoweringOptions::Processor &CPU,
               bool FlushesFloat, const LoweringOptions &Opts)
    : Opts(Opts), Kind(familyOf(T)), FlushesFloat(FlushesFloat),
      HasAsmGoto(takesAsmGoto(T)) {
  if (is(Family::NVPTX))
    StringRef(CPU.Name).substr(3).consumeInteger(10, SM);
  else
    Features = featuresOf(T, CPU);
  if ((Opts.Portable || Opts.MayFlush) && hasFlushMode(T) && hasPlainFloat())
    this->FlushesFloat = true;
  readTable();
}

void Target::readTable() {
  for (const Row &R : Table) {
    if (!is(R.Owner) || (*R.Feature && !has(R.Feature)) || has("soft-float") ||
        !abiHas(R.Fmt))
      continue;
    Trusted[R.Fmt.isHalf()].Exact |= R.Exact;
    Trusted[R.Fmt.isHalf()].Approximate |= R.Approximate;
    Trusted[R.Fmt.isHalf()].Named |= R.Named;
  }
  // These narrow and compare bfloats in float's mode.
  if (FlushesFloat && (is(Family::AArch64) || is(Family::AMDGPU))) {
    Trust &T = Trusted[BFloat.isHalf()];
    const Set Flushing = T.Exact & (Narrow | Compare);
    T.Exact &= ~Flushing;
    T.Approximate |= Flushing;
    T.Named |= Flushing;
  }
  for (Trust &T : Trusted) {
    // LLVM gives 16-bit PTX instructions the .ftz that was asked for float.
    Set Flushing = T.Exact & (Ring | MinNum | Minimum | FoldedSign | Atomic);
    if (is(Family::NVPTX) && FlushesFloat) {
      T.Approximate |= Flushing;
      T.Exact &= ~Flushing;
    }
    if (Opts.Portable && Opts.FusesFreely)
      T.Exact &= ~Mul;
  }
}

bool Target::has(StringRef Feature) const {
  unsigned Least = 0;
  if (Feature.consume_front("sm_"))
    return !Feature.getAsInteger(10, Least) && SM >= Least;
  return Features.contains(Feature);
}

bool Target::trusts(Set Kinds, Format Fmt, bool Strict) const {
  Set Exact = Trusted[Fmt.isHalf()].Exact;
  // Few back ends select constrained operations on half, and none on bfloat.
  if (Strict) {
    bool Selects = Fmt.isHalf() && (is(Family::X86) || is(Family::AArch64) ||
                                    is(Family::RISCV));
    Exact &= Copies | Signs | (Selects ? Casts | Field : 0);
  }
  return Kinds != Other && (Exact & Kinds) == Kinds;
}

bool Target::trusts(const Operation &Op) const {
  if (isOwnFunction(Op.Function))
    return false;
  if (Opts.OnlyEmulated && abiHas(Op.Fmt))
    return true;
  // It has no fixed number of lanes to take apart.
  if (Op.Kind == Reduce &&
      Op.argument(Op.Inst->getNumOperands() - 2)->getType()->isScalableTy())
    return true;
  if (mistrusts(Op))
    return false;
  const Trust &T = Trusted[Op.Fmt.isHalf()];
  if (!Op.isStrict() && (((T.Approximate & Op.Kind) && Op.mayApproximate()) ||
                         ((T.Named & Op.Kind) && Op.isNamed())))
    return true;
  return trusts(Op.Kind, Op.Fmt, Op.isStrict());
}

// The exceptions to the table.
bool Target::mistrusts(const Operation &Op) const {
  // GlobalISel knows only its twin, roundeven.
  if (is(Family::AMDGPU))
    return Op.Function == Intrinsic::nearbyint;
  // A test for infinity is shorter on a bfloat's bits.
  if (is(Family::AArch64) && Op.Kind == Compare)
    return !Op.Fmt.isHalf() &&
           PatternMatch::match(Op.argument(1), PatternMatch::m_Inf());
  // The conversion would be merged with a scaling after it, and then never
  // overflow. SVE has no masked move of a fixed vector of bfloats.
  if (is(Family::AArch64))
    return isa<SIToFPInst, UIToFPInst>(Op.Inst)
               ? mayOverflowHalf(*Op.Inst) && mayBeScaled(*Op.Inst, Opts)
               : Op.Kind == Move && Op.Function && !Op.Fmt.isHalf();
  if (!is(Family::ARM))
    return false;
  // FastISel leaves the condition out of an instruction on one half.
  if (!Op.isMove())
    return Op.Inst->getType()->isHalfTy() && Op.Kind != Narrow &&
           usesFastISel(*Op.Inst->getFunction());
  // The back end crashes on some moves of a vector that is not one register.
  auto IsOdd = [&](const Value *V) {
    auto *Shape = dyn_cast<FixedVectorType>(V->getType());
    const unsigned Lanes =
        Shape && Format::of(Shape) ? Shape->getNumElements() : 0;
    return Lanes && !(Lanes == 8 && (has("neon") || has("mve"))) &&
           !(Lanes == 4 && has("neon"));
  };
  return IsOdd(Op.Inst) || any_of(Op.Inst->operand_values(), IsOdd);
}

bool Target::abiHas(Format Fmt) const {
  switch (Kind) {
  case Family::X86:
    return has("sse2");
  case Family::AMDGPU:
    return Fmt.isHalf() || !usesGlobalISel();
  case Family::SystemZ:
  case Family::Hexagon:
  case Family::SPIRV:
    return Fmt.isHalf();
  default:
    return !is(Family::Other);
  }
}

bool Target::approximatesDivision() const {
  const cl::Option *Precision =
      cl::getRegisteredOptions().lookup("nvptx-prec-divf32");
  return is(Family::NVPTX) && Precision && Precision->getNumOccurrences();
}

bool Target::hasPlainFloat() const {
  return !has("soft-float") && (!is(Family::X86) || has("sse2"));
}

bool Target::hasFloatFMA() const {
  switch (Kind) {
  case Family::X86:
    return has("fma");
  case Family::AArch64:
    return has("fp-armv8");
  case Family::RISCV:
  case Family::LoongArch:
    return has("f");
  default:
    return isGPU() || is(Family::SystemZ) || has("vfp4") || has("vsx");
  }
}

numerics::Machine Target::machine(Format Fmt, bool Strict) const {
  using numerics::GPU;
  numerics::Machine M;
  M.Widens = trusts(Widen, Fmt, Strict);
  M.Narrows = trusts(Narrow, Fmt, Strict);
  M.NarrowsDouble = trusts(NarrowDouble, Fmt, Strict);
  M.FlushesFloat = FlushesFloat;
  M.VectorsFlushFloat = (is(Family::ARM) && (has("neon") || has("mve.fp"))) ||
                        (has("altivec") && !has("vsx"));
  M.HasPlainFloat = hasPlainFloat();
  M.HasX87 = is(Family::X86) && !has("soft-float") && !has("sse2");
  M.HasFMA = hasFloatFMA() && !ForBaseline;
  M.HasRounding = isGPU() || (has("sse4.1") && !ForBaseline) || has("fp-armv8");
  M.HasMinNum = isGPU() || is(Family::AArch64);
  M.HasWideningProduct = is(Family::SystemZ);
  M.HasShortNaNs =
      !has("soft-float") &&
      (is(Family::X86) || is(Family::AArch64) || is(Family::RISCV));
  if (ConvertsLater) {
    M.WidenHalf = widenLater;
    M.NarrowToHalf = narrowLater;
  }
  if (!isGPU())
    return M;
  M.Kind = is(Family::NVPTX)    ? GPU::NVPTX
           : is(Family::AMDGPU) ? GPU::AMDGPU
                                : GPU::OpenCL;
  M.HasTanh = has("sm_75");
  M.HasHalfFixUp = has("16-bit-insts");
  M.HasFastFMA = has("fma-mix-insts") || !has("mad-mac-f32-insts");
  M.HasFrexp = has("ci-insts");
  // Later GPUs have hazards after v_rcp that the back end cannot see in
  // assembly.
  M.CanSuspendFlushing = Opts.EmitsMachineCode && is(Family::AMDGPU) &&
                         !has("gfx940-insts") && !has("gfx10-insts");
  return M;
}

// The gain was measured on x86 alone.
Target Target::beforeVectoriser(bool ForBaseline) const {
  Target Result = *this;
  Result.ForBaseline = ForBaseline;
  Result.ConvertsLater =
      is(Family::X86) && hasPlainFloat() && !trusts(Casts, Half);
  return Result;
}

const Target &Targets::get(const Triple &T,
                           const LoweringOptions::Processor &CPU,
                           bool FlushesFloat) {
  return Known
      .try_emplace({T.str(), CPU.Name, CPU.Features, FlushesFloat}, T, CPU,
                   FlushesFloat, Opts)
      .first->second;
}

const Target &Targets::of(const Function &F) {
  LoweringOptions::Processor CPU =
      Opts.Default.value_or(LoweringOptions::Processor());
  if (Attribute A = F.getFnAttribute("target-cpu"); A.isValid())
    CPU.Name = A.getValueAsString();
  if (Attribute A = F.getFnAttribute("target-features"); A.isValid())
    CPU.Features = A.getValueAsString();
  const Triple &T = F.getParent()->getTargetTriple();
  if (F.getFnAttribute("use-soft-float").getValueAsBool() &&
      (T.isARM() || T.isThumb() || T.isX86()))
    CPU.Features += ",+soft-float";
  return get(T, CPU,
             F.getDenormalMode(APFloat::IEEEsingle()) !=
                 DenormalMode::getIEEE());
}

const Target &Targets::of(const Module &M) {
  if (!Opts.Default)
    for (const Function &F : M)
      if (!F.isDeclaration())
        return of(F);
  return get(M.getTargetTriple(),
             Opts.Default.value_or(LoweringOptions::Processor()), false);
}

} // namespace f16::lowering
