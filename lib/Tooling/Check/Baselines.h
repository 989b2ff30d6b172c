//===- Baselines.h - The baselines of one run of check ----------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_CHECK_BASELINES_H
#define CLANG_F16_TOOLING_CHECK_BASELINES_H

#include "../Analysis/Baseline.h"
#include "Batch.h"

namespace f16 {

/// Folders with settings of their own may name different files.
class Baselines {
public:
  /// Reads those that \p Items name. For \p Writing there must be exactly one,
  /// which need not exist yet.
  static llvm::Expected<Baselines> load(llvm::ArrayRef<Selection::Item> Items,
                                        bool Writing);

  /// Records the warnings of \p Work. \p IsWhole says that it covers the whole
  /// database, and not only some files.
  llvm::Error write(const BatchResult &Work, bool IsWhole);

  /// As in Baseline.
  size_t removeKnown(std::vector<Finding> &Findings) const;

private:
  std::map<std::string, Baseline> ByPath;
};

} // namespace f16

#endif
