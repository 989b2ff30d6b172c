//===- OnlyF16.h - Our warnings in code that does not parse -----*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_ANALYSIS_ONLYF16_H
#define CLANG_F16_TOOLING_ANALYSIS_ONLYF16_H

#include "clang/Basic/Diagnostic.h"

namespace f16 {

/// Sets up \p Diags so that our checks say all they can, also after an error.
void readPastErrors(clang::DiagnosticsEngine &Diags);

/// Whether \p Info, which is no note, is reported under --only-f16: it is about
/// a 16-bit float, or it means that the checks did not run.
bool survivesOnlyF16(clang::DiagnosticsEngine::Level Level,
                     const clang::Diagnostic &Info);

} // namespace f16

#endif
