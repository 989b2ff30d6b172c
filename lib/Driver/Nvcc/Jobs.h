//===- Jobs.h - Running the tools of a CUDA build ---------------*- C++ -*-===//

#ifndef CLANG_F16_DRIVER_NVCC_JOBS_H
#define CLANG_F16_DRIVER_NVCC_JOBS_H

#include "clang-f16/Nvcc/Command.h"
#include <functional>

namespace f16::nvcc {

struct Job {
  /// The program's path comes first. Empty for a step that is done in place.
  Arguments Args;
  /// A lasting file that the program writes bit by bit. It is removed if the
  /// job fails or is interrupted.
  std::string Exposed = {};
  std::function<llvm::Error()> InPlace = nullptr;
};

/// Jobs that follow each other.
using Chain = std::vector<Job>;
/// Chains that may run side by side. A stage starts when the last has ended.
using Stage = std::vector<Chain>;

/// \p Args as a shell would take them.
std::string quoted(llvm::ArrayRef<std::string> Args);

/// Runs \p Stages as \p C's --threads, --verbose and --dryrun say. After a
/// failure nothing more is started. Returns the first failure's exit status.
int runStages(llvm::ArrayRef<Stage> Stages, const Command &C);

/// What \p Args prints, or nothing if it fails.
std::optional<std::string> outputOf(llvm::ArrayRef<std::string> Args);

/// Prints an error of the driver's own, and returns 1.
int fail(const llvm::Twine &Message);

} // namespace f16::nvcc

#endif
