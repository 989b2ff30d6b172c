//===- WarningFlags.cpp - The -W flags for our warnings -------------------===//

#include "clang-f16/Basic/WarningFlags.h"
#include "clang-f16/Basic/ClangInternals.h"

using namespace clang;

namespace f16 {
namespace {

/// -W[no-][error=|fatal-errors=]Group
struct WarningFlag {
  bool IsPositive;
  diag::Severity Severity = diag::Severity::Warning;
  StringRef Group;

  explicit WarningFlag(StringRef Flag)
      : IsPositive(!Flag.consume_front("no-")) {
    if (Flag.consume_front("error="))
      Severity = diag::Severity::Error;
    else if (Flag.consume_front("fatal-errors="))
      Severity = diag::Severity::Fatal;
    Group = Flag;
  }
};

/// -Wno-error=NAME and -Wno-fatal-errors=NAME: caps the warning just below
/// \p Severity, and neither turns it on nor off.
void keepBelow(DiagnosticMapping &Mapping, diag::Severity Severity) {
  bool IsFatal = Severity == diag::Severity::Fatal;
  if (Mapping.getSeverity() >= Severity)
    Mapping.setSeverity(IsFatal ? diag::Severity::Error
                                : diag::Severity::Warning);
  if (IsFatal)
    Mapping.setNoErrorAsFatal(true);
  else
    Mapping.setNoWarningAsError(true);
}

} // namespace

SmallVector<Diag> getWarningsInGroup(StringRef Group) {
  SmallVector<Diag> Members;
  for (const DiagInfo &Info : allDiagnostics())
    if (!Info.Name.empty() &&
        (Group == Info.Name || Group == "f16" || Group == "everything"))
      Members.push_back(Info.Kind);
  return Members;
}

std::vector<std::string> takeWarningFlags(std::vector<std::string> &Flags) {
  std::vector<std::string> Ours, Rest;
  for (const std::string &Flag : Flags) {
    StringRef Group = WarningFlag(Flag).Group;
    bool IsOurs = Group != "everything" && !getWarningsInGroup(Group).empty();
    // Clang applies -Weverything to our warnings too, but not its opposite.
    if (IsOurs || Flag == "no-everything")
      Ours.push_back(Flag);
    if (!IsOurs)
      Rest.push_back(Flag);
  }
  Flags = std::move(Rest);
  return Ours;
}

void applyWarningFlags(DiagnosticsEngine &Diags, ArrayRef<std::string> Flags) {
  registerDiagnostics(Diags);
  for (const std::string &Spelling : Flags) {
    WarningFlag Flag(Spelling);
    if (Flag.Group == "everything" && Spelling != "no-everything")
      continue;
    for (Diag Kind : getWarningsInGroup(Flag.Group)) {
      unsigned ID = getDiagID(Diags, Kind);
      if (Flag.IsPositive)
        Diags.setSeverity(ID, Flag.Severity, SourceLocation());
      else if (Flag.Severity == diag::Severity::Warning)
        Diags.setSeverity(ID, diag::Severity::Ignored, SourceLocation());
      else
        keepBelow(internals::commandLineMapping(Diags, ID), Flag.Severity);
    }
  }
}

} // namespace f16
