//===- Diagnostics.h - Reporting what is in Diagnostics.def -----*- C++ -*-===//

#ifndef CLANG_F16_BASIC_DIAGNOSTICS_H
#define CLANG_F16_BASIC_DIAGNOSTICS_H

#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace f16 {

enum class Diag : unsigned {
#define F16_WARNING(Id, Name, OnByDefault, Summary, Text) Id,
#define F16_ERROR(Id, Text) Id,
#define F16_NOTE(Id, Text) Id,
#include "clang-f16/Basic/Diagnostics.def"
};

/// One row of the table.
struct DiagInfo {
  Diag Kind;
  clang::DiagnosticIDs::Level Level; ///< Warning, Error or Note.
  llvm::StringLiteral Name; ///< "f16-overflow"; only warnings have one.
  bool OnByDefault;
  llvm::StringLiteral Summary; ///< What a warning finds, in one line.
  llvm::StringLiteral Text;
};

/// The table, in the order of Diag.
llvm::ArrayRef<DiagInfo> allDiagnostics();

inline const DiagInfo &getInfo(Diag Kind) {
  return allDiagnostics()[static_cast<unsigned>(Kind)];
}

/// The ID of \p Kind in \p Diags, which learns it on first use.
unsigned getDiagID(clang::DiagnosticsEngine &Diags, Diag Kind);

/// Makes the whole table known to \p Diags. Call it before anything else makes
/// a custom ID: precompiled headers and modules store pragmas by ID.
void registerDiagnostics(clang::DiagnosticsEngine &Diags);

/// The flag without -W that controls \p ID, ours ("f16-overflow") or Clang's
/// ("unused-variable"). Empty if there is none.
llvm::StringRef getWarningName(const clang::DiagnosticsEngine &Diags,
                               unsigned ID);

/// Where the checks send their findings.
class Reporter {
public:
  virtual ~Reporter();

  /// Whether the warning \p Kind is wanted at \p Loc.
  virtual bool isEnabled(Diag Kind, clang::SourceLocation Loc) = 0;

  /// \p Args are the text's arguments, and any ranges and fix-its.
  template <typename... Ts>
  void report(Diag Kind, clang::SourceLocation Loc, const Ts &...Args) {
    emit(Kind, Loc,
         [&](const clang::DiagnosticBuilder &B) { ((void)(B << Args), ...); });
  }

protected:
  using ArgumentWriter =
      llvm::function_ref<void(const clang::DiagnosticBuilder &)>;

  /// Starts a diagnostic with getInfo(Kind).Text and hands it to \p Write.
  virtual void emit(Diag Kind, clang::SourceLocation Loc,
                    ArgumentWriter Write) = 0;
};

/// Reports to a compilation's own engine. A warning's message ends in
/// `[-Wf16-name]` unless DiagnosticOptions::ShowOptionNames is off.
class EngineReporter final : public Reporter {
public:
  explicit EngineReporter(clang::DiagnosticsEngine &Diags) : Diags(Diags) {}
  bool isEnabled(Diag Kind, clang::SourceLocation Loc) override;

private:
  void emit(Diag Kind, clang::SourceLocation Loc,
            ArgumentWriter Write) override;

  clang::DiagnosticsEngine &Diags;
  /// Finding an ID compares texts, and some checks ask at every operator.
  llvm::SmallDenseMap<unsigned, unsigned, 32> IDs;
};

} // namespace f16

#endif
