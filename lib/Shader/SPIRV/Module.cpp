//===- Module.cpp - Entry points, exports and their resources -------------===//

#include "Emitter.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace f16::shader::spirv {

static void declareEntryPoint(Builder &B, const Function &F, Id Function,
                              ArrayRef<Id> Listed) {
  B.add(Builder::EntryPoints, spv::OpEntryPoint,
        withString({spv::ExecutionModelGLCompute, Function}, F.getName(),
                   Listed));
  auto [X, Y, Z] = getNumThreads(F);
  B.add(Builder::Modes, spv::OpExecutionMode,
        {Function, spv::ExecutionModeLocalSize, X, Y, Z});
}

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

Error emitModule(Builder &B, ArrayRef<std::vector<Block>> Functions,
                 const Interface &Shared, const CompileOptions &Opts) {
  B.require(spv::CapabilityShader);
  std::vector<Descriptor> Descriptors(Shared.Resources.size());
  for (auto [R, D] : zip(Shared.Resources, Descriptors))
    if (R.Used)
      if (Error E = declareResource(B, R, Opts.Portable).moveInto(D))
        return E;

  StringMap<unsigned> Overloads;
  for (ArrayRef<Block> Blocks : Functions)
    ++Overloads[getPlainName(*Blocks.front().Code->getParent())];
  Emitter Code(B, Shared, Descriptors);
  Words EntryPoints;
  for (ArrayRef<Block> Blocks : Functions) {
    const Function *F = Blocks.front().Code->getParent();
    Expected<Id> Function = Code.emitFunction(*F, Blocks);
    if (!Function)
      return Function.takeError();
    std::string Name = getPlainName(*F);
    B.name(*Function, Name);
    auto Listed = Code.takeListed();
    if (isEntryPoint(*F)) {
      declareEntryPoint(B, *F, *Function, Listed);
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
