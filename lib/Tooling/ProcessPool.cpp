//===- ProcessPool.cpp - Work done in child processes ---------------------===//

#include "ProcessPool.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace f16 {
namespace {

[[noreturn]] void runChild(function_ref<json::Value()> Work, int Pipe) {
  // A parse that never ends must not outlive a killed parent.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Standard input and output carry the parent's protocol or report.
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  raw_fd_ostream Out(Pipe, /*shouldClose=*/false);
  Out << Work();
  Out.flush();
  _exit(Out.has_error());
}

} // namespace

ProcessPool::~ProcessPool() {
  while (!Running.empty())
    cancel(Running.front().Job.Owner);
}

void ProcessPool::cancel(const void *Owner) {
  erase_if(Waiting, [&](const Task &Job) { return Job.Owner == Owner; });
  Running.remove_if([&](const Child &C) {
    if (C.Job.Owner != Owner)
      return false;
    kill(C.Process, SIGKILL);
    reap(C);
    return true;
  });
}

bool ProcessPool::wait(int Input, int Milliseconds) {
  while (!Waiting.empty() && Running.size() < Limit) {
    Task Job = std::move(Waiting.front());
    Waiting.pop_front();
    start(std::move(Job));
  }
  if (Running.empty() && Input < 0)
    return false;

  SmallVector<pollfd> Watched = {{Input, POLLIN, 0}};
  for (const Child &C : Running)
    Watched.push_back({C.Pipe, POLLIN, 0});
  if (poll(Watched.data(), Watched.size(), Milliseconds) <= 0)
    return false;
  // Input first: it may make the children's results stale.
  if (Watched.front().revents)
    return true;
  for (const pollfd &Event : drop_begin(Watched))
    if (Event.revents)
      receive(Event.fd);
  return false;
}

void ProcessPool::start(Task Job) {
  auto Fail = [&](int Cause) {
    Job.Done(
        createStringError("cannot start a process: " + sys::StrError(Cause)));
  };
  int Ends[2];
  if (pipe(Ends) != 0)
    return Fail(errno);
  pid_t Process = fork();
  if (Process == 0)
    runChild(Job.Work, Ends[1]);
  int Cause = errno;
  close(Ends[1]);
  if (Process < 0) {
    close(Ends[0]);
    return Fail(Cause);
  }
  Running.push_back({std::move(Job), Process, Ends[0], ""});
}

void ProcessPool::receive(int Pipe) {
  auto C = find_if(Running, [&](const Child &C) { return C.Pipe == Pipe; });
  if (C == Running.end())
    return; // An earlier callback cancelled it.
  char Block[1 << 16];
  ssize_t Count =
      sys::RetryAfterSignal(-1, read, Pipe, &Block[0], sizeof(Block));
  if (Count > 0) {
    C->Received.append(Block, Count);
    return;
  }

  Child Ended = std::move(*C);
  Running.erase(C);
  int Status = reap(Ended);
  if (WIFSIGNALED(Status))
    Ended.Job.Done(createStringError("clang-f16 crashed (%s)",
                                     strsignal(WTERMSIG(Status))));
  else if (WEXITSTATUS(Status) != 0)
    Ended.Job.Done(createStringError("clang-f16 crashed (exit status %d)",
                                     WEXITSTATUS(Status)));
  else
    Ended.Job.Done(std::move(Ended.Received));
}

int ProcessPool::reap(const Child &C) {
  close(C.Pipe);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, C.Process, &Status, 0);
  return Status;
}

} // namespace f16
