//===- Language.cpp - Having an action read HLSL as DXC does --------------===//

#include "Options/Job.h"
#include "Sema/BitFields.h"
#include "Sema/Sema.h"
#include "Syntax/Syntax.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/HLSL/Action.h"
#include "clang-f16/HLSL/SourceFiles.h"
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
  bool BeginInvocation(CompilerInstance &CI) override {
    useSourceFiles(CI);
    return WrapperFrontendAction::BeginInvocation(CI);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    std::unique_ptr<ASTConsumer> Wrapped =
        WrapperFrontendAction::CreateASTConsumer(CI, File);
    if (!Wrapped || isCurrentFileAST())
      return Wrapped;
    bool Vulkan = targetsVulkan(CI.getInvocation());
    readAhead(CI.getPreprocessor(), headerDirectory(), Vulkan);
    std::vector<std::unique_ptr<ASTConsumer>> All;
    All.push_back(createLanguageConsumer(targetsVulkan(CI.getInvocation()),
                                         guessesStage(CI.getInvocation())));
    All.push_back(createBitFieldConsumer(Vulkan));
    All.push_back(std::move(Wrapped));
    return std::make_unique<MultiplexConsumer>(std::move(All));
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
