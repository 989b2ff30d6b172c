//===- Analysis.cpp - Running the front end on one side -------------------===//

#include "Analysis.h"
#include "../Commands/Filter.h"
#include "Collector.h"
#include "OnlyF16.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Frontend/Action.h"
#include "clang-f16/HLSL/Action.h"
#include "clang-f16/Sema/Hover.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace llvm;

namespace f16 {
namespace {

/// Clang's limit of 19 would hide findings under -Werror.
constexpr unsigned MaxErrors = 1000;

/// The name by which Clang reads a compiled preamble, which is in no folder.
constexpr char PreamblePath[] = "/clang-f16/preamble.pch";

/// Takes out of \p Invocation all that would write, print or load something.
void makeHarmless(CompilerInvocation &Invocation) {
  Invocation.getDependencyOutputOpts() = DependencyOutputOptions();

  FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.ProgramAction = frontend::ParseSyntaxOnly;
  Frontend.OutputFile.clear();
  Frontend.StatsFile.clear();
  Frontend.ShowStats = false;
  Frontend.AddPluginActions.clear();
  Frontend.DisableFree = true;

  DiagnosticOptions &Diags = Invocation.getDiagnosticOpts();
  Diags.DiagnosticLogFile.clear();
  Diags.DiagnosticSerializationFile.clear();
  Diags.VerifyDiagnostics = false;

  // Implicit modules go to a cache on disk.
  Invocation.getLangOpts().ImplicitModules = false;
  // The build's precompiled header may be missing, stale or another compiler's.
  // CMake names its source with -include as well.
  Invocation.getPreprocessorOpts().ImplicitPCHInclude.clear();
}

void listDependencies(CompilerInstance &CI, Analysis &Result) {
  const SourceManager &Sources = CI.getSourceManager();
  for (auto &File :
       make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
    if (File.first != Sources.getFileEntryRefForID(Sources.getMainFileID())) {
      SmallString<256> Path = File.first.getName();
      CI.getFileManager().makeAbsolutePath(Path);
      Result.Dependencies.emplace_back(Path);
    }
}

/// One reading of a side. Adjust invocation(), then call run().
class Reading {
public:
  Reading(const Side &Source, Analysis &Result)
      : Source(Source), Result(Result) {
    // Planning has entered it already.
    consumeError(errorCodeToError(sys::fs::set_current_path(Source.Directory)));
    auto Args = cStrings(Source.Args);
    Opts = extractOptions(Args);

    DiagnosticOptions ArgumentOpts;
    ArgumentOpts.IgnoreWarnings = true;
    Collector Complaints(Source, ArgumentOpts, Result);
    DiagnosticsEngine Diags(DiagnosticIDs::create(), ArgumentOpts, &Complaints,
                            /*ShouldOwnClient=*/false);
    Diags.setIgnoreAllWarnings(true);
    CompilerInvocation::CreateFromArgs(invocation(), Args, Diags,
                                       stockClangPath());
    makeHarmless(invocation());
    prepareInvocation(invocation(), Opts);
    hlsl::prepareInvocation(invocation());

    // Or Clang would object to `#pragma once` and to unused functions.
    CI->getLangOpts().IsHeaderFile |= isHeader(Source.File);
    DiagnosticOptions &Style = CI->getDiagnosticOpts();
    Style.setFormat(DiagnosticOptions::Clang);
    Style.ShowColors = false;
    Style.MessageLength = 0;
    Style.ErrorLimit = Source.OnlyF16 ? 0 : MaxErrors;
    // The user is not in the command's directory.
    Style.AbsolutePath = true;
  }

  CompilerInvocation &invocation() { return CI->getInvocation(); }

  void useText(StringRef Text) {
    CI->getPreprocessorOpts().addRemappedFile(
        Source.File,
        MemoryBuffer::getMemBufferCopy(Text, Source.File).release());
  }

  /// If \p Compiled cannot be read, its text is parsed again.
  void usePreamble(const Preamble &Compiled) {
    auto Bytes = MemoryBuffer::getOpenFile(Compiled.Descriptor, PreamblePath,
                                           /*FileSize=*/-1,
                                           /*RequiresNullTerminator=*/false);
    if (!Bytes)
      return;
    auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    Memory->addFile(PreamblePath, /*ModificationTime=*/0, std::move(*Bytes));
    Files->pushOverlay(Memory);

    PreprocessorOptions &PP = CI->getPreprocessorOpts();
    PP.ImplicitPCHInclude = PreamblePath;
    PP.PrecompiledPreambleBytes = {Compiled.Text.size(),
                                   Compiled.EndsAtStartOfLine};
    // The caller knows that it is current, and it holds the predefined macros.
    PP.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
    PP.AllowPCHWithCompilerErrors = true;
    PP.UsePredefines = false;
  }

  void run(std::unique_ptr<FrontendAction> Action) {
    if (!Result.Findings.empty())
      return;
    auto *Consumer = new Collector(Source, CI->getDiagnosticOpts(), Result);
    CI->createVirtualFileSystem(Files, Consumer);
    CI->createDiagnostics(Consumer);
    // Under -Werror, a warning in the baseline would hide all the later ones.
    CI->getDiagnostics().setErrorsAsFatal(false);
    if (Source.OnlyF16)
      readPastErrors(CI->getDiagnostics());
    CI->setVerboseOutputStream(nulls());
    Action =
        hlsl::wrapAction(wrapAction(std::move(Action), Opts), invocation());
    CI->ExecuteAction(*Action);
    BuryPointer(std::move(Action));
    BuryPointer(std::move(CI));
  }

private:
  const Side &Source;
  Analysis &Result;
  Options Opts;
  std::unique_ptr<CompilerInstance> CI = std::make_unique<CompilerInstance>();
  IntrusiveRefCntPtr<vfs::OverlayFileSystem> Files =
      makeIntrusiveRefCnt<vfs::OverlayFileSystem>(vfs::getRealFileSystem());
};

/// Lists the constants now: the AST is gone by the time the user hovers.
class ConstantsAction : public SyntaxOnlyAction {
public:
  explicit ConstantsAction(Analysis &Result) : Result(Result) {}

private:
  void EndSourceFileAction() override {
    CompilerInstance &CI = getCompilerInstance();
    if (!CI.hasASTContext())
      return;
    listDependencies(CI, Result);
    for (const ConstantInfo &Constant : findConstants(CI.getASTContext())) {
      Span Where = toSpan(CharSourceRange::getTokenRange(Constant.Range),
                          CI.getSourceManager(), CI.getLangOpts());
      Result.Constants.push_back({Where, Constant.toMarkdown(), {}});
    }
  }

  Analysis &Result;
};

/// Clang's PrecompiledPreamble runs an action of its own, which would read the
/// headers without our types, literals, pragmas and checks.
class PreambleAction : public ASTFrontendAction {
public:
  PreambleAction(int Descriptor, Analysis &Result)
      : Descriptor(Descriptor), Result(Result) {}

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    return std::make_unique<PCHGenerator>(
        CI.getPreprocessor(), CI.getModuleCache(), /*OutputFile=*/"",
        /*isysroot=*/"", Compiled, CI.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/true);
  }

  void EndSourceFileAction() override {
    CompilerInstance &CI = getCompilerInstance();
    listDependencies(CI, Result);
    // After a fatal error, such as a missing header, the rest was skipped.
    if (!Compiled->IsComplete || CI.getDiagnostics().hasFatalErrorOccurred())
      return;
    raw_fd_ostream Out(Descriptor, /*shouldClose=*/false);
    Out << Compiled->Data;
    Out.flush();
    Result.Compiled = !Out.has_error();
    Out.clear_error();
  }

  int Descriptor;
  Analysis &Result;
  std::shared_ptr<PCHBuffer> Compiled = std::make_shared<PCHBuffer>();
};

} // namespace

Preamble Preamble::of(StringRef Source) {
  LangOptions Lang;
  Lang.CPlusPlus = Lang.LineComment = true;
  PreambleBounds Bounds = Lexer::ComputePreamble(Source, Lang);
  return {Source.take_front(Bounds.Size).str(),
          Bounds.PreambleEndsAtStartOfLine};
}

Analysis analyzeFile(const Side &Source, bool Colors) {
  Analysis Result;
  Reading R(Source, Result);
  R.invocation().getDiagnosticOpts().ShowColors = Colors;
  R.run(std::make_unique<SyntaxOnlyAction>());
  return Result;
}

Analysis analyzeBuffer(const Side &Source, StringRef Text,
                       const Preamble *Compiled) {
  Analysis Result;
  Reading R(Source, Result);
  R.useText(Text);
  if (Compiled)
    R.usePreamble(*Compiled);
  R.run(std::make_unique<ConstantsAction>(Result));
  return Result;
}

Analysis compilePreamble(const Side &Source, const Preamble &Start) {
  Analysis Result;
  Reading R(Source, Result);
  LangOptions &Lang = R.invocation().getLangOpts();
  // Our HLSL layer lexes the whole file before the parser starts.
  if (Lang.HLSL)
    return Result;
  Lang.CompilingPCH = true;
  // Or every later reading would instantiate what the headers use.
  Lang.PCHInstantiateTemplates = true;
  R.invocation().getPreprocessorOpts().GeneratePreamble = true;
  R.useText(Start.Text);
  R.run(std::make_unique<PreambleAction>(Start.Descriptor, Result));
  return Result;
}

} // namespace f16
