//===- HLSL.h - The front end's part in compiling shaders -------*- C++ -*-===//

#ifndef CLANG_F16_FRONTEND_HLSL_H
#define CLANG_F16_FRONTEND_HLSL_H

#include "clang-f16/Basic/Options.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace f16 {

/// Precedes each cc1 argument that only a shader job understands.
constexpr llvm::StringLiteral ShaderJobFlag = "-plugin-arg-clang_f16_shader";

/// Whether the target is DXIL or Vulkan's SPIR-V, whatever the input language.
bool isShader(const clang::CompilerInvocation &Invocation);

/// The part of prepareInvocation that is particular to shaders.
void prepareShaderInvocation(clang::CompilerInvocation &Invocation,
                             const Options &Opts);

/// Gives Clang hlsl.h and the HLSL that it lacks. The preprocessor of \p CI
/// must have read nothing, and the consumer must come before any other.
std::unique_ptr<clang::ASTConsumer>
createShaderConsumer(clang::CompilerInstance &CI);

/// What cc1 runs for a shader in place of Clang's own action, or null after
/// reporting an error. The caller passes it through wrapAction.
std::unique_ptr<clang::FrontendAction>
createShaderAction(clang::CompilerInstance &CI, const Options &Opts);

} // namespace f16

#endif
