//===- ProcessPool.h - Work done in child processes -------------*- C++ -*-===//
//
// Clang can crash on broken code, cannot be interrupted, and is slow to free
// what it allocates. A forked child solves all three, and starts without the
// cost of loading the libraries again.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_TOOLING_PROCESSPOOL_H
#define CLANG_F16_TOOLING_PROCESSPOOL_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/JSON.h"
#include <deque>
#include <list>
#include <sys/types.h>

namespace f16 {

/// The process that holds a pool must have one thread only. Callbacks run
/// inside wait(), and may add and cancel tasks.
class ProcessPool {
public:
  explicit ProcessPool(unsigned Limit) : Limit(Limit) {}
  ProcessPool(const ProcessPool &) = delete;
  ProcessPool &operator=(const ProcessPool &) = delete;
  ~ProcessPool();

  /// Runs \p Work in a child, ahead of the tasks that still wait. \p Done gets
  /// its result, which travels as JSON, or an error saying how the child died.
  template <typename T>
  void add(const void *Owner, llvm::unique_function<T()> Work,
           llvm::unique_function<void(llvm::Expected<T>)> Done) {
    Waiting.push_front(
        {Owner,
         [Work = std::move(Work)]() mutable -> llvm::json::Value {
           return Work();
         },
         [Done = std::move(Done)](llvm::Expected<std::string> Text) mutable {
           Done(Text ? llvm::json::parse<T>(*Text) : Text.takeError());
         }});
  }

  /// Ends the tasks of \p Owner, without calling back.
  void cancel(const void *Owner);

  bool isIdle() const { return Waiting.empty() && Running.empty(); }

  /// Starts what fits, then sleeps until a child has news, the descriptor
  /// \p Input can be read or \p Milliseconds pass; -1 stands for neither.
  /// Returns whether \p Input can be read.
  bool wait(int Input = -1, int Milliseconds = -1);

private:
  struct Task {
    const void *Owner;
    llvm::unique_function<llvm::json::Value()> Work;
    llvm::unique_function<void(llvm::Expected<std::string>)> Done;
  };
  struct Child {
    Task Job;
    pid_t Process;
    int Pipe;
    std::string Received;
  };

  void start(Task Job);
  /// Reads from the child with this pipe, and calls back if that is all.
  void receive(int Pipe);
  /// Waits for \p C to end, and returns its status.
  static int reap(const Child &C);

  unsigned Limit;
  std::deque<Task> Waiting;
  std::list<Child> Running;
};

} // namespace f16

#endif
