//===- Translate.cpp - Any compiler's command as Clang's ------------------===//
//
// Each compiler's flags are first respelled as Clang's. One filter then keeps
// those that bear on what the source means.
//
//===----------------------------------------------------------------------===//

#include "Translate.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Basic/Options.h"
#include "clang-f16/Basic/ResponseFiles.h"
#include "clang-f16/Frontend/Toolchain.h"
#include "clang-f16/HLSL/Dxc.h"
#include "clang-f16/Nvcc/ClangFlags.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace clang;
using namespace clang::options;
using namespace llvm;
namespace types = clang::driver::types;

namespace f16 {
namespace {

using Arguments = std::vector<std::string>;

enum class Compiler { Clang, Gcc, Nvcc, Hipcc, Dxc };

/// \p Command from the compiler's name on, without ccache and its like.
ArrayRef<std::string> skipLaunchers(ArrayRef<std::string> Command) {
  ArrayRef<std::string> Rest = Command.drop_while([](StringRef Arg) {
    bool IsSetting = Arg.split('=').first.find_first_of("/-") == Arg.npos &&
                     Arg.contains('=');
    return IsSetting || is_contained({"ccache", "sccache", "distcc", "icecc",
                                      "buildcache", "env"},
                                     sys::path::filename(Arg));
  });
  // distcc may stand alone, for the default compiler.
  if (Rest.size() < Command.size() && !Rest.empty() &&
      StringRef(Rest.front()).starts_with("-"))
    return Command.take_back(Rest.size() + 1);
  return Rest;
}

Compiler identify(ArrayRef<std::string> Command) {
  StringRef Name = sys::path::filename(Command.front());
  if (Name.contains("dxc") || is_contained(Command, "--driver-mode=dxc"))
    return Compiler::Dxc;
  if (Name.contains("nvcc"))
    return Compiler::Nvcc;
  if (Name.contains("hipcc"))
    return Compiler::Hipcc;
  return Name.contains("clang") ? Compiler::Clang : Compiler::Gcc;
}

/// Flags that would write a file, print, run a program, load code, stop before
/// the source is read, or name an input.
constexpr ID Unwanted[] = {
    OPT_INPUT,
    OPT__DASH_DASH,
    OPT_x,
    OPT_o,
    OPT_Action_Group,
    OPT_M_Group,
    OPT_Link_Group,
    OPT_d_Group,
    OPT_g_Group,
    OPT_internal_debug_Group,
    OPT_driver_mode,
    OPT_emit_ast,
    OPT__analyze,
    OPT_emit_llvm,
    OPT_save_temps_EQ,
    OPT_save_stats_EQ,
    OPT_gen_cdb_fragment_path,
    OPT__serialize_diags,
    OPT_fplugin_EQ,
    OPT_fplugin_arg,
    OPT_fpass_plugin_EQ,
    OPT_mllvm,
    OPT_fmodules,
    OPT_fprofile_use,
    OPT_fprofile_use_EQ,
    OPT_fprofile_instr_use,
    OPT_fprofile_instr_use_EQ,
    OPT_fprofile_sample_use_EQ,
    OPT_flto_EQ,
    OPT_fdriver_only,
    OPT_v,
    OPT_H,
    OPT__HASH_HASH_HASH,
    OPT_help,
    OPT__help_hidden,
    OPT__version,
    OPT_autocomplete,
};

bool isWanted(const opt::Arg &A, bool Foreign) {
  const opt::Option &Option = A.getOption();
  if (any_of(Unwanted, [&](ID Group) { return Option.matches(Group); }) ||
      Option.getName().starts_with("print-") ||
      Option.getName().starts_with("dump"))
    return false;
  // Clang would run a program to ask for this machine's GPU.
  if (Option.matches(OPT_offload_arch_EQ) && A.containsValue("native"))
    return false;
  if (!Foreign)
    return true;
  // Clang's warnings differ from the other compiler's, and with -Werror they
  // would be errors that the build does not have.
  if (Option.matches(OPT_W_Joined))
    return is_contained({"error", "no-error"}, StringRef(A.getValue())) ||
           StringRef(A.getValue()).contains("f16");
  if (Option.matches(OPT_Wp_COMMA))
    return true;
  return !Option.matches(OPT_UNKNOWN) && !Option.hasFlag(Unsupported) &&
         !Option.matches(OPT_W_Group) && !Option.matches(OPT_pedantic_Group) &&
         !Option.matches(OPT_mtune_EQ);
}

SmallVector<const char *> cStrings(ArrayRef<std::string> Args) {
  return map_to_vector(Args, [](const std::string &A) { return A.c_str(); });
}

opt::InputArgList parse(ArrayRef<const char *> Args) {
  unsigned MissingIndex, MissingCount;
  return getDriverOptTable().ParseArgs(Args, MissingIndex, MissingCount,
                                       opt::Visibility(ClangOption));
}

types::ID languageOf(const opt::ArgList &Args, StringRef Program, Compiler Kind,
                     StringRef File) {
  if (Kind == Compiler::Dxc)
    return types::TY_HLSL;
  StringRef Forced = "none";
  for (const opt::Arg *A : Args.filtered(OPT_x, OPT_INPUT)) {
    if (A->getOption().matches(OPT_x))
      Forced = A->getValue();
    else if (sys::path::filename(A->getValue()) == sys::path::filename(File))
      break;
  }
  if (Forced == "cu")
    return types::TY_CUDA;
  // Other values leave it to the extension: "none", and Intel's -xHost.
  if (types::ID Named = types::lookupTypeForTypeSpecifier(Forced.str().c_str());
      Named != types::TY_INVALID && Named != types::TY_Nothing)
    return Named;

  types::ID Language =
      types::lookupTypeForExtension(sys::path::extension(File).substr(1));
  if (Kind == Compiler::Hipcc && types::isCXX(Language))
    return types::TY_HIP;
  bool IsCXXDriver = sys::path::filename(Program).contains("++") ||
                     Args.getLastArgValue(OPT_driver_mode) == "g++";
  return IsCXXDriver ? types::lookupCXXTypeForCType(Language) : Language;
}

/// The toolkit that holds \p Program. For a wrapper script, or an nvcc of
/// another machine, it is the one whose headers Clang would read.
std::optional<std::string> findToolkit(StringRef Program) {
  if (ErrorOr<std::string> Found = sys::findProgramByName(Program)) {
    std::string Path = canonicalPath(*Found);
    StringRef Root = sys::path::parent_path(sys::path::parent_path(Path));
    if (sys::fs::exists(Root + "/include/cuda.h") &&
        sys::fs::exists(Root + "/nvvm"))
      return Root.str();
  }
  return findDefaultCudaToolkit();
}

Expected<Arguments> respellNvcc(StringRef Program, const Arguments &Args,
                                StringRef Directory) {
  Expected<nvcc::Command> C = nvcc::parse(Args, Directory);
  if (!C)
    return C.takeError();
  const std::optional<std::string> Root =
      C->CudaPath.empty() ? findToolkit(Program) : C->CudaPath;
  return nvcc::wholeCommand(*C, Root ? std::optional(nvcc::Toolkit::at(*Root))
                                     : std::nullopt);
}

Arguments respellHipcc(Arguments Args) {
  for (std::string &Arg : Args)
    if (StringRef Rest = Arg; Rest.consume_front("--amdgpu-target="))
      Arg = ("--offload-arch=" + Rest).str();
  erase_if(Args, [](StringRef Arg) {
    return Arg.starts_with("--hipcc-") || Arg == "--genco" ||
           Arg == "-use-staticlib" || Arg == "-use-sharedlib" ||
           Arg == "-use_fast_math";
  });
  return Args;
}

/// Appends the wanted ones of \p Args to \p Result.
void filter(const opt::ArgList &Args, Translation &Result) {
  for (const opt::Arg *A : Args) {
    opt::ArgStringList Rendered;
    // As it was written: what an alias stands for may be clang-cl's flag.
    (A->getAlias() ? A->getAlias() : A)->render(Args, Rendered);
    // The driver does not know our flags, so they go round it.
    bool IsForOneSide = A->getSpelling().starts_with("-Xarch_");
    if ((Rendered.size() == 1 || IsForOneSide) &&
        Options().parse(Rendered.back()))
      Rendered.back() = Args.MakeArgString(Twine("-Xclang=") + Rendered.back());
    else if (!isWanted(*A, Result.Foreign))
      continue;
    append_range(Result.Args, Rendered);
  }
}

} // namespace

types::ID sourceLanguage(const tooling::CompileCommand &Command) {
  ArrayRef<std::string> Args = skipLaunchers(Command.CommandLine);
  if (Args.empty())
    return types::TY_INVALID;
  return languageOf(parse(cStrings(Args.drop_front())), Args.front(),
                    identify(Args), Command.Filename);
}

Expected<Translation> translate(const Entry &Source) {
  const tooling::CompileCommand &Command = Source.Command;
  ArrayRef<std::string> Line = skipLaunchers(Command.CommandLine);
  if (Line.empty())
    return createStringError("its command names no compiler");
  StringRef Program = Line.front();
  Compiler Kind = identify(Line);

  Expected<Arguments> Flags =
      expandResponseFiles(Line.drop_front(), Command.Directory);
  if (Flags && Kind == Compiler::Nvcc)
    Flags = respellNvcc(Program, *Flags, Command.Directory);
  else if (Flags && Kind == Compiler::Hipcc)
    Flags = respellHipcc(std::move(*Flags));
  else if (Flags && Kind == Compiler::Dxc)
    Flags = dxcCheckArguments(cStrings(*Flags), Source.File);
  if (!Flags)
    return Flags.takeError();
  if (Kind == Compiler::Dxc)
    return Translation{std::move(*Flags), /*Foreign=*/false,
                       /*SkipsDriver=*/true};

  opt::InputArgList Args = parse(cStrings(*Flags));
  types::ID Language = languageOf(Args, Program, Kind, Command.Filename);
  Translation Result;
  if (!types::isDerivedFromC(Language) && Language != types::TY_HLSL)
    return Result;

  Result.Foreign = Kind == Compiler::Gcc || Kind == Compiler::Nvcc;
  Result.Args = {stockClangPath(), "-fsyntax-only"};
  auto [Before, After] = sys::path::filename(Program).rsplit("-f16");
  auto Name = clang::driver::ToolChain::getTargetAndModeFromProgramName(
      (Before + After).str());
  if (Name.TargetIsValid)
    Result.Args.push_back("--target=" + Name.TargetPrefix);
  // Our warnings leave an overflowing 16-bit literal to -Wliteral-range.
  if (Result.Foreign)
    append_values(Result.Args, "-Wno-everything", "-Wliteral-range");
  Result.Args.emplace_back("-Wf16");
  filter(Args, Result);
  // Only linking needs the device library, which may not cover this GPU.
  if (types::isHIP(Language))
    Result.Args.emplace_back("-nogpulib");
  append_values(Result.Args, "-x", types::getTypeName(Language), Source.File);
  return Result;
}

} // namespace f16
