//===- OnlyF16.cpp - Our warnings in code that does not parse -------------===//

#include "OnlyF16.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/Type.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;

namespace f16 {
namespace {

/// We have no warning of our own for a literal such as 1e6f16.
bool isAboutLiteral(unsigned ID) {
  return ID == diag::warn_float_overflow || ID == diag::warn_float_underflow;
}

} // namespace

void readPastErrors(DiagnosticsEngine &Diags) {
  // Our checks run last, and a fatal error would silence them. The other fatal
  // errors stay so, since they stop runaway recursion.
  Diags.setSeverity(diag::err_pp_file_not_found, diag::Severity::Error, {});
  // Ours leave some mistakes to Clang's warnings while those are on.
  std::vector<diag::kind> All;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, All);
  for (diag::kind ID : All)
    if (Diags.getDiagnosticIDs()->isWarningOrExtension(ID) &&
        !isAboutLiteral(ID))
      Diags.setSeverity(ID, diag::Severity::Ignored, {});
}

bool survivesOnlyF16(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  if (isAboutLiteral(Info.getID())) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang stores a type this way.
    auto *Opaque = reinterpret_cast<void *>(Info.getRawArg(0));
    QualType Type = QualType::getFromOpaquePtr(Opaque);
    return Type->isFloat16Type() || Type->isBFloat16Type() ||
           Type->isHalfType();
  }
  // An error with no place is about the command, or the file as a whole.
  return Level == DiagnosticsEngine::Fatal ||
         (Level == DiagnosticsEngine::Error &&
          Info.getLocation().isInvalid()) ||
         getWarningName(*Info.getDiags(), Info.getID()).starts_with("f16-");
}

} // namespace f16
