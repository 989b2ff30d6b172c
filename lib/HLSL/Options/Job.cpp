//===- Job.cpp - What a shader compilation is asked for -------------------===//

#include "Job.h"
#include "Flags.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace llvm;

namespace f16::hlsl {
namespace {

using namespace dxc;

Expected<opt::InputArgList> getFlags(const CompilerInvocation &Invocation) {
  const auto &All = Invocation.getFrontendOpts().PluginArgs;
  SmallVector<const char *> Args;
  if (auto Found = All.find(ShaderJobFlag.rsplit('-').second.str());
      Found != All.end())
    for (const std::string &Arg : Found->second)
      Args.push_back(Arg.c_str());
  return parse(Args);
}

Error readShifts(const opt::ArgList &Flags, shader::CompileOptions &Opts) {
  using dxil::ResourceClass;
  static constexpr std::pair<ID, ResourceClass> Classes[] = {
      {OPT_ShiftB, ResourceClass::CBuffer},
      {OPT_ShiftT, ResourceClass::SRV},
      {OPT_ShiftS, ResourceClass::Sampler},
      {OPT_ShiftU, ResourceClass::UAV}};
  for (auto [Kind, Class] : Classes) {
    for (const opt::Arg *Flag : Flags.filtered(Kind)) {
      StringRef Amount = Flag->getValue(0), Space = Flag->getValue(1);
      shader::BindingShift Shift{Class, 0, std::nullopt};
      if (Amount.getAsInteger(10, Shift.Amount) ||
          (!Space.equals_insensitive("all") &&
           Space.getAsInteger(10, Shift.Space.emplace())))
        return createStringError(
            "'" + Flag->getSpelling() +
            "' needs a number, then a space or 'all', not '" + Amount + " " +
            Space + "'");
      Opts.Shifts.push_back(Shift);
    }
  }
  return Error::success();
}

Error readDenormals(const opt::ArgList &Flags, shader::CompileOptions &Opts) {
  using shader::Denormals;
  StringRef Name = Flags.getLastArgValue(OPT_Denormals, "any");
  auto Mode = StringSwitch<std::optional<Denormals>>(Name)
                  .CaseLower("any", Denormals::Any)
                  .CaseLower("preserve", Denormals::Preserve)
                  .CaseLower("ftz", Denormals::Flush)
                  .Default(std::nullopt);
  if (!Mode)
    return createStringError("'-denorm' needs any, preserve or ftz, not '" +
                             Name + "'");
  Opts.DenormalsAre = *Mode;
  return Error::success();
}

Error readVulkanStages(const opt::ArgList &Flags,
                       shader::CompileOptions &Opts) {
  Opts.InvertY = Flags.hasArg(OPT_InvertY);
  Opts.DirectXPositionW = Flags.hasArg(OPT_PositionW);
  Opts.SubtractBaseVertex = Flags.hasArg(OPT_BaseVertex);
  Opts.SubtractBaseInstance = Flags.hasArg(OPT_BaseInstance);
  Opts.Extensions = Flags.getAllArgValues(OPT_Extension);
  Opts.Reflect = Flags.hasArg(OPT_Reflect);
  StringRef Order = Flags.getLastArgValue(OPT_LocationOrder, "decl");
  Opts.AlphabeticalLocations = Order == "alpha";
  if (Order != "alpha" && Order != "decl")
    return createStringError(
        "'-fvk-stage-io-order=' needs decl or alpha, not '" + Order + "'");
  return Error::success();
}

Error readBindings(const opt::ArgList &Flags, shader::CompileOptions &Opts) {
  for (auto [Kind, Place] : {std::pair(OPT_BindGlobals, &Opts.Globals),
                             std::pair(OPT_BindResources, &Opts.ResourceHeap),
                             std::pair(OPT_BindSamplers, &Opts.SamplerHeap),
                             std::pair(OPT_BindCounters, &Opts.CounterHeap)})
    if (const opt::Arg *Flag = Flags.getLastArg(Kind);
        Flag && (StringRef(Flag->getValue(0))
                     .getAsInteger(10, Place->emplace().Binding) ||
                 StringRef(Flag->getValue(1)).getAsInteger(10, (*Place)->Set)))
      return createStringError("'" + Flag->getSpelling() +
                               "' needs a binding and a set");
  if (const opt::Arg *Flag = Flags.getLastArg(OPT_BindingSpace);
      Flag &&
      StringRef(Flag->getValue()).getAsInteger(10, Opts.DefaultSpace.emplace()))
    return createStringError("'-auto-binding-space' needs a number");
  return readShifts(Flags, Opts);
}

Error readDebug(const opt::ArgList &Flags, Job &Result) {
  if (!Flags.hasArg(OPT_Debug)) {
    const opt::Arg *Flag = Flags.getLastArg(OPT_DebugFile);
    return Flag ? createStringError("'-Fd' needs '-Zi'") : Error::success();
  }
  Result.DebugFile = Flags.getLastArgValue(OPT_DebugFile);
  shader::DebugOptions &Debug = Result.Compile.Debug.emplace();
  Debug.Separate = !Result.DebugFile.empty();
  Debug.Embed = !Flags.hasArg(OPT_StripDebug) &&
                (!Debug.Separate || Flags.hasArg(OPT_EmbedDebug));
  if (!StringRef(Result.DebugFile).ends_with("/"))
    Debug.FileName = Result.DebugFile;
  Debug.HashSource = Flags.hasFlag(OPT_HashSource, OPT_HashBinary, false);
  return Error::success();
}

Error readFlags(const opt::ArgList &Flags, Job &Result) {
  using shader::VulkanLayout;
  for (const opt::Arg *Flag : Flags)
    if (!Flag->getOption().hasFlag(ForJob))
      return createStringError("unknown shader argument '" +
                               Flag->getSpelling() + "'");
  Result.Listing = Flags.getLastArgValue(OPT_Listing);
  Result.Header = Flags.getLastArgValue(OPT_Header);
  Result.Variable = Flags.getLastArgValue(OPT_Variable);
  Result.EntryName = Flags.getLastArgValue(OPT_EntryName);
  Result.Precise = Flags.hasArg(OPT_Strict);
  Result.StripRootSignature = Flags.hasArg(OPT_StripRoot);

  shader::CompileOptions &Opts = Result.Compile;
  Opts.Reflection = !Flags.hasArg(OPT_StripReflect);
  if (const opt::Arg *Flag = Flags.getLastArg(OPT_TargetEnv))
    Opts.TargetEnv = Flag->getValue();
  if (const opt::Arg *Flag = Flags.getLastArg(
          OPT_DirectXLayout, OPT_OpenGLLayout, OPT_ScalarLayout))
    Opts.Layout =
        Flag->getOption().matches(OPT_DirectXLayout)  ? VulkanLayout::DirectX
        : Flag->getOption().matches(OPT_OpenGLLayout) ? VulkanLayout::OpenGL
                                                      : VulkanLayout::Scalar;
  Result.ReflectionFile = Flags.getLastArgValue(OPT_ReflectFile);
  Opts.SeparateReflection = !Result.ReflectionFile.empty();
  Opts.PackTightly = Flags.hasFlag(OPT_PackTightly, OPT_PackStably, false);
  if (const opt::Arg *Flag = Flags.getLastArg(OPT_ReflectFile, OPT_DebugFile);
      Flag && Opts.Output == shader::Format::SPIRV)
    return createStringError("'" + Flag->getSpelling() + "' is only for DXIL");
  if (Error Failure = readDebug(Flags, Result))
    return Failure;
  if (Error Failure = readVulkanStages(Flags, Opts))
    return Failure;
  if (Error Failure = readBindings(Flags, Opts))
    return Failure;
  return readDenormals(Flags, Opts);
}

} // namespace

// These three leave it to readJob to report a faulty flag.
bool targetsVulkan(const CompilerInvocation &Invocation) {
  auto Flags = expectedToOptional(getFlags(Invocation));
  return Triple(Invocation.getTargetOpts().Triple).isSPIRV() ||
         (Flags && Flags->hasArg(OPT_SPIRV));
}

bool guessesStage(const CompilerInvocation &Invocation) {
  auto Flags = expectedToOptional(getFlags(Invocation));
  return Flags && Flags->hasArg(OPT_GuessStage);
}

std::optional<unsigned> getLanguageYear(const CompilerInvocation &Invocation) {
  auto Flags = expectedToOptional(getFlags(Invocation));
  unsigned Year = 0;
  if (!Flags || Flags->getLastArgValue(OPT_Year).getAsInteger(10, Year))
    return std::nullopt;
  return Year;
}

Expected<Job> readJob(const CompilerInvocation &Invocation,
                      const Options &Opts) {
  Job Result;
  shader::CompileOptions &Compile = Result.Compile;
  Triple Target(Invocation.getTargetOpts().Triple);
  Compile.Output =
      targetsVulkan(Invocation) ? shader::Format::SPIRV : shader::Format::DXIL;
  Compile.Library = Target.getEnvironment() == Triple::Library;
  if (Target.isDXIL()) {
    Compile.ModelMinor = Target.getOSVersion().getMinor().value_or(0);
  } else {
    Compile.ModelMinor = 8;
    // Vulkan takes no module that exports functions.
    Compile.Library |= !Target.hasEnvironment();
    Compile.TargetEnv =
        Compile.Library ? "universal1.5"
                        : "vulkan" + Target.getVulkanVersion().getAsString();
  }
  Compile.OptLevel = Invocation.getCodeGenOpts().OptimizationLevel;
  // IR has no language, and its types say what they are.
  const LangOptions &Lang = Invocation.getLangOpts();
  Compile.Native16Bit =
      Lang.HLSL ? Lang.NativeHalfType : Compile.ModelMinor >= 2;
  Compile.Portable = Opts.Portable;

  Expected<opt::InputArgList> Flags = getFlags(Invocation);
  if (!Flags)
    return Flags.takeError();
  if (Error Failure = readFlags(*Flags, Result))
    return Failure;
  // Without a binary to write, the listing is the job's own output.
  bool OnlyListing =
      Invocation.getFrontendOpts().ProgramAction == frontend::EmitAssembly;
  Compile.Disassemble = OnlyListing || !Result.Listing.empty();
  if (OnlyListing)
    Result.Listing.clear();
  const std::string &Entry = Invocation.getTargetOpts().HLSLEntry;
  if (Result.Variable.empty())
    Result.Variable = "g_" + (Entry.empty() ? "lib" : Entry);
  return Result;
}

} // namespace f16::hlsl
