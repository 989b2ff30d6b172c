//===- Pragmas.h - Diagnostic pragmas for our warnings ----------*- C++ -*-===//

#ifndef CLANG_F16_SEMA_PRAGMAS_H
#define CLANG_F16_SEMA_PRAGMAS_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace f16 {

/// Lets `#pragma clang diagnostic` and `#pragma GCC diagnostic` name our
/// warnings. Every other use of them still goes to Clang's own handler.
void extendDiagnosticPragmas(clang::Preprocessor &PP);

} // namespace f16

#endif
