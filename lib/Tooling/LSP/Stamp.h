//===- Stamp.h - Noticing that a file has changed ---------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_LSP_STAMP_H
#define CLANG_F16_TOOLING_LSP_STAMP_H

#include "llvm/Support/FileSystem.h"

namespace f16 {

/// A file's path, and how it looked when this was made.
struct Stamp {
  Stamp() = default;
  explicit Stamp(std::string File) : Path(std::move(File)) {
    llvm::sys::fs::file_status Status;
    if (llvm::sys::fs::status(Path, Status))
      return;
    Modified = Status.getLastModificationTime();
    Size = Status.getSize();
  }

  bool operator==(const Stamp &Other) const {
    return Path == Other.Path && Modified == Other.Modified &&
           Size == Other.Size;
  }
  bool isCurrent() const { return *this == Stamp(Path); }

  std::string Path;
  llvm::sys::TimePoint<> Modified;
  uint64_t Size = 0;
};

} // namespace f16

#endif
