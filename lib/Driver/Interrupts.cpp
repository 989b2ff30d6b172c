//===- Interrupts.cpp - Leaving no files behind on a signal ---------------===//

#include "Interrupts.h"
#include "clang/Driver/Compilation.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/VirtualOutputBackends.h"
#include <csignal>

using namespace clang::driver;
using namespace llvm;

namespace f16 {
namespace {

/// The lasting files that \p Job writes in place. A front-end job has none: it
/// renames a finished file over the old one.
SmallVector<StringRef> exposedOutputs(const Compilation &C,
                                      const Command &Job) {
  SmallVector<StringRef> Outputs;
  const opt::ArgStringList &Args = Job.getArguments();
  if (!Args.empty() && StringRef(Args[0]) == "-cc1")
    return Outputs;
  for (StringRef Output : Job.getOutputFilenames())
    if (Output != "-" && !is_contained(C.getTempFiles(), Output))
      Outputs.push_back(Output);
  return Outputs;
}

void watchOutputs(const Compilation &C, JobList::const_iterator Job) {
  if (Job != C.getJobs().end())
    for (StringRef Output : exposedOutputs(C, *Job))
      sys::RemoveFileOnSignal(Output);
}

class WatchedOutputs final : public vfs::OnDiskOutputBackend {
  IntrusiveRefCntPtr<OutputBackend> cloneImpl() const override {
    return makeIntrusiveRefCnt<WatchedOutputs>();
  }

  Expected<std::unique_ptr<vfs::OutputFileImpl>>
  createFileImpl(StringRef Path,
                 std::optional<vfs::OutputConfig> Config) override {
    if (Config)
      Config->setDiscardOnSignal();
    return OnDiskOutputBackend::createFileImpl(Path, Config);
  }
};

const clang::DiagnosticsEngine *WatchedDiagnostics;
struct sigaction ReportCrash;

void onCrash(int Signal) {
  if (WatchedDiagnostics->hasErrorOccurred()) {
    errs() << "note: the errors above keep the compiler from going on\n";
    sys::RunInterruptHandlers();
    std::_Exit(1);
  }
  sigaction(Signal, &ReportCrash, nullptr);
  std::raise(Signal);
}

} // namespace

void stopAtCrashAfterError(clang::CompilerInstance &CI) {
  // It is never freed, so that the handler can always read it.
  CI.getDiagnostics().Retain();
  WatchedDiagnostics = &CI.getDiagnostics();
  struct sigaction Action = {};
  Action.sa_handler = onCrash;
  Action.sa_flags = SA_ONSTACK;
  // LLVM has one handler for both.
  for (int Signal : {SIGSEGV, SIGILL})
    sigaction(Signal, &Action, &ReportCrash);
}

void cleanUpOnSignal(clang::CompilerInstance &CI) {
  CI.setOutputManager(makeIntrusiveRefCnt<WatchedOutputs>());
}

void cleanUpOnSignal(Compilation &C) {
  for (const char *File : C.getTempFiles())
    sys::RemoveFileOnSignal(File);

  const Compilation &Plan = C;
  watchOutputs(Plan, Plan.getJobs().begin());
  C.setPostCallback([&Plan](const Command &Done, int Status) {
    for (StringRef Output : exposedOutputs(Plan, Done))
      sys::DontRemoveFileOnSignal(Output);
    auto IsDone = [&](const Command &Job) { return &Job == &Done; };
    // After a failure the next job may be skipped, and its old output is whole.
    if (Status == 0)
      watchOutputs(Plan, std::next(find_if(Plan.getJobs(), IsDone)));
  });
}

} // namespace f16
