//===- Action.cpp - Attaching clang-f16 to a compilation ------------------===//

#include "clang-f16/Frontend/Action.h"
#include "Registers.h"
#include "Sanitizer/Sanitizer.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Basic/WarningFlags.h"
#include "clang-f16/Frontend/Pipeline.h"
#include "clang-f16/Sema/Checks.h"
#include "clang-f16/Sema/Conversions.h"
#include "clang-f16/Sema/Language.h"
#include "clang-f16/Sema/LibraryTypes.h"
#include "clang-f16/Sema/Pragmas.h"
#include "clang-f16/Sema/Toolkit.h"
#include "clang/Basic/Stack.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/ParseAST.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace f16 {
namespace {

// Our flags ride in the invocation as this plugin's arguments, so that the
// modules that Clang builds on its own inherit them.
constexpr char ModulePluginName[] = "clang-f16-modules";

/// Runs the checks once everything is instantiated.
class Checker final : public ASTConsumer {
public:
  Checker(const Options &Opts, TypeSet Restricted)
      : Opts(Opts), Restricted(Restricted) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (auto *Function = dyn_cast<FunctionDecl>(D))
        if (const FunctionDecl *Pattern =
                Function->getTemplateInstantiationPattern();
            Pattern && Pattern->isFromASTFile())
          Instantiations.push_back(Function);
    return true;
  }

  void HandleTranslationUnit(ASTContext &Ctx) override {
    llvm::TimeTraceScope Trace("F16Checks");
    EngineReporter Out(Ctx.getDiagnostics());
    checkWarnings(Ctx, Opts, Out, Instantiations);
    if (Restricted.any())
      checkHostDeviceRules(Ctx, Restricted, Out);
  }

private:
  Options Opts;
  TypeSet Restricted;
  std::vector<Decl *> Instantiations;
};

std::unique_ptr<ASTConsumer> chain(std::unique_ptr<ASTConsumer> First,
                                   std::unique_ptr<ASTConsumer> Second) {
  std::vector<std::unique_ptr<ASTConsumer>> Both;
  Both.push_back(std::move(First));
  Both.push_back(std::move(Second));
  return std::make_unique<MultiplexConsumer>(std::move(Both));
}

void addAllTypes(Preprocessor &PP) {
  for (const TargetInfo *Target : {&PP.getTargetInfo(), PP.getAuxTargetInfo()})
    if (Target)
      addTypes(*Target, {/*Float16=*/true, /*BFloat16=*/true});
}

/// The part that -E needs too.
void preparePreprocessor(CompilerInstance &CI, const Options &Opts,
                         ArrayRef<std::string> WarningFlags) {
  Preprocessor &PP = CI.getPreprocessor();
  applyWarningFlags(CI.getDiagnostics(), WarningFlags);
  extendDiagnosticPragmas(PP);
  registerLibraryTypeAttributes();
  if (CI.getLangOpts().HLSL)
    return;
  if (Opts.Emulate) {
    addAllTypes(PP);
    // Again, now with the __FLT16_* macros.
    InitializePreprocessor(PP, CI.getPreprocessorOpts(),
                           CI.getPCHContainerReader(), CI.getFrontendOpts(),
                           CI.getCodeGenOpts());
  }
  defineTypeMacros(PP, Opts);
  if (CI.getLangOpts().CUDA)
    followToolkitHeaders(PP);
}

ArrayRef<std::string> storedFlags(CompilerInstance &CI) {
  auto &Arguments = CI.getFrontendOpts().PluginArgs;
  auto Found = Arguments.find(ModulePluginName);
  if (Found == Arguments.end())
    return {};
  return Found->second;
}

class Wrapper final : public WrapperFrontendAction {
public:
  Wrapper(std::unique_ptr<FrontendAction> Action, const Options &Opts)
      : WrapperFrontendAction(std::move(Action)), Opts(Opts) {}

private:
  bool BeginSourceFileAction(CompilerInstance &CI) override {
    if (usesPreprocessorOnly() && CI.hasPreprocessor())
      preparePreprocessor(CI, Opts, storedFlags(CI));
    // The base class would free a precompiled input that is still in use.
    std::unique_ptr<ASTUnit> Precompiled = takeCurrentASTUnit();
    bool Began = WrapperFrontendAction::BeginSourceFileAction(CI);
    setCurrentInput(getCurrentInput(), std::move(Precompiled));
    return Began;
  }

  /// The shared library's actions would call its own parser, which
  /// lib/Driver/Interposition.cpp does not reach.
  void ExecuteAction() override {
    CompilerInstance &CI = getCompilerInstance();
    const FrontendOptions &Frontend = CI.getFrontendOpts();
    auto *Generates = dynamic_cast<CodeGenAction *>(WrappedAction.get());
    if ((!Generates && Frontend.ProgramAction != frontend::RunAnalysis) ||
        !CI.hasPreprocessor() || CI.getLangOpts().HLSL ||
        !Frontend.CodeCompletionAt.FileName.empty())
      return WrapperFrontendAction::ExecuteAction();

    if (Generates)
      fillRegisters(Generates->getCodeGenerator()->CGM(), CI.getASTContext());
    // The module is complete only as the back end starts.
    if (Generates && Opts.Sanitize.Enabled)
      CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
          [&CI, Generates](llvm::PassBuilder &) {
            annotateForSanitizer(CI, *Generates->getCodeGenerator());
          });
    noteBottomOfStack();
    if (!CI.hasSema())
      CI.createSema(getTranslationUnitKind(), /*CompletionConsumer=*/nullptr);
    ParseAST(CI.getSema(), Frontend.ShowStats, Frontend.SkipFunctionBodies);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    // A precompiled module was checked when it was made.
    if (isCurrentFileAST()) {
      if (Opts.Emulate || CI.getLangOpts().CUDA)
        addTypes(CI.getASTContext().getTargetInfo(),
                 {/*Float16=*/true, /*BFloat16=*/true});
      return WrapperFrontendAction::CreateASTConsumer(CI, File);
    }
    auto Ours = createConsumer(CI, Opts, storedFlags(CI));
    auto Stock = WrapperFrontendAction::CreateASTConsumer(CI, File);
    return Stock ? chain(std::move(Ours), std::move(Stock)) : nullptr;
  }

  Options Opts;
};

/// Reaches implicit module builds, whose actions we do not get to wrap.
class ModulePlugin final : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &Args) override {
    for (const std::string &Arg : Args)
      Opts.parse(Arg);
    return CI.getFrontendOpts().BuildingImplicitModule;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    return createConsumer(CI, Opts, storedFlags(CI));
  }

  Options Opts;
};

void storeFlags(CompilerInvocation &Invocation, const Options &Opts) {
  // Not at start-up: a stock Clang that loads this code must not get it.
  static FrontendPluginRegistry::Add<ModulePlugin> Registration(
      ModulePluginName, "clang-f16 in implicit module builds");

  std::vector<std::string> Flags =
      takeWarningFlags(Invocation.getDiagnosticOpts().Warnings);
  // Clang would look for -Werror=f16-* among a module's flags, and rebuild it
  // for ever.
  if (llvm::any_of(Flags, [](StringRef Flag) { return Flag.contains('='); }))
    Invocation.getHeaderSearchOpts().ModulesValidateDiagnosticOptions = false;
  llvm::append_range(Flags, Opts.flags());
  llvm::append_range(Invocation.getFrontendOpts().PluginArgs[ModulePluginName],
                     Flags);
}

void addHeaderDirectories(CompilerInvocation &Invocation, const Options &Opts) {
  HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
  Search.AddPath(headerDirectory(), frontend::After, /*IsFramework=*/false,
                 /*IgnoreSysRoot=*/true);
  // These extend the standard library's headers of the same names.
  auto PutFirst = [&](const char *Folder) {
    Search.UserEntries.insert(Search.UserEntries.begin(),
                              {headerDirectory() + Folder, frontend::System,
                               /*isFramework=*/false, /*ignoreSysRoot=*/true});
  };
  if (!Invocation.getLangOpts().CPlusPlus20)
    return;
  PutFirst("/c++");
  if (Opts.StdFloat && Invocation.getLangOpts().CPlusPlus23)
    PutFirst("/c++/predefined");
}

/// Clang asks CUDA 13 for no more than the PTX of 12.9, which lacks its GPUs.
void raisePTXVersion(TargetOptions &Target) {
  if (Target.CPU == "sm_88" || StringRef(Target.CPU).starts_with("sm_110"))
    llvm::replace(Target.FeaturesAsWritten, std::string("+ptx88"),
                  std::string("+ptx90"));
}

/// A report names a line, and only the AST tells which code is a library's.
void keepSourceForSanitizer(CodeGenOptions &CodeGen) {
  if (CodeGen.getDebugInfo() == llvm::codegenoptions::NoDebugInfo)
    CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  CodeGen.ClearASTBeforeBackend = false;
}

} // namespace

bool isShader(const CompilerInvocation &Invocation) {
  llvm::Triple Triple(Invocation.getTargetOpts().Triple);
  return Triple.isDXIL() || Triple.isSPIRVLogical();
}

void prepareInvocation(CompilerInvocation &Invocation, const Options &Opts) {
  storeFlags(Invocation, Opts);
  // These also keep modules that were built in different ways apart.
  PreprocessorOptions &Macros = Invocation.getPreprocessorOpts();
  if (Macros.UsePredefines) {
    Macros.Macros.insert(Macros.Macros.begin(), {"__CLANG_F16__", false});
    if (Opts.Emulate)
      Macros.addMacroDef("__F16_EMULATE__");
    if (Opts.Portable)
      Macros.addMacroDef("__F16_PORTABLE__");
    if (Opts.Sanitize.Enabled)
      Macros.addMacroDef("__SANITIZE_F16__");
  }
  if (Opts.Sanitize.Enabled)
    keepSourceForSanitizer(Invocation.getCodeGenOpts());
  if (Opts.Portable) {
    Invocation.getLangOpts().setFloat16ExcessPrecision(LangOptions::FPP_None);
    Invocation.getLangOpts().setBFloat16ExcessPrecision(LangOptions::FPP_None);
  }

  addHeaderDirectories(Invocation, Opts);
  raisePTXVersion(Invocation.getTargetOpts());
  if (!isShader(Invocation))
    addLoweringPasses(Invocation, Opts);
}

std::unique_ptr<FrontendAction>
wrapAction(std::unique_ptr<FrontendAction> Action, const Options &Opts) {
  return std::make_unique<Wrapper>(std::move(Action), Opts);
}

std::unique_ptr<ASTConsumer>
createConsumer(CompilerInstance &CI, const Options &Opts,
               ArrayRef<std::string> WarningFlags) {
  preparePreprocessor(CI, Opts, WarningFlags);
  const LangOptions &Lang = CI.getLangOpts();
  if (Lang.HLSL)
    return std::make_unique<Checker>(Opts, TypeSet());

  Preprocessor &PP = CI.getPreprocessor();
  TypeSet Missing = getMissingTypes(PP.getTargetInfo());
  // The two sides share declarations, so both need both types. A GPU also
  // copies the host's size of __bf16, which a host without it leaves unset.
  if (Lang.CUDA)
    addAllTypes(PP);
  // The back end knows the name, and the front end is past needing it.
  if (Opts.GPUFamily && CI.getTarget().getTriple().isNVPTX())
    CI.getTargetOpts().CPU += 'f';
  // OpenMP and SYCL devices have rules of their own in Clang.
  bool Refuses = !Lang.CUDA && !Lang.OpenMPIsTargetDevice && !Lang.SYCLIsDevice;
  mendBuiltins(PP, Opts);
  watchTokens(PP, Refuses ? Missing : TypeSet(),
              [&CI]() -> Sema & { return CI.getSema(); });
  auto Checks =
      chain(createConversionMender(),
            std::make_unique<Checker>(Opts, Lang.CUDA ? Missing : TypeSet()));
  if (Lang.CUDA)
    return chain(createMemberMover(), std::move(Checks));
  return Checks;
}

} // namespace f16
