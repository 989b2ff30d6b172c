//===- Answers.h - An analysis in the protocol's terms ----------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_LSP_ANSWERS_H
#define CLANG_F16_TOOLING_LSP_ANSWERS_H

#include "../Analysis/Analysis.h"
#include "llvm/Support/LSP/Protocol.h"

namespace f16 {

/// What the editor is told about the buffer \p Uri, given its analysis.
class Answers {
public:
  Answers(const llvm::lsp::URIForFile &Uri, const Analysis &Result);

  /// The findings in the buffer, and those elsewhere that it causes.
  llvm::json::Array diagnostics() const;
  /// The fixes of the diagnostics that touch \p Selection.
  llvm::json::Array codeActions(llvm::lsp::Range Selection) const;
  /// The innermost constant at \p Cursor, or null.
  llvm::json::Value hover(llvm::lsp::Position Cursor) const;

private:
  std::optional<llvm::lsp::Range> placeOf(const Finding &F) const;
  llvm::json::Object diagnostic(const Finding &F, llvm::lsp::Range Place) const;
  llvm::json::Object workspaceEdit(llvm::ArrayRef<Edit> Fix) const;
  std::string uriOf(const Span &Where) const;

  const llvm::lsp::URIForFile &Uri;
  std::string File;
  const Analysis &Result;
};

} // namespace f16

#endif
