//===- Document.h - An open buffer and its analysis -------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_LSP_DOCUMENT_H
#define CLANG_F16_TOOLING_LSP_DOCUMENT_H

#include "../Analysis/Analysis.h"
#include "../ProcessPool.h"
#include "Projects.h"

namespace f16 {

/// Keeps the analysis of a buffer in step with its text and its commands:
///
///   setCommands -> plan -> for each side: preamble -> rest -> OnReady
///   setText ---------------^
///
/// Either call ends the work that it makes stale.
class Document {
public:
  /// \p OnReady runs each time that result() is new.
  Document(ProcessPool &Pool, std::string Path, std::string Text,
           llvm::unique_function<void()> OnReady);
  ~Document();

  /// The baseline of \p Home must outlive this.
  void setCommands(std::vector<Entry> Entries, const Project &Home);
  void setText(std::string NewText);
  /// Reads the buffer again if a header that it includes may have changed.
  void refresh();

  /// The findings and constants of all sides; null while there is work to do.
  const Analysis *result() const { return Result ? &*Result : nullptr; }

private:
  class Reader;

  void usePlan(Plan P);
  /// Whether a finished reading may be out of date, so that restart() is due.
  bool dropStaleWork();
  void restart();
  void finishIfDone();

  ProcessPool &Pool;
  std::string Path, Text;
  llvm::unique_function<void()> OnReady;
  const Baseline *Known = nullptr;
  bool IsPlanned = false;
  bool OwesRefresh = false; ///< It was asked for during the work.
  std::vector<std::string> PlanErrors;
  std::vector<std::unique_ptr<Reader>> Readers; ///< One for each side.
  std::optional<Analysis> Result;
};

} // namespace f16

#endif
