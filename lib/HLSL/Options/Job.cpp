//===- Job.cpp - What a shader compilation is asked for -------------------===//

#include "Job.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace llvm;

namespace f16::hlsl {
namespace {

ArrayRef<std::string> jobArguments(const CompilerInvocation &Invocation) {
  const auto &All = Invocation.getFrontendOpts().PluginArgs;
  auto Found = All.find(ShaderJobFlag.rsplit('-').second.str());
  if (Found == All.end())
    return {};
  return Found->second;
}

/// Reads "t,16,0" or "t,16,all".
Error addShift(StringRef Text, shader::CompileOptions &Opts) {
  using dxil::ResourceClass;
  auto [Letter, Numbers] = Text.split(',');
  auto [Amount, Space] = Numbers.split(',');
  shader::BindingShift Shift{StringSwitch<ResourceClass>(Letter)
                                 .Case("b", ResourceClass::CBuffer)
                                 .Case("t", ResourceClass::SRV)
                                 .Case("u", ResourceClass::UAV)
                                 .Default(ResourceClass::Sampler),
                             0, std::nullopt};
  if (Amount.getAsInteger(10, Shift.Amount) ||
      (!Space.equals_insensitive("all") &&
       Space.getAsInteger(10, Shift.Space.emplace())))
    return createStringError("'-fvk-" + Letter +
                             "-shift' needs a number, then a space or 'all', "
                             "not '" +
                             Amount + " " + Space + "'");
  Opts.Shifts.push_back(Shift);
  return Error::success();
}

Error applyArgument(StringRef Argument, Job &Result) {
  using shader::VulkanLayout;
  auto [Key, Value] = Argument.split('=');
  if (Key == "shift")
    return addShift(Value, Result.Compile);
  if (auto *Text = StringSwitch<std::string *>(Key)
                       .Case("target-env", &Result.Compile.TargetEnv)
                       .Case("listing", &Result.Listing)
                       .Case("header", &Result.Header)
                       .Case("variable", &Result.Variable)
                       .Case("entry-name", &Result.EntryName)
                       .Default(nullptr))
    *Text = Value;
  else if (Key == "layout")
    Result.Compile.Layout = StringSwitch<VulkanLayout>(Value)
                                .Case("dx", VulkanLayout::DirectX)
                                .Case("gl", VulkanLayout::OpenGL)
                                .Default(VulkanLayout::Scalar);
  else if (Key == "precise")
    Result.Precise = true;
  else if (Key == "strip-reflection")
    Result.Compile.Reflection = false;
  else if (Key == "strip-root-signature")
    Result.StripRootSignature = true;
  else if (Key != "spirv" && Key != "version")
    return createStringError("unknown shader argument '" + Argument + "'");
  return Error::success();
}

} // namespace

bool targetsVulkan(const CompilerInvocation &Invocation) {
  return Triple(Invocation.getTargetOpts().Triple).isSPIRV() ||
         is_contained(jobArguments(Invocation), "spirv");
}

std::optional<unsigned> getLanguageYear(const CompilerInvocation &Invocation) {
  unsigned Year = 0;
  for (StringRef Argument : jobArguments(Invocation))
    if (Argument.consume_front("version=") && !Argument.getAsInteger(10, Year))
      return Year;
  return std::nullopt;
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

  for (const std::string &Argument : jobArguments(Invocation))
    if (Error Failure = applyArgument(Argument, Result))
      return Failure;
  Compile.Disassemble =
      !Result.Listing.empty() ||
      Invocation.getFrontendOpts().ProgramAction == frontend::EmitAssembly;
  const std::string &Entry = Invocation.getTargetOpts().HLSLEntry;
  if (Result.Variable.empty())
    Result.Variable = "g_" + (Entry.empty() ? "lib" : Entry);
  return Result;
}

} // namespace f16::hlsl
