//===- WarningFlags.h - The -W flags for our warnings -----------*- C++ -*-===//
//
// Clang's table of warning groups is closed, so we read these flags ourselves.
// Here as in DiagnosticOptions::Warnings, a flag is spelled without its -W.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_BASIC_WARNINGFLAGS_H
#define CLANG_F16_BASIC_WARNINGFLAGS_H

#include "clang-f16/Basic/Diagnostics.h"
#include <string>
#include <vector>

namespace f16 {

/// The warnings in \p Group: one name's, or all for "f16" and "everything".
llvm::SmallVector<Diag> getWarningsInGroup(llvm::StringRef Group);

/// Removes the flags that name our warnings from \p Flags, and returns in order
/// all that bear on them. A misspelt name stays, for Clang to point out.
std::vector<std::string> takeWarningFlags(std::vector<std::string> &Flags);

/// Does for our warnings what Clang does for its own with \p Flags, such as
/// "f16", "no-f16-overflow" or "error=f16". Other flags are ignored.
void applyWarningFlags(clang::DiagnosticsEngine &Diags,
                       llvm::ArrayRef<std::string> Flags);

} // namespace f16

#endif
