//===- CC1.cpp - One front-end job ----------------------------------------===//

#include "Interrupts.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Basic/Options.h"
#include "clang-f16/Driver/Driver.h"
#include "clang-f16/Frontend/Action.h"
#include "clang-f16/HLSL/Action.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/CodeGen/ObjectFilePCHContainerWriter.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Serialization/ObjectFilePCHContainerReader.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace llvm;

namespace f16 {
namespace {

/// Turns a fatal error of the back end into a diagnostic, and removes the
/// outputs that were begun.
void reportFatalError(void *Instance, const char *Message, bool IsCrash) {
  auto &CI = *static_cast<CompilerInstance *>(Instance);
  CI.getDiagnostics().Report(diag::err_fe_error_backend) << Message;
  // A failure to write either of these comes here, with the file cut short.
  for (StringRef Path : {CI.getDependencyOutputOpts().OutputFile,
                         CI.getFrontendOpts().TimeTracePath})
    if (Path != "-")
      sys::RemoveFileOnSignal(Path);
  sys::RunInterruptHandlers();
  // A full disk is no reason for a bug report.
  if (CrashRecoveryContext *Recovery = CrashRecoveryContext::GetCurrent())
    Recovery->DumpStackAndCleanupOnFailure = IsCrash;
  // The driver takes status 70 as a request for a crash report.
  sys::Process::Exit(IsCrash ? 70 : 1);
}

/// Whether the job only prints facts about Clang, and compiles nothing.
bool isQuery(const CompilerInvocation &Invocation) {
  const FrontendOptions &Frontend = Invocation.getFrontendOpts();
  const AnalyzerOptions &Analyzer = Invocation.getAnalyzerOpts();
  return Frontend.ShowHelp || Frontend.ShowVersion ||
         Frontend.PrintSupportedCPUs || Frontend.PrintSupportedExtensions ||
         Frontend.PrintEnabledExtensions || Analyzer.ShowCheckerHelp ||
         Analyzer.ShowCheckerHelpAlpha || Analyzer.ShowCheckerHelpDeveloper ||
         Analyzer.ShowCheckerOptionList ||
         Analyzer.ShowCheckerOptionAlphaList ||
         Analyzer.ShowCheckerOptionDeveloperList ||
         Analyzer.ShowEnabledCheckerList || Analyzer.ShowConfigOptionsList;
}

int runStockClang(ArrayRef<const char *> Argv) {
  SmallVector<StringRef> Args(Argv.begin(), Argv.end());
  Args[0] = stockClangPath();
  return sys::ExecuteAndWait(Args[0], Args);
}

void applyLLVMArguments(ArrayRef<std::string> LLVMArgs) {
  if (LLVMArgs.empty())
    return;
  SmallVector<const char *> Argv = {"clang (LLVM option parsing)"};
  for (const std::string &Arg : LLVMArgs)
    Argv.push_back(Arg.c_str());
  cl::ParseCommandLineOptions(Argv.size(), Argv.data());
}

bool compile(CompilerInstance &CI, const Options &Opts) {
  TimeTraceScope Trace("ExecuteCompiler");
  if (CI.getCodeGenOpts().TimePasses)
    CI.createFrontendTimer();
  TimeRegion Timer(CI.getCodeGenOpts().TimePasses ? &CI.getFrontendTimer()
                                                  : nullptr);

  // Plugins first: they may define LLVM options.
  CI.LoadRequestedPlugins();
  applyLLVMArguments(CI.getFrontendOpts().LLVMArgs);
  if (CI.getDiagnostics().hasErrorOccurred())
    return false;

  std::unique_ptr<FrontendAction> Action = isShader(CI.getInvocation())
                                               ? hlsl::createAction(CI, Opts)
                                               : CreateFrontendAction(CI);
  if (!Action)
    return false;
  Action =
      hlsl::wrapAction(wrapAction(std::move(Action), Opts), CI.getInvocation());
  bool Succeeded = CI.ExecuteAction(*Action);
  if (CI.getFrontendOpts().DisableFree)
    BuryPointer(std::move(Action));
  return Succeeded;
}

bool writeTimeTrace(StringRef Path) {
  Error Failure = timeTraceProfilerWrite(Path, /*FallbackFileName=*/"");
  timeTraceProfilerCleanup();
  bool Succeeded = !Failure;
  logAllUnhandledErrors(std::move(Failure), errs(), "error: ");
  return Succeeded;
}

} // namespace

int cc1Main(ArrayRef<const char *> Argv) {
  // The assembler and the other integrated tools have no 16-bit business.
  if (StringRef(Argv[1]) != "-cc1")
    return runStockClang(Argv);

  SmallVector<const char *, 256> Args(Argv);
  Options Opts = extractOptions(Args);

  // The arguments say how to print diagnostics, so theirs wait in a buffer.
  TextDiagnosticBuffer Pending;
  DiagnosticOptions PendingOpts;
  DiagnosticsEngine PendingDiags(DiagnosticIDs::create(), PendingOpts, &Pending,
                                 /*ShouldOwnClient=*/false);
  auto Invocation = std::make_shared<CompilerInvocation>();
  bool Parsed = CompilerInvocation::CreateFromArgs(
      *Invocation, ArrayRef(Args).drop_front(), PendingDiags, stockClangPath());
  if (isQuery(*Invocation))
    return runStockClang(Args);

  HeaderSearchOptions &Search = Invocation->getHeaderSearchOpts();
  if (Search.UseBuiltinIncludes && Search.ResourceDir.empty())
    Search.ResourceDir = GetResourcesPath(stockClangPath());
  prepareInvocation(*Invocation, Opts);
  hlsl::prepareInvocation(*Invocation);

  auto Containers = std::make_shared<PCHContainerOperations>();
  Containers->registerWriter(std::make_unique<ObjectFilePCHContainerWriter>());
  Containers->registerReader(std::make_unique<ObjectFilePCHContainerReader>());
  auto CI = std::make_unique<CompilerInstance>(Invocation, Containers);
  CI->createVirtualFileSystem(vfs::getRealFileSystem(), &Pending);
  CI->createDiagnostics();
  Pending.FlushDiagnostics(CI->getDiagnostics());
  if (!Parsed) {
    CI->getDiagnosticClient().finish();
    return 1;
  }

  const FrontendOptions &Frontend = CI->getFrontendOpts();
  if (!Frontend.TimeTracePath.empty())
    timeTraceProfilerInitialize(Frontend.TimeTraceGranularity, Argv[0],
                                Frontend.TimeTraceVerbose);
  cleanUpOnSignal(*CI);
  if (isShader(*Invocation))
    stopAtCrashAfterError(*CI);
  ScopedFatalErrorHandler Handler(reportFatalError, CI.get());
  bool Succeeded = compile(*CI, Opts);
  TimerGroup::printAll(errs());
  TimerGroup::clearAll();
  if (timeTraceProfilerEnabled())
    Succeeded &= writeTimeTrace(Frontend.TimeTracePath);
  // When a write fails, Clang forgets the temporary file that it was filling.
  if (!Succeeded)
    sys::RunInterruptHandlers();
  if (Frontend.DisableFree)
    BuryPointer(std::move(CI));
  return Succeeded ? 0 : 1;
}

} // namespace f16
