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

using namespace dxc;
using opt::ArgList;
using Arguments = std::vector<std::string>;

void add(Arguments &CC1, std::initializer_list<std::string> More) {
  append_range(CC1, More);
}

std::string getValue(const ArgList &Line, ID Flag, StringRef Default) {
  return Line.getLastArgValue(Flag, Default).str();
}

/// \p Compiles is false for a job that DXC would do without a profile.
Error addTarget(const ArgList &Line, bool Compiles, Arguments &CC1) {
  if (Compiles && !Line.hasArg(OPT_Profile))
    return createStringError("no target profile; give one, as in '-T cs_6_0'");
  std::string Profile = getValue(Line, OPT_Profile, "lib_6_8");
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
                             "' is not supported; use vs, hs, ds, gs, ps or cs "
                             "with _6_0 to _6_8, or lib_6_3 to lib_6_8");
  if (Compiles && (Prefix == "ms" || Prefix == "as"))
    return createStringError(Stage + " shaders are not supported");
  if (const opt::Arg *Flag = Line.getLastArg(OPT_Native16Bit, OPT_Denormals);
      Flag && Minor < 2)
    return createStringError("'" + Flag->getSpelling() +
                             "' needs shader model 6.2 or later, not '" +
                             Profile + "'");

  // Both binaries are made from the same IR. Only a reader of that IR needs the
  // SPIR-V triple.
  bool Vulkan = Line.hasArg(OPT_SPIRV) && Line.hasArg(OPT_EmitLLVM);
  add(CC1, {"-triple",
            Vulkan ? formatv("spirv-unknown-vulkan1.3-{0}", Stage).str()
                   : formatv("dxilv1.{0}-pc-shadermodel6.{0}-{1}", Minor, Stage)
                         .str()});
  if (Prefix != "lib")
    add(CC1, {"-hlsl-entry", getValue(Line, OPT_Entry, "main")});
  return Error::success();
}

Error addLanguage(const ArgList &Line, Arguments &CC1) {
  std::string Version = getValue(Line, OPT_Year, "2021");
  if (!is_contained({"2016", "2017", "2018", "2021", "202x"}, Version))
    return createStringError("the HLSL version '" + Version +
                             "' is not supported");
  if (Line.hasArg(OPT_Native16Bit) && Version < "2018")
    return createStringError("'-enable-16bit-types' needs HLSL 2018 or later");
  // Clang always warns about a -std before 202x.
  add(CC1, {"-std=hlsl202x", "-finclude-default-header"});
  if (!Line.hasArg(OPT_Year))
    add(CC1, {hlsl::ShaderJobFlag.str(), "-HV" + Version});
  return Error::success();
}

std::string withExtension(StringRef Path, StringRef Extension) {
  SmallString<128> Result(Path);
  sys::path::replace_extension(Result, Extension);
  return Result.str().str();
}

void addDependencies(const ArgList &Line, StringRef Input, Arguments &CC1) {
  if (!Line.hasArg(OPT_ListDepends, OPT_WriteDepends, OPT_DependsFile))
    return;
  SmallString<128> Target;
  clang::quoteMakeTarget(
      getValue(Line, OPT_Object, getValue(Line, OPT_Header, Input)), Target);
  add(CC1,
      {"-MT", Target.str().str(), "-dependency-file",
       getValue(Line, OPT_DependsFile,
                Line.hasArg(OPT_ListDepends) ? "-"
                                             : withExtension(Input, "d"))});
}

void addOutputs(const ArgList &Line, StringRef Input, Arguments &CC1) {
  if (Line.hasArg(OPT_ListDepends))
    return add(CC1, {"-Eonly"});
  if (Line.hasArg(OPT_Preprocess))
    return add(CC1,
               {"-E", "-o",
                getValue(Line, OPT_Preprocessed, withExtension(Input, "i"))});
  if (Line.hasArg(OPT_SyntaxOnly))
    return add(CC1, {"-fsyntax-only"});
  if (Line.hasArg(OPT_EmitLLVM))
    return add(CC1,
               {"-emit-llvm", "-o",
                getValue(Line, OPT_Listing, getValue(Line, OPT_Object, "-"))});
  if (!Line.hasArg(OPT_Object, OPT_Header))
    return add(CC1, {"-S", "-o", getValue(Line, OPT_Listing, "-")});
  add(CC1, {"-emit-obj", "-o", getValue(Line, OPT_Object, "/dev/null")});
}

/// Whether DXC has the warnings \p Group, and Clang would call it unknown.
bool isOnlyInDxc(StringRef Group) {
  static constexpr StringLiteral Groups[] = {
      "ambig-lit-shift",
      "attribute-statement",
      "attribute-type",
      "comma-in-init",
      "dx9-deprecation",
      "effects-syntax",
      "for-redefinition",
      "hlsl-202x-extensions",
      "hlsl-availability-constant",
      "hlsl-barrier",
      "hlsl-groupshared-202x",
      "hlsl-legacy-literal",
      "hlsl-rayquery-flags",
      "misplaced-attributes",
      "packoffset-override",
      "parameter-usage",
      "semantic-identifier-collision",
      "specifier-override",
      "structurize-exits-lifetime-markers-conflict",
      "vk-emulated-features",
      "vk-ignored-features"};
  return is_contained(Groups, Group) || Group.starts_with("payload-access-");
}

void addWarning(StringRef Text, Arguments &CC1) {
  StringRef Group = Text;
  Group.consume_front("no-");
  Group.consume_front("error=");
  if (isOnlyInDxc(Group))
    return;
  CC1.push_back(("-W" + Text).str());
  // DXC counts truncation among conversions, and Clang does not.
  if (Group == "conversion")
    CC1.push_back(
        ("-W" + Text.drop_back(Group.size()) + "vector-conversion").str());
}

void addForJob(const opt::Arg &Flag, Arguments &CC1) {
  add(CC1, {hlsl::ShaderJobFlag.str(), Flag.getSpelling().str()});
  for (const char *Value : Flag.getValues())
    if (Flag.getOption().getKind() == opt::Option::JoinedClass)
      CC1.back() += Value;
    else
      add(CC1, {hlsl::ShaderJobFlag.str(), Value});
}

/// Adds \p Flag if its meaning depends on no other.
void addAlone(const opt::Arg &Flag, Arguments &CC1) {
  if (Flag.getOption().hasFlag(ForJob))
    return addForJob(Flag, CC1);
  std::string Value = Flag.getNumValues() ? Flag.getValue() : "";
  switch (Flag.getOption().getID()) {
  case OPT_Define:
    return add(CC1, {"-D", Value});
  case OPT_Include:
    return add(CC1, {"-I", Value});
  case OPT_O0:
  case OPT_O1:
  case OPT_O2:
  case OPT_O3:
    return add(CC1, {Flag.getOption().getPrefixedName().str()});
  case OPT_Native16Bit:
    return add(CC1, {"-fnative-half-type", "-fnative-int16-type"});
  case OPT_ColumnMajor:
    return add(CC1, {"-fmatrix-memory-layout=column-major"});
  case OPT_RowMajor:
    return add(CC1, {"-fmatrix-memory-layout=row-major"});
  case OPT_RootDefine:
    return add(CC1, {"-fdx-rootsignature-define=" + Value});
  case OPT_RootVersion:
    return add(CC1, {"-fdx-rootsignature-version=" + Value});
  case OPT_ShowIncludes:
    return add(CC1, {"-H"});
  case OPT_WarningsFail:
    return add(CC1, {"-Werror"});
  case OPT_NoWarnings:
    return add(CC1, {"-w"});
  case OPT_Warning:
    return addWarning(Value, CC1);
  case OPT_Diagnostics:
    return add(CC1, {"-fdiagnostics-format", Value});
  case OPT_ErrorLimit:
    return add(CC1, {"-ferror-limit", Value});
  case OPT_Frontend:
    return add(CC1, {Value});
  case OPT_UNKNOWN:
    if (Options().parse(Value))
      add(CC1, {Value});
    return;
  default:
    return;
  }
}

/// Completes \p CC1, which says what to do with \p Input.
Expected<Arguments> translate(const ArgList &Line, StringRef Input,
                              bool Compiles, Arguments CC1) {
  add(CC1, {"-O3", "-ferror-limit", "19", "-nostdsysteminc", "-nobuiltininc",
            "-Wvector-conversion"});
  if (!Line.hasFlag(OPT_NameWarnings, OPT_BareWarnings, /*Default=*/true))
    add(CC1, {"-fno-diagnostics-show-option"});
  if (Error Failure = addTarget(Line, Compiles, CC1))
    return Failure;
  if (Error Failure = addLanguage(Line, CC1))
    return Failure;
  for (const opt::Arg *Flag : Line)
    addAlone(*Flag, CC1);
  bool IsIR = is_contained({".ll", ".bc"}, sys::path::extension(Input));
  add(CC1, {"-x", IsIR ? "ir" : "hlsl", Input.str()});
  return CC1;
}

} // namespace

Expected<DxcCommand> readDxcCommand(ArrayRef<const char *> Args) {
  Expected<opt::InputArgList> Line = parse(Args);
  if (!Line)
    return Line.takeError();
  DxcCommand Command;
  if (Line->hasArg(OPT_Help, OPT_Version)) {
    Command.Kind = Line->hasArg(OPT_Help) ? DxcCommand::PrintHelp
                                          : DxcCommand::PrintVersion;
    return Command;
  }
  for (const std::string &Flag : Line->getAllArgValues(OPT_UNKNOWN))
    if (Options Ours; !Ours.parse(Flag) || Ours.Sanitize.Enabled)
      return createStringError("the flag '" + Flag + "' is not supported");
  Arguments Inputs = Line->getAllArgValues(OPT_INPUT);
  if (Inputs.empty())
    return createStringError("no input file");
  if (Inputs.size() > 1)
    return createStringError("more than one input: '" + Inputs[0] + "' and '" +
                             Inputs[1] + "'");

  if (Line->hasArg(OPT_PrintJob))
    Command.Kind = DxcCommand::PrintJob;
  Command.UsesAllOfClang =
      Line->hasArg(OPT_Frontend, OPT_EmitLLVM, OPT_SyntaxOnly, OPT_ListDepends,
                   OPT_Preprocess);
  Arguments Outputs;
  addDependencies(*Line, Inputs[0], Outputs);
  addOutputs(*Line, Inputs[0], Outputs);
  if (Error Failure =
          translate(*Line, Inputs[0], !Line->hasArg(OPT_Preprocess), Outputs)
              .moveInto(Command.CC1))
    return Failure;
  return Command;
}

Expected<Arguments> dxcCheckArguments(ArrayRef<const char *> Args,
                                      StringRef File) {
  Expected<opt::InputArgList> Line = parse(Args);
  if (!Line)
    return Line.takeError();
  return translate(*Line, File, /*Compiles=*/false, {"-fsyntax-only", "-Wf16"});
}

} // namespace f16
