//===- Document.h - An open buffer and its analysis -------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_LSP_DOCUMENT_H
#define CLANG_F16_TOOLING_LSP_DOCUMENT_H

#include "../Analysis/Analysis.h"
#include "../ProcessPool.h"
#include "Stamp.h"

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

  void setCommands(std::vector<Entry> Entries);
  void setText(std::string NewText);
  /// Reads the buffer again if a header that it includes may have changed.
  void refresh();

  /// The findings and constants of all sides; null while there is work to do.
  const Analysis *result() const { return Result ? &*Result : nullptr; }

private:
  class Reader;

  void usePlan(Plan P);
  void restart();
  void finishIfDone();

  ProcessPool &Pool;
  std::string Path, Text;
  llvm::unique_function<void()> OnReady;
  bool IsPlanned = false;
  std::vector<std::string> PlanErrors;
  std::vector<std::unique_ptr<Reader>> Readers; ///< One for each side.
  std::optional<Analysis> Result;
};

} // namespace f16

#endif
