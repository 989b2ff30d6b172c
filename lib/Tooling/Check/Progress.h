//===- Progress.h - Showing how far check has come --------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_CHECK_PROGRESS_H
#define CLANG_F16_TOOLING_CHECK_PROGRESS_H

#include "llvm/ADT/StringRef.h"
#include <chrono>
#include <string>

namespace f16 {

/// One line on standard error, if that is a terminal. It is redrawn in place,
/// and leaves nothing behind.
class Progress {
public:
  explicit Progress(size_t Total);
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  /// Call it at least once a second. \p Current is a file that is being read.
  void update(size_t Finished, size_t Found, llvm::StringRef Current);

private:
  size_t Total;
  bool IsOn;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
  std::string Shown;
};

} // namespace f16

#endif
