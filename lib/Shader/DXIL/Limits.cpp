//===- Limits.cpp - Direct3D's rules that a source program can break ------===//
//
// DXC learns of these by running its validator. Here they are checked on legal
// form, where an error can still name a line, so that no container is written
// that Direct3D would refuse.
//
//===----------------------------------------------------------------------===//

#include "Opcodes.h"
#include "Program.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace f16::shader::dxil {

constexpr unsigned MaxThreads = 1024, MaxThreadsInZ = 64;
constexpr unsigned MaxGroupSharedBytes = 32768;
constexpr unsigned MaxStride = 2048, MaxConstantBytes = 65536,
                   MaxTexelBytes = 16;

static Error checkEntryPoint(const Program &P, const EntryFunction &Entry) {
  StringRef Name = Entry.Body->getName();
  StringRef Kind = Entry.Body->getFnAttribute("hlsl.shader").getValueAsString();
  if (Kind != getName(Entry.Source.Kind))
    return makeError(formatv("'{0}' is a {1} shader; an IR file may have only "
                             "compute shaders and library functions",
                             Name, Kind));
  if (P.Opts.Library && Entry.Source.Streams.size() > 1)
    return makeError("in a library, a geometry shader has only one stream",
                     Entry.Source.Where);
  if (!Entry.is(Stage::Compute))
    return Entry.WaveSize[0] ? makeError("only a compute shader has a WaveSize",
                                         Entry.Source.Where)
                             : checkStageLimits(Entry);
  auto [X, Y, Z] = Entry.Threads;
  uint64_t Threads = SaturatingMultiply<uint64_t>(uint64_t(X) * Y, Z);
  if (!Threads || Threads > MaxThreads || Z > MaxThreadsInZ)
    return makeError(formatv("numthreads of '{0}' must give 1 to {1} threads, "
                             "and at most {2} along z",
                             Name, MaxThreads, MaxThreadsInZ));
  unsigned Needed = Entry.WaveSize[1] ? 8 : Entry.WaveSize[0] ? 6 : 0;
  if (P.Opts.ModelMinor < Needed)
    return makeError(formatv("the WaveSize of '{0}' needs shader model 6.{1}",
                             Name, Needed));
  if (Y == 1 && Z == 1 ? X % 4 : X % 2 || Y % 2)
    for (const Instruction &I : instructions(Entry.Body))
      if (std::optional<Op> O = getOp(&I); O && takesDerivatives(*O))
        return makeError("derivatives need a numthreads of (4n, 1, 1), or one "
                         "that is even along x and y",
                         I);
  return Error::success();
}

static Error checkResource(const Program &P, const Binding &Bound) {
  const Resource &R = *Bound.Source;
  auto Fail = [&](const Twine &Fault) {
    return makeError("'" + R.Name + "' " + Fault, R.Where);
  };
  unsigned Limit = Bound.is(ResourceKind::CBuffer)            ? MaxConstantBytes
                   : Bound.is(ResourceKind::StructuredBuffer) ? MaxStride
                                                              : MaxTexelBytes;
  if (R.Type.Size > Limit && !Bound.is(ResourceKind::TBuffer))
    return Fail(formatv("has a type of {0} bytes; Direct3D allows {1}",
                        R.Type.Size, Limit));
  if (R.RasterizerOrdered && !P.Opts.Library &&
      P.getKind() != ShaderKind::Pixel)
    return Fail("is rasterizer-ordered, which needs a pixel shader");
  if (R.FromHeap && P.Opts.ModelMinor < 6)
    return Fail("needs shader model 6.6");
  if (R.HasCounter && R.GloballyCoherent)
    return Fail("cannot both have a counter and be globallycoherent");
  if (Bound.isUAV() && Bound.isMultisampled())
    return Fail("is a writable multisampled texture, which is not supported");
  if (R.Register && Bound.last() < Bound.first())
    return Fail("runs past the last register");
  return Error::success();
}

static Error checkOverlaps(const Program &P) {
  std::map<std::tuple<ResourceClass, unsigned, unsigned>, const Binding *>
      ByLastRegister;
  for (const Binding &Bound : P.Bindings) {
    const Resource &R = *Bound.Source;
    if (!R.Register)
      continue;
    auto Next = ByLastRegister.lower_bound({R.Class, R.Space, Bound.first()});
    const Binding *Other =
        Next == ByLastRegister.end() ? nullptr : Next->second;
    if (Other && Other->Source->Class == R.Class &&
        Other->Source->Space == R.Space && Other->first() <= Bound.last())
      return makeError("'" + R.Name + "' shares a register with '" +
                           Other->Source->Name + "'",
                       R.Where);
    ByLastRegister[{R.Class, R.Space, Bound.last()}] = &Bound;
  }
  return Error::success();
}

static Error checkOffsets(const Program &P, const CallInst &Call,
                          unsigned First) {
  for (unsigned I = First; I < First + 3; ++I)
    if (P.Opts.ModelMinor < 7 && !isInt<4>(getConstantOperand(Call, I)))
      return makeError("a texel offset must be between -8 and 7", Call);
  return Error::success();
}

static Error checkSampling(Program &P, Op O, const CallInst &Call) {
  bool Compares =
      is_contained({Op::SampleCmp, Op::SampleCmpBias, Op::SampleCmpGrad,
                    Op::SampleCmpLevel, Op::SampleCmpLevelZero, Op::GatherCmp},
                   O);
  bool TakesEither = O == Op::LevelOfDetail && P.Opts.ModelMinor >= 8;
  if (!TakesEither &&
      P.getBinding(Call.getArgOperand(1)).Source->ComparisonSampler != Compares)
    return makeError(Compares ? "a comparison needs a SamplerComparisonState"
                              : "this needs a SamplerState",
                     Call);
  if (O == Op::Gather || O == Op::GatherCmp || O == Op::LevelOfDetail)
    return Error::success();
  if (getOverload(Call)->isIntegerTy() && P.Opts.ModelMinor < 7)
    return makeError("sampling a texture of integers needs shader model 6.7",
                     Call);
  return checkOffsets(P, Call, 6);
}

/// Whether \p Index is a constant of at least \p Count.
static bool isPast(const Value *Index, uint64_t Count) {
  const auto *Known = dyn_cast<ConstantInt>(Index);
  return Known && Known->uge(Count);
}

namespace {
/// The step that each counter was first given.
using CounterSteps = DenseMap<const Binding *, int64_t>;
} // namespace

static Error checkOperation(Program &P, Op O, const CallInst &Call,
                            CounterSteps &Steps) {
  auto OutOfBounds = [&](const Binding &Bound, uint64_t Count) -> Error {
    if (!isPast(Call.getArgOperand(1), Count))
      return Error::success();
    return makeError(
        "the index into '" + Bound.Source->Name + "' is out of bounds", Call);
  };
  if (std::optional<Opcode> Code = getOpcodeFor(O);
      Code && getInfo(*Code).Stages == OpcodeInfo::RunsIn::Pixel &&
      !isEntryPoint(*Call.getFunction()))
    return makeError("'" + getInfo(O).Name +
                         "' is not supported in an exported function",
                     Call);
  switch (O) {
  case Op::Handle:
    return OutOfBounds(P.getBinding(&Call), P.getBinding(&Call).count());
  case Op::ConstantLoad: {
    const Binding &Bound = P.getBinding(Call.getArgOperand(0));
    return OutOfBounds(Bound, divideCeil(Bound.Source->Type.Size, 16));
  }
  case Op::UpdateCounter: {
    const Binding &Bound = P.getBinding(Call.getArgOperand(0));
    int64_t Step = getConstantOperand(Call, 1);
    if (!P.Opts.Library &&
        Steps.try_emplace(&Bound, Step).first->second != Step)
      return makeError("the counter of '" + Bound.Source->Name +
                           "' cannot be both incremented and decremented",
                       Call);
    return Error::success();
  }
  case Op::TexelLoad:
    return checkOffsets(P, Call, 5);
  case Op::Status:
  case Op::IsFullyMapped:
  case Op::SamplePosition:
    return Error::success();
  default:
    return getInfo(O).Kind == Family::Sampling ? checkSampling(P, O, Call)
                                               : Error::success();
  }
}

static Error checkInstruction(Program &P, const Instruction &I,
                              CounterSteps &Steps) {
  if (const auto *Element = dyn_cast<GetElementPtrInst>(&I))
    if (isPast(Element->getOperand(2),
               Element->getSourceElementType()->getArrayNumElements()))
      return makeError("the array index is out of bounds", I);
  std::optional<Op> O = getOp(&I);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) || O == Op::Atomic ||
      O == Op::AtomicCompare) {
    const Value *Operand = I.getOperand(I.getNumOperands() - (O ? 2 : 1));
    if (Operand->getType()->isIntegerTy(64) && P.Opts.ModelMinor < 6)
      return makeError("64-bit atomics need shader model 6.6", I);
  }
  return O ? checkOperation(P, *O, cast<CallInst>(I), Steps) : Error::success();
}

static Error checkLoops(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (const Loop *L : Loops)
    if (L->hasNoExitBlocks())
      return makeError("this loop never ends",
                       *L->getHeader()->getTerminator());
  return Error::success();
}

static Error checkGroupShared(const Program &P) {
  uint64_t Bytes = 0;
  for (const GlobalVariable &G : P.M.globals()) {
    if (G.getAddressSpace() != GroupSharedAddressSpace || G.use_empty())
      continue;
    Type *T = G.getValueType();
    // A scalar of minimum precision takes 32 bits.
    unsigned Bits = std::max(T->getArrayElementType()->getScalarSizeInBits(),
                             P.Opts.Native16Bit ? 16U : 32U);
    Bytes += T->getArrayNumElements() * Bits / 8;
  }
  // The entry points of a library need not share their variables.
  if (Bytes <= MaxGroupSharedBytes || P.Entries.size() > 1)
    return Error::success();
  return makeError(
      formatv("groupshared data takes {0} bytes; Direct3D allows {1}", Bytes,
              MaxGroupSharedBytes));
}

Error checkLimits(Program &P) {
  if (P.Opts.ModelMinor > 8 || (P.Opts.Library && P.Opts.ModelMinor < 3))
    return makeError("DXIL is written for shader models 6.0 to 6.8, and for "
                     "lib_6_3 to lib_6_8");
  if (P.Opts.Native16Bit && P.Opts.ModelMinor < 2)
    return makeError("16-bit types need shader model 6.2");
  if (P.Opts.DenormalsAre != Denormals::Any && P.Opts.ModelMinor < 2)
    return makeError("-denorm needs shader model 6.2");
  if (!P.Opts.Library && P.Entries.size() != 1)
    return makeError("a shader must have exactly one entry point");
  for (const EntryFunction &Entry : P.Entries)
    if (Error E = checkEntryPoint(P, Entry))
      return E;
  for (const Binding &Bound : concat<Binding>(P.Bindings, P.HeapViews))
    if (Error E = checkResource(P, Bound))
      return E;
  if (Error E = checkOverlaps(P))
    return E;

  CounterSteps Steps;
  for (Function &F : P.M) {
    if (F.isDeclaration())
      continue;
    for (const Instruction &I : instructions(F))
      if (Error E = checkInstruction(P, I, Steps))
        return E;
    if (Error E = checkLoops(F))
      return E;
  }
  return checkGroupShared(P);
}

} // namespace f16::shader::dxil
