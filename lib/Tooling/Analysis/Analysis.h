//===- Analysis.h - Running the front end on one side -----------*- C++ -*-===//
//
// These change the working directory, free nothing and may crash, so they
// belong in a ProcessPool.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_TOOLING_ANALYSIS_ANALYSIS_H
#define CLANG_F16_TOOLING_ANALYSIS_ANALYSIS_H

#include "../Commands/Sides.h"
#include "Finding.h"

namespace f16 {

/// The directives that open a file, compiled once for many readings of it.
struct Preamble {
  std::string Text;
  bool EndsAtStartOfLine = false;
  int Descriptor = -1; ///< Of the file that holds the compiled form.

  /// The preamble of \p Source, not yet compiled.
  static Preamble of(llvm::StringRef Source);
};

struct Analysis {
  std::vector<Finding> Findings;
  bool HidesErrors = false; ///< Side::OnlyF16 left some out of Findings.
  bool LacksHeader = false; ///< An #include found no file.
  /// From analyzeBuffer: each 16-bit constant, with its description.
  std::vector<Remark> Constants;
  /// From analyzeBuffer and compilePreamble: the files that were included.
  std::vector<std::string> Dependencies;
  /// From compilePreamble: whether it is usable.
  bool Compiled = false;

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.Findings, Self.HidesErrors, Self.LacksHeader,
                    Self.Constants, Self.Dependencies, Self.Compiled);
  }
};

/// Reads the saved file. \p Colors asks for them in Finding::Text.
Analysis analyzeFile(const Side &Source, bool Colors);

/// Reads \p Text in place of the saved file. If \p Compiled is given, \p Text
/// must start with it, and the findings in that part are not repeated.
Analysis analyzeBuffer(const Side &Source, llvm::StringRef Text,
                       const Preamble *Compiled);

/// Writes the compiled form of \p Start to its descriptor.
Analysis compilePreamble(const Side &Source, const Preamble &Start);

} // namespace f16

#endif
