//===- Dependencies.h - One dependency file for all sides -------*- C++ -*-===//

#ifndef CLANG_F16_DRIVER_DEPENDENCIES_H
#define CLANG_F16_DRIVER_DEPENDENCIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace f16 {

struct DependencyStyle {
  bool AddsPhonyTargets; ///< -MP
  bool UsesQuotes;       ///< -MV
};

/// Writes to \p Output the first of the dependency files \p Parts, with what
/// the others add. Writes nothing if one is missing, since its side has failed.
llvm::Error joinDependencyFiles(llvm::ArrayRef<llvm::StringRef> Parts,
                                llvm::StringRef Output, DependencyStyle Style);

/// In Clang the host's dependency file overwrites the devices', so an edit to a
/// header that only a device includes rebuilds nothing. This gives each side a
/// temporary file, and joins them.
class DependencyMerger {
public:
  /// Redirects the jobs of \p C, which must not have run yet.
  explicit DependencyMerger(clang::driver::Compilation &C);

  /// Writes the dependency file of each source whose sides have all been read.
  llvm::Error write() const;

private:
  struct Source {
    std::string Output;
    llvm::SmallVector<llvm::StringRef> Parts; ///< The host's comes first.
  };

  const clang::driver::Compilation &C;
  std::vector<Source> Sources;
  DependencyStyle Style;
};

} // namespace f16

#endif
