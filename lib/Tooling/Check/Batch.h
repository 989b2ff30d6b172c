//===- Batch.h - Reading every side of every entry --------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_CHECK_BATCH_H
#define CLANG_F16_TOOLING_CHECK_BATCH_H

#include "../Analysis/Finding.h"
#include "Selection.h"
#include <set>

namespace f16 {

struct BatchResult {
  std::vector<Finding> Findings;
  /// The files that were read, or should have been.
  std::set<std::string> Checked;
  /// Those of them whose errors are not among the findings.
  std::set<std::string> Unparsed;
  /// Those in other languages.
  std::set<std::string> Skipped;
};

/// Reads \p Items in up to \p Jobs child processes at a time, and shows the
/// progress. \p Colors asks for them in Finding::Text.
BatchResult readAll(llvm::ArrayRef<Selection::Item> Items, unsigned Jobs,
                    bool Colors);

} // namespace f16

#endif
