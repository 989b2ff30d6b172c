//===- Fix.h - Applying fix-its to files ------------------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_CHECK_FIX_H
#define CLANG_F16_TOOLING_CHECK_FIX_H

#include "../Analysis/Finding.h"

namespace f16 {

struct FixResult {
  std::vector<const Finding *> Fixed;
  /// One for each file that is left as it was.
  std::vector<Finding> Failures;
};

/// Applies the fix-its of the f16 warnings among \p Findings. A fix that
/// overlaps an earlier one is left out, and an edit that several findings share
/// is made once. Each file is replaced in one step.
FixResult applyFixes(llvm::ArrayRef<Finding> Findings);

} // namespace f16

#endif
