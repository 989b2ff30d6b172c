#include "clang-f16/Frontend/HLSL.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/FrontendTool/Utils.h"

bool f16::isShader(const clang::CompilerInvocation &Invocation) {
  llvm::Triple Triple(Invocation.getTargetOpts().Triple);
  return Triple.isDXIL() || Triple.isSPIRVLogical();
}
void f16::prepareShaderInvocation(clang::CompilerInvocation &,
                                  const Options &) {}
std::unique_ptr<clang::FrontendAction>
f16::createShaderAction(clang::CompilerInstance &CI, const Options &) {
  return clang::CreateFrontendAction(CI);
}
