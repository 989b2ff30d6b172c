//===- Main.cpp - The nvcc command line -----------------------------------===//

#include "Machine.h"
#include "Plan.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Driver/Driver.h"
#include "clang-f16/Frontend/Toolchain.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace f16::nvcc {
namespace {

Arguments fromEnvironment(StringRef Name) {
  return splitWords(sys::Process::GetEnv(Name).value_or(""));
}

void printHelp() {
  outs() << "USAGE: clang-f16-nvcc [options] file...\n\n"
            "It takes the options of nvcc, which `nvcc --help` describes, and "
            "those of\nclang-f16. An option that it cannot honour is an error "
            "that names it.\n";
}

// Build systems look for nvcc's own two lines.
void printVersion(const Toolkit &Kit) {
  outs() << "clang-f16-nvcc " << version() << ", on Clang "
         << CLANG_VERSION_STRING
         << ", in place of\nnvcc: NVIDIA (R) Cuda compiler driver\n"
         << formatv("Cuda compilation tools, release {0}.{1}, V{0}.{1}.{2}\n",
                    Kit.Major, Kit.Minor, Kit.Build);
}

/// CMake finds the toolkit and the default architecture in these.
void printSettings(const Command &C, const Toolkit &Kit) {
  errs() << "#$ TOP=" << Kit.Root << "\n#$ NVVMIR_LIBRARY_DIR=" << Kit.Root
         << "/nvvm/libdevice\n#$ PATH=" << Kit.Root
         << "/bin\n#$ INCLUDES=" << quoted({"-I" + Kit.Root + "/include"})
         << "\n#$ SYSTEM_INCLUDES="
         << quoted({"-isystem", Kit.Root + "/include/cccl"})
         << "\n#$ LIBRARIES=" << quoted(libraryFlags(Kit, C)) << '\n';
  for (const Target &T : C.Targets)
    errs() << "#$ TARGET=-arch compute_" << T.Virtual.name() << '\n';
}

/// One job, in which Clang's driver plans the rest.
Stage leaveToClang(const Command &C, const Toolkit &Kit) {
  Arguments Args = {clangPath()};
  append_range(Args, compatibilityFlags());
  append_range(Args, wholeCommand(C, Kit));
  if (C.Goal <= Phase::Compile)
    Args.emplace_back(C.Goal == Phase::Preprocess ? "-E" : "-c");
  if (!C.DependencyMode.empty())
    Args.push_back(C.DependencyMode);
  if (C.AddsPhonyTargets)
    Args.emplace_back("-MP");
  for (const auto &[Flag, Value] : {std::pair("-o", C.Output),
                                    {"-MF", C.DependencyFile},
                                    {"-MT", C.DependencyTarget}})
    if (!Value.empty())
      append_values(Args, Flag, Value);
  for (const std::string &Flag : C.Ptxas)
    append_values(Args, "-Xcuda-ptxas", Flag);
  return {{{Args}}};
}

Expected<int> execute(Command &C, const Toolkit &Kit) {
  if (C.Goal == Phase::Version) {
    printVersion(Kit);
    return 0;
  }
  if (C.Goal < Phase::Dependencies) {
    for (unsigned Number : knownArchitectures(Kit))
      outs() << (C.Goal == Phase::ListReal ? "sm_" : "compute_") << Number
             << '\n';
    return 0;
  }
  if (Error Failure = joinErrors(resolveTargets(C, Kit), adoptHostCompiler(C)))
    return Failure;
  if (C.Verbose || C.DryRun)
    printSettings(C, Kit);
  // Builds ask so which compiler the host has, and read the last version shown.
  if (is_contained(C.Host, "--version"))
    return runStages(Stage{{{{stockClangPath(), "--version"}}}}, C);
  if (C.IsForClang && C.Goal >= Phase::PTX && C.Goal <= Phase::Fatbin)
    return createStringError("'-ptx', '-cubin' and '-fatbin' do not go with "
                             "Clang's own phases, such as -S");
  if (C.IsForClang)
    return runStages(leaveToClang(C, Kit), C);
  Intermediates Files(C);
  Expected<std::vector<Stage>> Stages = plan(C, Kit, Files);
  if (!Stages)
    return Stages.takeError();
  return runStages(*Stages, C);
}

int run(ArrayRef<const char *> Given) {
  Arguments Args = fromEnvironment("NVCC_PREPEND_FLAGS");
  append_range(Args, Given);
  append_range(Args, fromEnvironment("NVCC_APPEND_FLAGS"));
  Expected<Command> C = parse(Args, ".");
  if (!C)
    return fail(toString(C.takeError()));
  for (const std::string &Message : C->Refusals)
    fail(Message);
  if (!C->Refusals.empty())
    return 1;
  if (C->Goal == Phase::Help) {
    printHelp();
    return 0;
  }
  if (C->HostCompiler.empty())
    C->HostCompiler = sys::Process::GetEnv("NVCC_CCBIN").value_or("");

  const std::string Root =
      C->CudaPath.empty() ? findDefaultCudaToolkit().value_or("") : C->CudaPath;
  if (!sys::fs::exists(Root + "/include/cuda.h"))
    return fail("cannot find the CUDA toolkit; put its ptxas on PATH, or name "
                "its folder with --cuda-path=");
  Expected<int> Status = execute(*C, Toolkit::at(Root));
  return Status ? *Status : fail(toString(Status.takeError()));
}

} // namespace
} // namespace f16::nvcc

int f16::nvccMain(ArrayRef<const char *> Argv) {
  return nvcc::run(Argv.drop_front());
}
