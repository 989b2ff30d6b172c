//===- StageRules.cpp - What each stage may do ----------------------------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::shader {

static bool isAllowed(Op O, const CallInst &Call, Stage Kind,
                      const CompileOptions &Opts) {
  bool HasQuads = Kind == Stage::Pixel || Kind == Stage::Compute;
  if (takesDerivatives(O))
    return HasQuads;
  switch (O) {
  case Op::QuadReadLaneAt:
  case Op::QuadReadAcross:
    return HasQuads;
  case Op::Discard:
  case Op::EvaluateAtCentroid:
  case Op::EvaluateAtSample:
  case Op::EvaluateSnapped:
  case Op::AttributeAtVertex:
  case Op::TargetSampleCount:
  case Op::TargetSamplePosition:
    return Kind == Stage::Pixel;
  case Op::EmitVertex:
  case Op::EndPrimitive:
    return Kind == Stage::Geometry;
  case Op::Barrier:
    return Kind == Stage::Compute ||
           getConstantOperand(Call, 0) == FenceDevice ||
           (Kind == Stage::Hull && Opts.Output == Format::SPIRV);
  default:
    return getInfo(O).Kind != Family::Thread || Kind == Stage::Compute;
  }
}

static bool isGroupShared(const Value *V) {
  const auto *G = dyn_cast<GlobalVariable>(V);
  return G && G->getAddressSpace() == GroupSharedAddressSpace;
}

Error checkStageRules(Context &C, Function &F) {
  const EntryPoint *Entry = findEntryPoint(C.Shared, F);
  if (!Entry && !isEntryPoint(F))
    return Error::success();
  Stage Kind = Entry ? Entry->Kind : Stage::Compute;
  for (Instruction &I : instructions(F)) {
    auto Refuse = [&](const Twine &What, StringRef Unless = "") {
      return makeError(What + " is not supported in " + getName(Kind) +
                           " shaders" + Unless,
                       I);
    };
    if (Kind != Stage::Compute && any_of(I.operand_values(), isGroupShared))
      return Refuse("groupshared memory");
    std::optional<Op> O = getOp(&I);
    if (!O)
      continue;
    if (!isAllowed(*O, cast<CallInst>(I), Kind, C.Opts))
      return O == Op::Barrier ? Refuse("a barrier for a group of threads")
                              : Refuse("'" + getInfo(*O).Name + "'");
    if (takesDerivatives(*O) && Kind == Stage::Compute &&
        C.Opts.Output == Format::DXIL && C.Opts.ModelMinor < 6)
      return Refuse("'" + getInfo(*O).Name + "'", " before shader model 6.6");
  }
  return Error::success();
}

} // namespace f16::shader
