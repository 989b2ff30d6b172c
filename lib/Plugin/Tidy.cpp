//===- Tidy.cpp - The way in for clang-tidy -load -------------------------===//

#include "Host.h"
#include "clang-f16/Sema/Checks.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using namespace clang;
using namespace clang::tidy;

namespace f16 {
namespace {

/// One warning of the table, as a check of the same name.
class WarningCheck final : public ClangTidyCheck, Reporter {
public:
  WarningCheck(StringRef Name, ClangTidyContext *Context, Diag Warning)
      : ClangTidyCheck(Name, Context), Warning(Warning) {}

private:
  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    Compiler = &Result.Context->getDiagnostics();
    // -w is for the compiler's warnings; it does not silence a check.
    bool IgnoredAll = Compiler->getIgnoreAllWarnings();
    Compiler->setIgnoreAllWarnings(false);
    checkWarnings(*Result.Context, f16::Options(), *this);
    Compiler->setIgnoreAllWarnings(IgnoredAll);
  }

  bool isEnabled(Diag Kind, SourceLocation Loc) override {
    // The compiler knows where a pragma has turned the warning off.
    return Kind == Warning && EngineReporter(*Compiler).isEnabled(Kind, Loc);
  }

  void emit(Diag Kind, SourceLocation Loc, ArgumentWriter Write) override {
    Write(diag(Loc, getInfo(Kind).Text, getInfo(Kind).Level));
  }

  Diag Warning;
  DiagnosticsEngine *Compiler = nullptr;
};

class Checks final : public ClangTidyModule {
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const DiagInfo &Info : allDiagnostics())
      if (Info.Level == DiagnosticIDs::Warning)
        Factories.registerCheckFactory(
            Info.Name, [&Info](StringRef Name, ClangTidyContext *Context) {
              return std::make_unique<WarningCheck>(Name, Context, Info.Kind);
            });
  }
};

[[gnu::constructor]] void registerChecks() {
  if (hostIsClangTidy())
    static ClangTidyModuleRegistry::Add<Checks> Registration(
        "f16-module", "clang-f16's warnings");
}

} // namespace
} // namespace f16
