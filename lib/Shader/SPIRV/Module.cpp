//===- Module.cpp - Entry points, exports and their resources -------------===//

#include "Emitter.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace f16::shader::spirv {

/// Without these a driver may round halves as it likes, and flush denormals.
static void pinDownHalves(Builder &B, Id Function) {
  static constexpr std::pair<spv::Capability, spv::ExecutionMode> Modes[] = {
      {spv::CapabilityRoundingModeRTE, spv::ExecutionModeRoundingModeRTE},
      {spv::CapabilityDenormPreserve, spv::ExecutionModeDenormPreserve},
      {spv::CapabilitySignedZeroInfNanPreserve,
       spv::ExecutionModeSignedZeroInfNanPreserve}};
  for (auto [Capability, Mode] : Modes) {
    B.require(Capability, "SPV_KHR_float_controls", 4);
    B.add(Builder::Modes, spv::OpExecutionMode, {Function, Mode, 16});
    // Some operations on halves take steps in float, none of them denormal.
    if (Mode != spv::ExecutionModeDenormPreserve)
      B.add(Builder::Modes, spv::OpExecutionMode, {Function, Mode, 32});
  }
}

static void setDenormalMode(Builder &B, Id Function, Denormals Mode) {
  bool Flushes = Mode == Denormals::Flush;
  B.require(Flushes ? spv::CapabilityDenormFlushToZero
                    : spv::CapabilityDenormPreserve,
            "SPV_KHR_float_controls", 4);
  B.add(Builder::Modes, spv::OpExecutionMode,
        {Function,
         Flushes ? spv::ExecutionModeDenormFlushToZero
                 : spv::ExecutionModeDenormPreserve,
         32});
}

/// The name in the source, without its parameters.
static std::string getPlainName(const Function &F) {
  std::string Name = demangle(F.getName());
  return Name.substr(0, Name.find('('));
}

static const Function &getFunction(ArrayRef<Block> Blocks) {
  return *Blocks.front().Code->getParent();
}

/// Emits \p Blocks and, if they are a hull shader's, its patch-constant
/// function, which is among \p Functions.
static Expected<Id> emitRoot(Emitter &Code, ArrayRef<Block> Blocks,
                             const EntryPoint *Entry,
                             ArrayRef<std::vector<Block>> Functions) {
  if (Error E = Code.begin(getFunction(Blocks)))
    return E;
  Expected<Id> Main = Code.emitFunction(Blocks);
  if (!Main || !Entry || Entry->Kind != Stage::Hull)
    return Main;
  const auto *Patch = find_if(Functions, [&](ArrayRef<Block> Other) {
    return getFunction(Other).getName() == Entry->PatchFunction;
  });
  F16_ASSERT(Patch != Functions.end(), "a hull shader has two functions");
  Expected<Id> Constants = Code.emitFunction(*Patch);
  if (!Constants)
    return Constants.takeError();
  return Code.emitHull(*Main, *Constants);
}

Error emitModule(Builder &B, ArrayRef<std::vector<Block>> Functions,
                 const Interface &Shared, const CompileOptions &Opts) {
  B.require(spv::CapabilityShader);
  std::vector<Descriptor> Descriptors(Shared.Resources.size());
  for (auto [R, D] : zip(Shared.Resources, Descriptors))
    if (R.Used)
      if (Error E = declareResource(B, R, Opts).moveInto(D))
        return E;

  StringMap<unsigned> Overloads;
  for (ArrayRef<Block> Blocks : Functions)
    ++Overloads[getPlainName(getFunction(Blocks))];
  Emitter Code(B, Shared, Opts, Descriptors);
  Words EntryPoints;
  for (ArrayRef<Block> Blocks : Functions) {
    const Function *F = &getFunction(Blocks);
    const EntryPoint *Entry = findEntryPoint(Shared, *F);
    if (Entry && !isEntryPoint(*F))
      continue;
    Expected<Id> Function = emitRoot(Code, Blocks, Entry, Functions);
    if (!Function)
      return Function.takeError();
    std::string Name = getPlainName(*F);
    B.name(*Function, Name);
    if (isEntryPoint(*F)) {
      Expected<spv::ExecutionModel> Model =
          addModes(B, *Function, *F, Shared, Opts);
      if (!Model)
        return Model.takeError();
      B.add(
          Builder::EntryPoints, spv::OpEntryPoint,
          withString({*Model, *Function}, F->getName(), Code.listVariables()));
      EntryPoints.push_back(*Function);
    } else {
      B.decorate(*Function, spv::DecorationLinkageAttributes,
                 withString({}, Overloads[Name] > 1 ? F->getName() : Name,
                            spv::LinkageTypeExport));
    }
  }
  if (Opts.Portable && B.has(spv::CapabilityFloat16))
    for (Id Function : EntryPoints)
      pinDownHalves(B, Function);
  if (Opts.DenormalsAre != Denormals::Any)
    for (Id Function : EntryPoints)
      setDenormalMode(B, Function, Opts.DenormalsAre);
  return Error::success();
}

} // namespace f16::shader::spirv
