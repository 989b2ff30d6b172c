//===- Toolchain.cpp - Defaults for the installed CUDA and HIP ------------===//

#include "clang-f16/Frontend/Toolchain.h"
#include "clang-f16/Basic/Installation.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Driver/CudaInstallationDetector.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
using namespace clang::options;
using namespace llvm;
namespace types = clang::driver::types;

namespace f16 {
namespace {

/// Whether some input's type, by -x or by its extension, satisfies \p Matches.
bool hasInput(const opt::ArgList &Args, bool (*Matches)(types::ID)) {
  types::ID Forced = types::TY_Nothing;
  for (const opt::Arg *A : Args.filtered(OPT_x, OPT_INPUT, OPT__DASH_DASH))
    for (const char *Value : A->getValues()) {
      if (A->getOption().matches(OPT_x))
        Forced = types::lookupTypeForTypeSpecifier(Value);
      else if (Matches(Forced != types::TY_Nothing
                           ? Forced
                           : types::lookupTypeForExtension(
                                 sys::path::extension(Value).substr(1))))
        return true;
    }
  return false;
}

bool usesGpuHeaders(const opt::ArgList &Args) {
  return Args.hasFlag(OPT_offload_inc, OPT_no_offload_inc, true);
}

std::optional<std::string> findCudaToolkit(const opt::ArgList &Args) {
  DiagnosticOptions DiagOpts;
  DiagnosticsEngine Diags(DiagnosticIDs::create(), DiagOpts,
                          new IgnoringDiagConsumer);
  std::string Host = sys::getDefaultTargetTriple();
  clang::driver::Driver Driver(stockClangPath(), Host, Diags);
  clang::driver::CudaInstallationDetector Cuda(Driver, Triple(Host), Args);
  if (!Cuda.isValid())
    return std::nullopt;
  return Cuda.getInstallPath().str();
}

void addCudaDefaults(const opt::ArgList &Args, ToolchainDefaults &Defaults) {
  std::optional<std::string> Toolkit = findCudaToolkit(Args);
  if (!Toolkit)
    return;
  // CUDA 13 moved CUB and libcu++ into this folder, and dropped every
  // architecture before sm_75, Clang's default among them.
  std::string Cccl = *Toolkit + "/include/cccl";
  if (!sys::fs::is_directory(Cccl))
    return;
  Defaults.CoversNewCuda = true;
  if (!Args.hasArg(OPT_offload_arch_EQ, OPT_offload_targets_EQ))
    Defaults.DriverArgs = {"--offload-arch=sm_75"};
  if (usesGpuHeaders(Args))
    Defaults.CC1Args = {"-internal-isystem", Cccl};
}

/// Debian packages HIP 5.2 under /usr, where Clang does not look for it.
void addHipDefaults(const opt::ArgList &Args, ToolchainDefaults &Defaults) {
  constexpr llvm::StringLiteral Bitcode =
      "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode";
  bool HasOtherRocm =
      Args.hasArg(OPT_rocm_path_EQ)
          ? Args.getLastArgValue(OPT_rocm_path_EQ) != "/usr"
          : sys::Process::GetEnv("ROCM_PATH") || sys::fs::exists("/opt/rocm");
  if (HasOtherRocm || !usesGpuHeaders(Args) ||
      !sys::fs::exists("/usr/include/hip/hip_runtime.h") ||
      !sys::fs::exists(Bitcode + "/oclc_abi_version_400.bc"))
    return;
  if (!Args.hasArg(OPT_rocm_path_EQ))
    Defaults.DriverArgs.emplace_back("--rocm-path=/usr");
  if (!Args.hasArg(OPT_rocm_device_lib_path_EQ))
    Defaults.DriverArgs.push_back(("--rocm-device-lib-path=" + Bitcode).str());
  if (!Args.hasArg(OPT_mcode_object_version_EQ))
    Defaults.DriverArgs.emplace_back("-mcode-object-version=4");
  Defaults.CC1Args = {"-include", headerDirectory() + "/__f16_hip5.h"};
}

} // namespace

ToolchainDefaults findToolchainDefaults(ArrayRef<const char *> Args) {
  unsigned MissingIndex, MissingCount;
  opt::InputArgList Parsed =
      getDriverOptTable().ParseArgs(Args.drop_front(), MissingIndex,
                                    MissingCount, opt::Visibility(ClangOption));
  ToolchainDefaults Defaults;
  if (hasInput(Parsed, types::isHIP))
    addHipDefaults(Parsed, Defaults);
  else if (hasInput(Parsed, types::isCuda))
    addCudaDefaults(Parsed, Defaults);
  return Defaults;
}

std::optional<std::string> findDefaultCudaToolkit() {
  return findCudaToolkit(opt::InputArgList());
}

void addToolchainDefaults(std::vector<std::string> &Command) {
  ToolchainDefaults Defaults = findToolchainDefaults(map_to_vector(
      Command, [](const std::string &Arg) { return Arg.c_str(); }));
  std::vector<std::string> Added = std::move(Defaults.DriverArgs);
  for (const std::string &Arg : Defaults.CC1Args)
    Added.insert(Added.end(), {"-Xclang", Arg});
  if (Defaults.CoversNewCuda)
    Added.emplace_back("-Wno-unknown-cuda-version");
  Command.insert(Command.begin() + 1, Added.begin(), Added.end());
}

} // namespace f16
