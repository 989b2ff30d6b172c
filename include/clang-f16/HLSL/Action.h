//===- Action.h - Attaching HLSL to a compilation ---------------*- C++ -*-===//
//
//   DXC's flags -> Options -> a cc1 job
//   .hlsl -> Syntax -> Clang's parser <-> Sema -> CodeGen -> lib/Shader
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_HLSL_ACTION_H
#define CLANG_F16_HLSL_ACTION_H

#include "clang-f16/Basic/Options.h"
#include <memory>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace f16::hlsl {

/// Gives Clang DXC's defaults. Does nothing for another language.
void prepareInvocation(clang::CompilerInvocation &Invocation);

/// What cc1 runs for a shader target in place of Clang's own action, or null
/// after reporting an error.
std::unique_ptr<clang::FrontendAction> createAction(clang::CompilerInstance &CI,
                                                    const Options &Opts);

/// \p Action, reading HLSL as DXC does, or unchanged for another language. This
/// must be the outermost wrapper.
std::unique_ptr<clang::FrontendAction>
wrapAction(std::unique_ptr<clang::FrontendAction> Action,
           const clang::CompilerInvocation &Invocation);

} // namespace f16::hlsl

#endif
