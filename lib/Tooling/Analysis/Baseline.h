//===- Baseline.h - Warnings that a project already knows of ----*- C++ -*-===//
//
// A warning is known by its file, its name and the text of its line without the
// white space. So it stays known when the line moves or is indented, and when
// its message is reworded.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_TOOLING_ANALYSIS_BASELINE_H
#define CLANG_F16_TOOLING_ANALYSIS_BASELINE_H

#include "Finding.h"

namespace f16 {

class Baseline {
public:
  /// Reads the file at the absolute \p Path. An error names it and the cause.
  static llvm::Expected<Baseline> load(llvm::StringRef Path);
  /// Replaces the file at the absolute \p Path in one step.
  llvm::Error save(llvm::StringRef Path) const;

  /// Records the warnings among \p Findings that are not known yet. A true
  /// error never becomes known.
  void learn(std::vector<Finding> Findings);
  /// Drops the records of each file that \p IsStale accepts.
  void forget(llvm::function_ref<bool(const std::string &)> IsStale);

  /// Removes one finding for each record that has one, and returns how many.
  size_t removeKnown(std::vector<Finding> &Findings) const;

private:
  /// A canonicalPath, a warning's name and a line without its white space.
  using Key = std::tuple<std::string, std::string, std::string>;
  static Key keyOf(const Finding &F);

  std::map<Key, std::vector<Excerpt>> Records;
};

} // namespace f16

#endif
