//===- Action.h - Attaching clang-f16 to a compilation ----------*- C++ -*-===//
//
// Every way in does the same:
//   prepareInvocation -> CompilerInstance::createDiagnostics -> wrapAction
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_FRONTEND_ACTION_H
#define CLANG_F16_FRONTEND_ACTION_H

#include "clang-f16/Basic/Options.h"
#include <memory>

namespace clang {
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace f16 {

/// Adjusts a parsed cc1 command line, before its diagnostics are created.
void prepareInvocation(clang::CompilerInvocation &Invocation,
                       const Options &Opts);

/// \p Action with our types, checks and passes attached.
std::unique_ptr<clang::FrontendAction>
wrapAction(std::unique_ptr<clang::FrontendAction> Action, const Options &Opts);

} // namespace f16

#endif
