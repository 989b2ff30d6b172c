//===- Frontend.cpp - The way in for clang -fplugin -----------------------===//

#include "Host.h"
#include "clang-f16/Basic/WarningFlags.h"
#include "clang-f16/Frontend/Action.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace clang;

namespace f16 {
namespace {

bool isOurWarningFlag(StringRef Arg) {
  std::vector<std::string> Flags = {Arg.drop_front().str()};
  return Arg.starts_with("W") && !takeWarningFlags(Flags).empty();
}

void reportBadArgument(DiagnosticsEngine &Diags, StringRef Arg) {
  Diags.Report(Diags.getCustomDiagID(
      DiagnosticsEngine::Error,
      "the f16 plugin does not take '-%0'; %select{it takes -Wf16 flags, as in "
      "-fplugin-arg-f16-Wno-f16-overflow|that needs the clang-f16 driver}1"))
      << Arg << Options().parse(("-" + Arg).str());
}

/// A build may keep the flag when it moves to the driver, which has all this.
bool isInOurDriver(const CompilerInstance &CI) {
  return llvm::is_contained(
      CI.getPreprocessorOpts().Macros,
      std::pair<std::string, bool>("__CLANG_F16__", false));
}

class Plugin final : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &Args) override {
    // Clang has complained of these, unless told not to, but has kept them.
    std::vector<std::string> Given = CI.getDiagnosticOpts().Warnings;
    WarningFlags = takeWarningFlags(Given);
    for (StringRef Arg : Args) {
      Arg.consume_front("-");
      if (isOurWarningFlag(Arg))
        WarningFlags.push_back(Arg.drop_front().str());
      else
        reportBadArgument(CI.getDiagnostics(), Arg);
    }
    return !isInOurDriver(CI);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    if (!hostIsClangTidy())
      return createConsumer(CI, Options(), WarningFlags);
    // clang-tidy needs the literals, macros and pragmas too. But -checks picks
    // the warnings there, and the checks report them.
    createConsumer(CI, Options(), {"f16"});
    return std::make_unique<ASTConsumer>();
  }

  std::vector<std::string> WarningFlags;
};

[[gnu::constructor]] void registerPlugin() {
  // No dash in the name: -fplugin-arg-NAME-ARG ends it at the first.
  if (hostHasClang())
    static FrontendPluginRegistry::Add<Plugin> Registration(
        "f16", "clang-f16's diagnostics and literals");
}

[[gnu::constructor]] void claimCrashes() {
  llvm::setBugReportMsg(
      "This program crashed with the clang-f16 plugin loaded. Unless it also "
      "crashes without it, please report this to the clang-f16 project, not to "
      "LLVM, with the text below and the files it names.\n");
}

} // namespace
} // namespace f16
