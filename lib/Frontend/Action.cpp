//===- Action.cpp - Attaching clang-f16 to a compilation ------------------===//

#include "clang-f16/Frontend/Action.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Frontend/HLSL.h"
#include "clang-f16/Frontend/Pipeline.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace clang;

namespace f16 {

void prepareInvocation(CompilerInvocation &Invocation, const Options &Opts) {
  Invocation.getHeaderSearchOpts().AddPath(headerDirectory(), frontend::After,
                                           /*IsFramework=*/false,
                                           /*IgnoreSysRoot=*/true);
  if (isShader(Invocation))
    prepareShaderInvocation(Invocation, Opts);
  else
    addLoweringPasses(Invocation, Opts);
}

std::unique_ptr<FrontendAction>
wrapAction(std::unique_ptr<FrontendAction> Action, const Options &) {
  return Action;
}

} // namespace f16
