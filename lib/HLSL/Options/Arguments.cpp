//===- Arguments.cpp - From DXC's flags to a front-end job ----------------===//

#include "Flags.h"
#include "Job.h"
#include "clang-f16/HLSL/Dxc.h"
#include "clang/Basic/MakeSupport.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace f16 {
namespace {

using dxc::CommandLine;
using dxc::Flag;
using Arguments = std::vector<std::string>;

void add(Arguments &CC1, std::initializer_list<std::string> More) {
  append_range(CC1, More);
}

Error addTarget(const CommandLine &Line, Arguments &CC1) {
  if (!Line.has(Flag::Profile))
    return createStringError("no target profile; give one, as in '-T cs_6_0'");
  std::string Profile = Line.get(Flag::Profile);
  auto [Prefix, Model] = StringRef(Profile).split("_6_");
  StringRef Stage = StringSwitch<StringRef>(Prefix)
                        .Case("cs", "compute")
                        .Case("lib", "library")
                        .Case("vs", "vertex")
                        .Case("ps", "pixel")
                        .Case("gs", "geometry")
                        .Case("hs", "hull")
                        .Case("ds", "domain")
                        .Case("ms", "mesh")
                        .Case("as", "amplification")
                        .Default("");
  unsigned Minor = 0;
  if (Stage.empty() || Model.getAsInteger(10, Minor) || Minor > 8 ||
      (Prefix == "lib" && Minor < 3))
    return createStringError("the profile '" + Profile +
                             "' is not supported; use cs_6_0 to cs_6_8 or "
                             "lib_6_3 to lib_6_8");
  if (Line.has(Flag::Native16Bit) && Minor < 2)
    return createStringError("'-enable-16bit-types' needs shader model 6.2 or "
                             "later, not '" +
                             Profile + "'");

  // Both binaries are made from the same IR. Only a reader of that IR needs the
  // SPIR-V triple.
  bool Vulkan = Line.has(Flag::SPIRV) && Line.has(Flag::EmitLLVM);
  add(CC1, {"-triple",
            Vulkan ? formatv("spirv-unknown-vulkan1.3-{0}", Stage).str()
                   : formatv("dxilv1.{0}-pc-shadermodel6.{0}-{1}", Minor, Stage)
                         .str()});
  if (Prefix != "lib")
    add(CC1, {"-hlsl-entry", Line.get(Flag::Entry, "main")});
  return Error::success();
}

Error addLanguage(const CommandLine &Line, Arguments &CC1) {
  std::string Version = Line.get(Flag::Version, "2021");
  if (!is_contained({"2016", "2017", "2018", "2021", "202x"}, Version))
    return createStringError("the HLSL version '" + Version +
                             "' is not supported");
  if (Line.has(Flag::Native16Bit) && Version < "2018")
    return createStringError("'-enable-16bit-types' needs HLSL 2018 or later");
  // Clang always warns about a -std before 202x.
  add(CC1, {"-std=hlsl202x", "-finclude-default-header",
            hlsl::ShaderJobFlag.str(), "version=" + Version});
  return Error::success();
}

std::string withExtension(StringRef Path, StringRef Extension) {
  SmallString<128> Result(Path);
  sys::path::replace_extension(Result, Extension);
  return Result.str().str();
}

void addDependencies(const CommandLine &Line, Arguments &CC1) {
  bool Print = Line.has(Flag::ListDepends);
  if (!Print && !Line.has(Flag::WriteDepends) && !Line.has(Flag::DependsFile))
    return;
  std::string Target =
      Line.get(Flag::Object, Line.get(Flag::Header, Line.Inputs[0]));
  SmallString<128> Quoted;
  clang::quoteMakeTarget(Target, Quoted);
  add(CC1, {"-MT", Quoted.str().str(), "-dependency-file",
            Line.get(Flag::DependsFile,
                     Print ? "-" : withExtension(Line.Inputs[0], "d"))});
}

void addOutputs(const CommandLine &Line, Arguments &CC1) {
  if (Line.has(Flag::ListDepends))
    return add(CC1, {"-Eonly"});
  if (Line.has(Flag::Preprocess))
    return add(CC1, {"-E", "-o",
                     Line.get(Flag::Preprocessed,
                              withExtension(Line.Inputs[0], "i"))});
  if (Line.has(Flag::SyntaxOnly))
    return add(CC1, {"-fsyntax-only"});
  if (Line.has(Flag::EmitLLVM))
    return add(CC1, {"-emit-llvm", "-o",
                     Line.get(Flag::Listing, Line.get(Flag::Object, "-"))});
  if (!Line.has(Flag::Object) && !Line.has(Flag::Header))
    return add(CC1, {"-S", "-o", Line.get(Flag::Listing, "-")});

  add(CC1, {"-emit-obj", "-o", Line.get(Flag::Object, "/dev/null")});
  if (Line.has(Flag::Listing))
    add(CC1, {hlsl::ShaderJobFlag.str(), "listing=" + Line.get(Flag::Listing)});
  if (Line.has(Flag::Header))
    add(CC1, {hlsl::ShaderJobFlag.str(), "header=" + Line.get(Flag::Header)});
}

Expected<Arguments> translate(const CommandLine &Line) {
  Arguments CC1 = {
      "-O3",           "-ferror-limit",      "19", "-nostdsysteminc",
      "-nobuiltininc", "-Wvector-conversion"};
  if (Error Failure = addTarget(Line, CC1))
    return Failure;
  if (Error Failure = addLanguage(Line, CC1))
    return Failure;
  addDependencies(Line, CC1);
  addOutputs(Line, CC1);
  append_range(CC1, Line.CC1);
  const std::string &Input = Line.Inputs[0];
  bool IsIR = is_contained({".ll", ".bc"}, sys::path::extension(Input));
  add(CC1, {"-x", IsIR ? "ir" : "hlsl", Input});
  return CC1;
}

} // namespace

Expected<Arguments> dxcFrontendArguments(ArrayRef<const char *> Args) {
  Expected<CommandLine> Line = dxc::parse(Args);
  if (!Line)
    return Line.takeError();
  if (!Line->UnknownFlags.empty())
    return createStringError("the flag '" + Line->UnknownFlags[0] +
                             "' is not supported");
  if (Line->Inputs.empty())
    return createStringError("no input file");
  if (Line->Inputs.size() > 1)
    return createStringError("more than one input: '" + Line->Inputs[0] +
                             "' and '" + Line->Inputs[1] + "'");
  // Preprocessing needs a target, but DXC asks for none.
  if (Line->has(Flag::Preprocess))
    Line->Values.emplace(Flag::Profile, "lib_6_8");
  return translate(*Line);
}

Expected<Arguments> dxcCheckArguments(ArrayRef<const char *> Args,
                                      StringRef File) {
  Expected<CommandLine> Line = dxc::parse(Args);
  if (!Line)
    return Line.takeError();
  Line->Inputs = {File.str()};
  for (Flag Output : {Flag::Preprocess, Flag::ListDepends, Flag::WriteDepends,
                      Flag::DependsFile})
    Line->Values.erase(Output);
  Line->Values.emplace(Flag::SyntaxOnly, "");
  Line->Values.emplace(Flag::Profile, "lib_6_8");
  Line->CC1.insert(Line->CC1.begin(), "-Wf16");
  return translate(*Line);
}

} // namespace f16
