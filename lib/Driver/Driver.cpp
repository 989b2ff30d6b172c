//===- Driver.cpp - The clang command line --------------------------------===//
//
// Clang's own driver plans the jobs, as if it were the packaged clang. We then
// point its front-end jobs at this program and hand them our flags.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Driver/Driver.h"
#include "Dependencies.h"
#include "Interrupts.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Basic/Options.h"
#include "clang-f16/Frontend/Toolchain.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/ChainedDiagnosticConsumer.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/SerializedDiagnosticPrinter.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Host.h"
#include <csignal>
#include <sys/prctl.h>

using namespace clang;
using namespace clang::driver;
using namespace llvm;

namespace f16 {
namespace {

using Arguments = SmallVector<const char *, 256>;

int fail(const Twine &Message) {
  WithColor::error(errs(), "clang-f16") << Message << '\n';
  return 1;
}

/// Whether \p On comes after \p Off in \p Args, or \p Default with neither.
bool lastOf(const Arguments &Args, StringRef On, StringRef Off, bool Default) {
  auto Last = find_if(reverse(Args),
                      [&](StringRef Arg) { return Arg == On || Arg == Off; });
  return Last == Args.rend() ? Default : *Last == On;
}

/// The target and mode that a name such as aarch64-linux-gnu-clang-f16++ asks
/// for, read as Clang reads the same name without our part.
ParsedClangName parseProgramName(StringRef Path) {
  auto [Before, After] = sys::path::filename(Path).rsplit("-f16");
  return ToolChain::getTargetAndModeFromProgramName((Before + After).str());
}

/// Puts what the program's name implies first, where the user can override it.
void applyProgramName(const ParsedClangName &Name, Arguments &Args,
                      StringSaver &Saver) {
  if (Name.DriverMode)
    Args.insert(Args.begin() + 1, Name.DriverMode);
  if (Name.TargetIsValid)
    Args.insert(Args.begin() + 1,
                {"-target", Saver.save(Name.TargetPrefix).data()});
}

/// Lets `-Xarch_host -ff16-emulate` and the like reach the jobs they name.
void forwardPerSideOptions(Arguments &Args, StringSaver &Saver) {
  for (size_t I = Args.size(); I-- > 1;) {
    const char *Side = Args[I - 1];
    if (!StringRef(Side).starts_with("-Xarch_"))
      continue;
    if (Options().parse(Args[I])) {
      Args[I] = Saver.save(disguiseForOneSide(Args[I])).data();
      continue;
    }
    // A list of sanitizers may be ours in part.
    SmallVector<const char *, 1> Rest = {Args[I]};
    for (const char *Ours : extractOptions(Rest).flags())
      Args.insert(Args.begin() + I + 1,
                  {Side, Saver.save(disguiseForOneSide(Ours)).data()});
    Args[I] = Rest.front();
  }
}

/// Clang would call -mdaz-ftz unused where nothing is linked.
void claimFlushFlag(Arguments &Args) {
  for (size_t I = Args.size(); I-- > 1;)
    if (StringRef(Args[I]) == "-mdaz-ftz" &&
        !StringRef(Args[I - 1]).starts_with("-X")) {
      Args.insert(Args.begin() + I + 1, "--end-no-unused-arguments");
      Args.insert(Args.begin() + I, "--start-no-unused-arguments");
    }
}

void printAdditions(const opt::ArgList &Args) {
  if (Args.hasArg(options::OPT__help_hidden, options::OPT_help)) {
    outs() << "\nCLANG-F16 OPTIONS:\n";
    printOptionHelp(outs());
    outs()
        << "  -Wf16                   Enable every 16-bit warning\n"
           "  -Wf16-<name>            Enable one of them\n"
           "  -Rpass=f16-lowering     Report each operation that is lowered\n"
           "\nCLANG-F16 COMMANDS:\n"
           "  clang-f16 check         Check the files of a "
           "compile_commands.json\n"
           "  clang-f16 lsp           Run the language server\n"
           "  clang-f16-dxc           Compile HLSL, with DXC's flags\n"
           "  clang-f16-nvcc          Compile CUDA, with nvcc's flags\n";
  } else if (Args.hasArg(options::OPT__version)) {
    // After Clang's lines: build systems read the first.
    outs() << "clang-f16 version " << version() << '\n';
  }
}

/// Gives each front-end job \p Extra, ahead of the user's -Xclang arguments.
void extendFrontendJobs(Compilation &C, ArrayRef<const char *> Extra) {
  for (Command &Job : C.getJobs()) {
    opt::ArgStringList Args = Job.getArguments();
    if (Args.empty() || StringRef(Args[0]) != "-cc1")
      continue;
    Args.insert(Args.begin() + 1, Extra.begin(), Extra.end());
    Job.replaceArguments(std::move(Args));
  }
}

/// Clang's driver hands these on only for its own sanitizers.
void forwardSanitizerFlags(Compilation &C) {
  const opt::ArgList &Args = C.getArgs();
  opt::ArgStringList Lists;
  for (const opt::Arg *A : Args.filtered(options::OPT_fsanitize_ignorelist_EQ,
                                         options::OPT_fno_sanitize_ignorelist))
    if (A->getOption().matches(options::OPT_fno_sanitize_ignorelist))
      Lists.clear();
    else
      A->render(Args, Lists);
  const bool OnDevice =
      Args.hasFlag(options::OPT_fgpu_sanitize, options::OPT_fno_gpu_sanitize,
                   /*Default=*/true);
  for (Command &Job : C.getJobs()) {
    opt::ArgStringList Line = Job.getArguments();
    opt::ArgStringList Copy = Line;
    if (Line.empty() || StringRef(Line[0]) != "-cc1" ||
        !extractOptions(Copy).Sanitize.Enabled)
      continue;
    Line.append(Lists);
    if (!OnDevice && is_contained(Line, StringRef("-fcuda-is-device")))
      Line.push_back("-fno-sanitize=f16");
    Job.replaceArguments(std::move(Line));
  }
}

int runIntegratedJob(SmallVectorImpl<const char *> &Argv) {
  // The driver may have set LLVM's options already.
  cl::ResetAllOptionOccurrences();
  return cc1Main(Argv);
}

/// Runs the jobs, and writes a reproducer if one crashes.
int execute(Driver &TheDriver, Compilation &C) {
  if (C.containsError())
    return 1;
  cleanUpOnSignal(C);
  SmallVector<std::pair<int, const Command *>, 4> Failures;
  int Status = TheDriver.ExecuteCompilation(C, Failures);
  for (auto [JobStatus, Job] : Failures) {
    // Death by a signal is negative in a child, and above 128 in this process.
    bool Crashed = JobStatus < 0 || JobStatus == 70 || JobStatus > 128;
    bool Interrupted = is_contained({SIGINT, SIGTERM, SIGHUP}, JobStatus - 128);
    if (Crashed && !Interrupted) {
      if (C.getArgs().getLastArgValue(options::OPT_gen_reproducer_eq) != "off")
        TheDriver.generateCompilationDiagnostics(C, *Job);
      return 1;
    }
    if (!Status)
      Status = JobStatus;
  }
  return Status;
}

/// The driver closes the file of -MJ as it is destroyed, and a write that
/// failed is then a fatal error.
void guardDatabaseFragment(const opt::ArgList &Args) {
  static std::string Path;
  Path = Args.getLastArgValue(options::OPT_MJ);
  if (Path.empty())
    return;
  install_fatal_error_handler([](void *, const char *Message, bool) {
    sys::RemoveFileOnSignal(Path);
    sys::RunInterruptHandlers();
    sys::Process::Exit(fail(Path + ": " + Message), /*NoCleanup=*/true);
  });
}

int clangMain(Arguments &Args, const ParsedClangName &Name,
              StringSaver &Saver) {
  StringSet<> Overrides;
  if (const char *Edits = std::getenv("CCC_OVERRIDE_OPTIONS"))
    applyOverrideOptions(Args, Edits, Overrides, "CCC_OVERRIDE_OPTIONS",
                         &errs());
  forwardPerSideOptions(Args, Saver);
  Options Opts = extractOptions(Args);
  Opts.MayFlush = lastOf(Args, "-mdaz-ftz", "-mno-daz-ftz", false);
  claimFlushFlag(Args);
  SmallVector<const char *, 4> CC1Args = Opts.flags();
  ToolchainDefaults Defaults = findToolchainDefaults(Args);
  for (const std::string &Arg : Defaults.DriverArgs)
    Args.insert(Args.begin() + 1, Arg.c_str());
  for (const std::string &Arg : Defaults.CC1Args)
    CC1Args.push_back(Arg.c_str());

  std::unique_ptr<DiagnosticOptions> DiagOpts = CreateAndPopulateDiagOpts(Args);
  DiagOpts->DiagnosticSuppressionMappingsFile.clear();
  if (Defaults.CoversNewCuda)
    DiagOpts->Warnings.insert(DiagOpts->Warnings.begin(),
                              "no-unknown-cuda-version");
  auto *Printer = new TextDiagnosticPrinter(errs(), *DiagOpts);
  Printer->setPrefix(sys::path::filename(Args[0]).str());
  DiagnosticsEngine Diags(DiagnosticIDs::create(), *DiagOpts, Printer);
  if (!DiagOpts->DiagnosticSerializationFile.empty())
    Diags.setClient(new ChainedDiagnosticConsumer(
        Diags.takeClient(),
        serialized_diags::create(DiagOpts->DiagnosticSerializationFile,
                                 *DiagOpts, /*MergeChildRecords=*/true)));
  ProcessWarningOptions(Diags, *DiagOpts, *vfs::getRealFileSystem(),
                        /*ReportDiags=*/false);

  // Made with the stock path, so that it finds that installation's tools.
  Driver TheDriver(stockClangPath(), sys::getDefaultTargetTriple(), Diags,
                   "clang-f16, the half-precision compiler");
  TheDriver.ClangExecutable = executablePath();
  TheDriver.setTargetAndMode(Name);
  if (lastOf(Args, "-fintegrated-cc1", "-fno-integrated-cc1", true)) {
    TheDriver.CC1Main = runIntegratedJob;
    CrashRecoveryContext::Enable();
  }

  std::unique_ptr<Compilation> C(TheDriver.BuildCompilation(Args));
  printAdditions(C->getArgs());
  extendFrontendJobs(*C, CC1Args);
  forwardSanitizerFlags(*C);
  DependencyMerger Dependencies(*C);
  int Status = execute(TheDriver, *C);
  if (Error Failure = Dependencies.write())
    Status = fail(toString(std::move(Failure)));
  Diags.getClient()->finish();
  guardDatabaseFragment(C->getArgs());
  return Status;
}

} // namespace

void initializeTargets() {
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
}

int driverMain(ArrayRef<const char *> Argv) {
  if (std::error_code Code = sys::Process::FixupStandardFileDescriptors())
    return fail(Code.message());

  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  Arguments Args(Argv);
  ParsedClangName Name = parseProgramName(Args[0]);
  bool IsCL = IsClangCL(getDriverMode(Args[0], Argv.drop_front()));
  if (Error Failure = expandResponseFiles(Args, IsCL, Allocator))
    return fail(toString(std::move(Failure)));
  if (!sys::fs::can_execute(stockClangPath()))
    return fail(Twine(stockClangPath()) +
                " is missing; install the package clang-22");
  if (Args.size() > 1 && StringRef(Args[1]).starts_with("-cc1")) {
    // A job that outlived its driver would write files that nobody removes.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    return cc1Main(Args);
  }

  if (StringRef(Args[0]).ends_with("nvcc"))
    return nvccMain(Args);
  Arguments Named = Args;
  applyProgramName(Name, Named, Saver);
  if (getDriverMode("", ArrayRef(Named).drop_front()) == "dxc")
    return dxcMain(Args);
  return clangMain(Named, Name, Saver);
}

} // namespace f16
