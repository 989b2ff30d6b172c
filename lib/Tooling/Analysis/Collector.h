//===- Collector.h - Clang's diagnostics as findings ------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_ANALYSIS_COLLECTOR_H
#define CLANG_F16_TOOLING_ANALYSIS_COLLECTOR_H

#include "Analysis.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"

namespace f16 {

/// Where \p Range is written, or no place if that is not one stretch of a file.
Span toSpan(clang::CharSourceRange Range, const clang::SourceManager &Sources,
            const clang::LangOptions &Lang);

class Collector : public clang::DiagnosticConsumer {
public:
  /// \p Source and \p Opts must outlive it.
  Collector(const Side &Source, clang::DiagnosticOptions &Opts,
            Analysis &Result);

  void BeginSourceFile(const clang::LangOptions &Lang,
                       const clang::Preprocessor *PP) override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  /// Whether to report \p Info, which is no note. Result learns what is not.
  bool admit(clang::DiagnosticsEngine::Level Level,
             const clang::Diagnostic &Info);
  Remark makeRemark(const clang::Diagnostic &Info) const;
  std::vector<Edit> makeFix(const clang::Diagnostic &Info) const;

  const Side &Source;
  Analysis &Result;
  const clang::LangOptions *Lang = nullptr;
  const clang::Preprocessor *PP = nullptr;
  bool SkipsNotes = true;
  std::string Printed;
  llvm::raw_string_ostream Stream{Printed};
  clang::TextDiagnosticPrinter Printer;
};

} // namespace f16

#endif
