//===- Diagnostics.cpp - Reporting what is in Diagnostics.def -------------===//

#include "clang-f16/Basic/Diagnostics.h"
#include "clang/Basic/DiagnosticOptions.h"

using namespace clang;

namespace f16 {
namespace {

constexpr DiagInfo Table[] = {
#define F16_WARNING(Id, Name, OnByDefault, Summary, Text)                      \
  {Diag::Id, DiagnosticIDs::Warning, Name, OnByDefault, Summary, Text},
#define F16_ERROR(Id, Text)                                                    \
  {Diag::Id, DiagnosticIDs::Error, "", true, "", Text},
#define F16_NOTE(Id, Text) {Diag::Id, DiagnosticIDs::Note, "", true, "", Text},
#include "clang-f16/Basic/Diagnostics.def"
};

// Clang prints only the flags in its own table, so ours travel as a warning's
// last possible argument.
constexpr unsigned FlagArgument = 9;
constexpr llvm::StringLiteral FlagPlaceholder = "%9";

} // namespace

ArrayRef<DiagInfo> allDiagnostics() { return Table; }

unsigned getDiagID(DiagnosticsEngine &Diags, Diag Kind) {
  const DiagInfo &Info = getInfo(Kind);
  DiagnosticIDs &IDs = *Diags.getDiagnosticIDs();
  if (Info.Level == DiagnosticIDs::Note)
    return IDs.getCustomDiagID(Info.Level, Info.Text);
  // Without a group, even this nameless one, -w, -Werror and -Wfatal-errors
  // pass a custom diagnostic by.
  std::optional<diag::Group> Group =
      DiagnosticIDs::getGroupForWarningOption("");
  if (Info.Level == DiagnosticIDs::Error)
    return IDs.getCustomDiagID({diag::Severity::Error, Info.Text.str(),
                                DiagnosticIDs::CLASS_ERROR,
                                /*ShowInSystemHeader=*/true,
                                /*ShowInSystemMacro=*/true, Group});
  return IDs.getCustomDiagID(
      {Info.OnByDefault ? diag::Severity::Warning : diag::Severity::Ignored,
       (Info.Text + FlagPlaceholder).str(), DiagnosticIDs::CLASS_WARNING,
       /*ShowInSystemHeader=*/false, /*ShowInSystemMacro=*/true, Group});
}

void registerDiagnostics(DiagnosticsEngine &Diags) {
  for (const DiagInfo &Info : Table)
    getDiagID(Diags, Info.Kind);
}

StringRef getWarningName(const DiagnosticsEngine &Diags, unsigned ID) {
  DiagnosticIDs &IDs = *Diags.getDiagnosticIDs();
  if (DiagnosticIDs::IsCustomDiag(ID))
    if (StringRef Text = IDs.getDescription(ID);
        Text.consume_back(FlagPlaceholder))
      for (const DiagInfo &Info : Table)
        if (Info.Text == Text)
          return Info.Name;
  return IDs.getWarningOptionForDiag(ID);
}

Reporter::~Reporter() = default;

bool EngineReporter::isEnabled(Diag Kind, SourceLocation Loc) {
  auto [ID, IsNew] = IDs.try_emplace(static_cast<unsigned>(Kind));
  if (IsNew)
    ID->second = getDiagID(Diags, Kind);
  return !Diags.isIgnored(ID->second, Loc);
}

void EngineReporter::emit(Diag Kind, SourceLocation Loc, ArgumentWriter Write) {
  unsigned ID = getDiagID(Diags, Kind);
  StringRef Name = getInfo(Kind).Name;
  if (Name.empty())
    return Write(Diags.Report(Loc, ID));

  DiagnosticOptions &Opts = Diags.getDiagnosticOptions();
  bool ShowName = Opts.ShowOptionNames;
  bool IsError = Diags.getDiagnosticLevel(ID, Loc) >= DiagnosticsEngine::Error;
  // Or Clang would add a second bracket, holding only -Werror.
  Opts.ShowOptionNames = false;
  {
    DiagnosticBuilder Builder = Diags.Report(Loc, ID);
    Write(Builder);
    while (Builder.getStorage()->NumDiagArgs < FlagArgument)
      Builder << 0;
    Builder << (ShowName
                    ? ((IsError ? " [-Werror,-W" : " [-W") + Name + "]").str()
                    : "");
  }
  Opts.ShowOptionNames = ShowName;
}

} // namespace f16
