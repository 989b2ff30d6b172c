//===- Language.cpp - Having an action read HLSL as DXC does --------------===//

#include "Options/Job.h"
#include "Sema/Sema.h"
#include "Syntax/Syntax.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/HLSL/Action.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"

using namespace clang;

namespace f16::hlsl {
namespace {

class LanguageAction final : public WrapperFrontendAction {
public:
  using WrapperFrontendAction::WrapperFrontendAction;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Both(2);
    Both[1] = WrapperFrontendAction::CreateASTConsumer(CI, File);
    if (!Both[1] || isCurrentFileAST())
      return std::move(Both[1]);
    readAhead(CI.getPreprocessor(), headerDirectory(),
              targetsVulkan(CI.getInvocation()));
    Both[0] = createLanguageConsumer();
    return std::make_unique<MultiplexConsumer>(std::move(Both));
  }
};

} // namespace

std::unique_ptr<FrontendAction>
wrapAction(std::unique_ptr<FrontendAction> Action,
           const CompilerInvocation &Invocation) {
  if (!Invocation.getLangOpts().HLSL)
    return Action;
  return std::make_unique<LanguageAction>(std::move(Action));
}

} // namespace f16::hlsl
