//===- HLSL.h - The front end's part in compiling shaders -------*- C++ -*-===//

#ifndef CLANG_F16_FRONTEND_HLSL_H
#define CLANG_F16_FRONTEND_HLSL_H

#include "clang-f16/Basic/Options.h"
#include <memory>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace f16 {

/// Whether the target is DXIL or Vulkan's SPIR-V, whatever the input language.
bool isShader(const clang::CompilerInvocation &Invocation);

/// The part of prepareInvocation that is particular to shaders.
void prepareShaderInvocation(clang::CompilerInvocation &Invocation,
                             const Options &Opts);

/// What cc1 runs for a shader in place of Clang's own action, or null after
/// reporting an error. The caller passes it through wrapAction.
std::unique_ptr<clang::FrontendAction>
createShaderAction(clang::CompilerInstance &CI, const Options &Opts);

} // namespace f16

#endif
