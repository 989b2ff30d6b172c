//===- Translate.cpp - Any compiler's command as Clang's ------------------===//
//
// Each compiler's flags are first respelled as Clang's. One filter then keeps
// those that bear on what the source means.
//
//===----------------------------------------------------------------------===//

#include "Translate.h"
#include "Filter.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Basic/ResponseFiles.h"
#include "clang-f16/Frontend/Toolchain.h"
#include "clang-f16/HLSL/Dxc.h"
#include "clang-f16/Nvcc/ClangFlags.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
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

types::ID languageOf(const opt::ArgList &Args, StringRef Program, Compiler Kind,
                     StringRef File, const ExtraFlags &Extra = {}) {
  if (Kind == Compiler::Dxc)
    return types::TY_HLSL;
  StringRef Forced = parseFlags(Extra.Before).getLastArgValue(OPT_x, "none");
  for (const opt::Arg *A : Args.filtered(OPT_x, OPT_INPUT)) {
    if (A->getOption().matches(OPT_x))
      Forced = A->getValue();
    else if (sys::path::filename(A->getValue()) == sys::path::filename(File))
      break;
  }
  Forced = parseFlags(Extra.After).getLastArgValue(OPT_x, Forced);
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

Expected<Translation> translateDxc(const Arguments &Flags,
                                   const ExtraFlags &Extra, StringRef File) {
  Arguments All = filterForDxc(parseFlags(Extra.Before));
  append_range(All, Flags);
  append_range(All, filterForDxc(parseFlags(Extra.After)));
  Expected<Arguments> Args = dxcCheckArguments(cStrings(All), File);
  if (!Args)
    return Args.takeError();
  return Translation{std::move(*Args), /*Foreign=*/false, /*SkipsDriver=*/true};
}

} // namespace

types::ID sourceLanguage(const tooling::CompileCommand &Command) {
  ArrayRef<std::string> Args = skipLaunchers(Command.CommandLine);
  if (Args.empty())
    return types::TY_INVALID;
  return languageOf(parseFlags(Args.drop_front()), Args.front(), identify(Args),
                    Command.Filename);
}

Expected<Translation> translate(const Entry &Source, const ExtraFlags &Extra) {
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
  if (!Flags)
    return Flags.takeError();
  if (Kind == Compiler::Dxc)
    return translateDxc(*Flags, Extra, Source.File);

  opt::InputArgList Args = parseFlags(*Flags);
  types::ID Language = languageOf(Args, Program, Kind, Command.Filename, Extra);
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
  append_range(Result.Args,
               filterForDriver(parseFlags(Extra.Before), /*Foreign=*/false));
  append_range(Result.Args, filterForDriver(Args, Result.Foreign));
  append_range(Result.Args,
               filterForDriver(parseFlags(Extra.After), /*Foreign=*/false));
  // Only linking needs the device library, which may not cover this GPU.
  if (types::isHIP(Language))
    Result.Args.emplace_back("-nogpulib");
  append_values(Result.Args, "-x", types::getTypeName(Language), Source.File);
  return Result;
}

} // namespace f16
