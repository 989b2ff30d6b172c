//===- Finding.h - Diagnostics that outlive their compilation ---*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_ANALYSIS_FINDING_H
#define CLANG_F16_TOOLING_ANALYSIS_FINDING_H

#include "../Records.h"
#include <map>

namespace f16 {

struct Position {
  uint64_t Offset = 0; ///< In bytes.
  int Line = 0;        ///< From 1, whatever #line says.
  int Column = 0;      ///< From 1, in bytes, as Clang prints it.
  int UTF16Column = 0; ///< From 1, not counting a byte-order mark.

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.Offset, Self.Line, Self.Column, Self.UTF16Column);
  }
};

/// From Begin up to End. Both are zero if it stands for the whole file.
struct Span {
  std::string File; ///< A canonicalPath, or empty for no place at all.
  Position Begin, End;

  auto key() const { return std::tie(File, Begin.Offset, End.Offset); }

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.File, Self.Begin, Self.End);
  }
};

struct Edit {
  Span Where;
  std::string Text;
  uint64_t FileHash = 0; ///< hashText of the contents that Where refers to.

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.Where, Self.Text, Self.FileHash);
  }
};

/// A message at a place: a note, or the body of a finding.
struct Remark {
  Span Where;
  std::string Message;
  std::vector<Edit> Fix; ///< To be applied together or not at all.

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.Where, Self.Message, Self.Fix);
  }
};

/// The source at a finding, trimmed.
struct Excerpt {
  std::string Line;
  std::string Above; ///< The last line before it that is not blank.

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.Line, Self.Above);
  }
};

struct Finding : Remark {
  bool IsError = true;
  std::string Name; ///< The warning's, without -W; empty for a true error.
  std::vector<Remark> Notes;
  Span Include;     ///< The main file's #include that leads here, if any.
  std::string Text; ///< All of it, as Clang prints it.
  Excerpt Source;

  llvm::StringRef severity() const { return IsError ? "error" : "warning"; }

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.Where, Self.Message, Self.Fix, Self.IsError, Self.Name,
                    Self.Notes, Self.Include, Self.Text, Self.Source);
  }
};

/// The error that \p File, or its side \p SideName, could not be checked.
Finding makeFailure(llvm::StringRef File, llvm::StringRef SideName,
                    const llvm::Twine &Cause);

uint64_t hashText(llvm::StringRef Text);

/// Holds each finding once, however many sides and files gave it.
class FindingSet {
public:
  /// Of two equal findings an error stays, and else the one of lower \p Rank.
  /// So the result does not depend on the order of these calls.
  void add(Finding F, uint64_t Rank);

  /// In the order of file, then position.
  std::vector<Finding> take();

  size_t size() const { return Findings.size(); }

private:
  using Key = std::tuple<std::string, uint64_t, std::string>;
  std::map<Key, std::pair<Finding, uint64_t>> Findings;
};

} // namespace f16

#endif
