//===- Jobs.cpp - Running the tools of a CUDA build -----------------------===//

#include "Jobs.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace f16::nvcc {
namespace {

/// Not by LLVM's library, since the child must end if the driver is killed.
pid_t spawn(const Arguments &Args) {
  auto Argv = map_to_vector(
      Args, [](const std::string &A) { return const_cast<char *>(A.c_str()); });
  Argv.push_back(nullptr);
  const pid_t Child = fork();
  if (Child != 0)
    return Child;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  execvp(Argv[0], Argv.data());
  _exit(fail("cannot run '" + Args[0] + "': " + strerror(errno)));
}

class Runner {
public:
  explicit Runner(const Command &C)
      : C(C), Most(hardware_concurrency(C.Threads).compute_thread_count()) {}

  int run(const Stage &Chains) {
    for (const Chain &Jobs : Chains) {
      while (Running.size() >= Most)
        finishOne();
      start(Jobs);
    }
    while (!Running.empty())
      finishOne();
    return Status;
  }

private:
  /// Takes the steps of \p Jobs up to the first that needs waiting for.
  void start(ArrayRef<Job> Jobs) {
    for (; !Jobs.empty() && Status == 0; Jobs = Jobs.drop_front()) {
      const Job &J = Jobs.front();
      if ((C.Verbose || C.DryRun) && !J.Args.empty())
        errs() << "#$ " << quoted(J.Args) << '\n';
      if (C.DryRun)
        continue;
      if (J.InPlace) {
        if (Error Failure = J.InPlace())
          Status = fail(toString(std::move(Failure)));
        continue;
      }
      if (!J.Exposed.empty())
        sys::RemoveFileOnSignal(J.Exposed);
      if (const pid_t Child = spawn(J.Args); Child > 0)
        Running[Child] = Jobs;
      else
        Status = fail("cannot run '" + J.Args[0] + "': " + strerror(errno));
      return;
    }
  }

  void finishOne() {
    int How = 0;
    const pid_t Child = sys::RetryAfterSignal(-1, waitpid, -1, &How, 0);
    if (Child < 0) {
      Running.clear();
      Status = fail(Twine("cannot wait for a tool: ") + strerror(errno));
    }
    const ArrayRef<Job> Jobs = Running.lookup(Child);
    if (!Running.erase(Child))
      return;
    const Job &J = Jobs.front();
    sys::DontRemoveFileOnSignal(J.Exposed);
    if (WIFEXITED(How) && WEXITSTATUS(How) == 0)
      return start(Jobs.drop_front());
    if (sys::fs::is_regular_file(J.Exposed))
      consumeError(errorCodeToError(sys::fs::remove(J.Exposed)));
    const int Code =
        WIFEXITED(How)
            ? WEXITSTATUS(How)
            : fail(sys::path::filename(J.Args[0]) +
                   " was ended by a signal: " + strsignal(WTERMSIG(How)));
    Status = Status ? Status : Code;
  }

  const Command &C;
  const unsigned Most;
  /// The rest of each chain, from the job that is running.
  DenseMap<pid_t, ArrayRef<Job>> Running;
  int Status = 0;
};

} // namespace

int fail(const Twine &Message) {
  WithColor::error(errs(), "clang-f16-nvcc") << Message << '\n';
  return 1;
}

std::string quoted(ArrayRef<std::string> Args) {
  std::string Text;
  raw_string_ostream Out(Text);
  interleave(
      Args, Out,
      [&](const std::string &Arg) { sys::printArg(Out, Arg, /*Quote=*/false); },
      " ");
  return Text;
}

int runStages(ArrayRef<Stage> Stages, const Command &C) {
  // An ignored SIGCHLD is inherited, and would hide each tool's status.
  std::signal(SIGCHLD, SIG_DFL);
  Runner R(C);
  for (const Stage &Chains : Stages)
    if (const int Status = R.run(Chains))
      return Status;
  return 0;
}

std::optional<std::string> outputOf(ArrayRef<std::string> Args) {
  SmallString<128> Path;
  if (sys::fs::createTemporaryFile("answer", "txt", Path))
    return std::nullopt;
  const FileRemover Remover(Path);
  if (sys::ExecuteAndWait(Args.front(), to_vector_of<StringRef>(Args),
                          std::nullopt, {StringRef(), Path.str(), StringRef()}))
    return std::nullopt;
  auto Text = MemoryBuffer::getFile(Path);
  return Text ? std::optional((*Text)->getBuffer().trim().str()) : std::nullopt;
}

} // namespace f16::nvcc
