//===- Action.h - Attaching clang-f16 to a compilation ----------*- C++ -*-===//
//
// Every way in does the same:
//   prepareInvocation -> CompilerInstance::createDiagnostics -> wrapAction
// One that reads HLSL adds the steps of the same names from HLSL/Action.h.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_FRONTEND_ACTION_H
#define CLANG_F16_FRONTEND_ACTION_H

#include "clang-f16/Basic/Options.h"
#include "llvm/ADT/ArrayRef.h"
#include <memory>
#include <string>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace f16 {

/// Whether the target is DXIL or Vulkan's SPIR-V, whatever the input language.
bool isShader(const clang::CompilerInvocation &Invocation);

/// Adjusts a parsed cc1 command line, before its diagnostics are created.
void prepareInvocation(clang::CompilerInvocation &Invocation,
                       const Options &Opts);

/// \p Action with our types, checks and passes attached.
std::unique_ptr<clang::FrontendAction>
wrapAction(std::unique_ptr<clang::FrontendAction> Action, const Options &Opts);

/// The way in for a plugin, which cannot wrap the action: sets up \p CI, whose
/// preprocessor exists but has read nothing, and returns the consumer that runs
/// our checks. It must come before the consumer that generates code.
/// \p WarningFlags are -W flags without the -W, such as "no-f16-overflow".
std::unique_ptr<clang::ASTConsumer>
createConsumer(clang::CompilerInstance &CI, const Options &Opts,
               llvm::ArrayRef<std::string> WarningFlags);

} // namespace f16

#endif
