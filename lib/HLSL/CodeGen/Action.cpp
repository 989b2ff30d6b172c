//===- Action.cpp - Compiling a shader ------------------------------------===//
//
// Clang's own action would give the IR to a back end at once. This one keeps
// the declarations until Sema is done with them all, and then makes the IR.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/HLSL/Action.h"
#include "Options/Job.h"
#include "Program.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SourceMgr.h"

using namespace clang;

namespace f16::hlsl {
namespace {

bool writesIR(const CompilerInstance &CI) {
  return llvm::is_contained(
      {frontend::EmitLLVM, frontend::EmitBC, frontend::EmitLLVMOnly},
      CI.getFrontendOpts().ProgramAction);
}

/// Tells \p Debug of the user's files and macros.
void listSources(const CompilerInstance &CI, shader::DebugOptions &Debug) {
  const SourceManager &Sources = CI.getSourceManager();
  llvm::StringSet<> Seen;
  for (unsigned I : llvm::seq(Sources.local_sloc_entry_size())) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile() ||
        Entry.getFile().getFileCharacteristic() != SrcMgr::C_User)
      continue;
    const SrcMgr::ContentCache &Content = Entry.getFile().getContentCache();
    StringRef Name = Entry.getFile().getName();
    if (std::optional<StringRef> Text = Content.getBufferDataIfLoaded();
        Text && Content.OrigEntry && Seen.insert(Name).second)
      Debug.Sources.push_back({Name.str(), Text->str()});
  }
  for (const auto &[Macro, IsUndefined] : CI.getPreprocessorOpts().Macros)
    if (!IsUndefined && !StringRef(Macro).starts_with("__"))
      Debug.Defines.push_back(Macro);
}

class ShaderConsumer final : public ASTConsumer {
public:
  ShaderConsumer(CompilerInstance &CI, Job &Wanted) : CI(CI), Wanted(Wanted) {}

private:
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      keep(*D);
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *Method) override {
    keep(*Method);
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *Var) override {
    keep(*Var);
  }

  /// Clang would give a cbuffer a handle of its own kind.
  void keep(Decl &D) {
    if (isa<NamespaceDecl, ExportDecl, LinkageSpecDecl>(D))
      for (Decl *Member : cast<DeclContext>(D).decls())
        keep(*Member);
    else if (!isa<HLSLBufferDecl>(D) && !D.isTemplated())
      Decls.push_back(&D);
  }

  /// Has Clang wrap a stub in place of each function of a stage.
  void addStubs(ASTContext &Ctx) {
    EntryPoints =
        describeStages(Ctx, Wanted.Compile.Output == shader::Format::SPIRV);
    auto Entry = EntryPoints.Entries.begin();
    const FunctionDecl *Main = nullptr;
    for (const StageFunction &Stage : EntryPoints.Functions) {
      if (!Stage.IsPatchFunction) {
        Entry += Main != nullptr;
        Main = Stage.Function;
      }
      Stubs.push_back(makeStub(
          Stage, Stage.IsPatchFunction ? Entry->PatchFunction : Entry->Name,
          *Main));
    }
    for (Decl *D : Decls)
      if (D->hasAttr<HLSLShaderAttr>())
        D->dropAttr<HLSLShaderAttr>();
  }

  /// Leaves each function that is not exported to be emitted only if it is
  /// called.
  void deferFunctions() {
    for (Decl *D : Decls)
      if (auto *Function = dyn_cast<FunctionDecl>(D);
          Function && Function->doesThisDeclarationHaveABody())
        for (FunctionDecl *Declaration : Function->redecls())
          Declaration->setImplicitlyInline(!Wanted.Compile.Library ||
                                           !Function->isInExportDeclContext());
  }

  /// Null if an error has been reported.
  Expected<std::unique_ptr<llvm::Module>> generate(llvm::LLVMContext &Context,
                                                   const CodeGenOptions &Opts,
                                                   shader::Interface &Shared) {
    ASTContext &Ctx = CI.getASTContext();
    std::unique_ptr<CodeGenerator> Generator = CreateLLVMCodeGen(
        CI.getDiagnostics(), CI.getFrontendOpts().Inputs.front().getFile(),
        CI.getVirtualFileSystemPtr(), CI.getHeaderSearchOpts(),
        CI.getPreprocessorOpts(), Opts, Context);
    Generator->Initialize(Ctx);
    // DXIL's layout gives a float3 12 bytes, but the AST gives it 16.
    llvm::Module &Empty = *Generator->GetModule();
    if (Empty.getTargetTriple().isDXIL())
      Empty.setDataLayout(Empty.getDataLayoutStr() +
                          "-v48:64:64-v96:128:128-v192:256:256");

    for (Decl *D : Decls)
      Generator->HandleTopLevelDecl(DeclGroupRef(D));
    for (auto [Stage, Stub] : llvm::zip_equal(EntryPoints.Functions, Stubs)) {
      Generator->HandleTopLevelDecl(DeclGroupRef(Stub));
      Generator->GetAddrOfGlobal(Stage.Function, /*isForDefinition=*/false);
    }
    Generator->HandleTranslationUnit(Ctx);
    if (CI.getDiagnostics().hasErrorOccurred())
      return nullptr;
    Program Described = describeProgram(
        Ctx, *Generator, Wanted.Compile.Output == shader::Format::SPIRV,
        EntryPoints, Stubs);
    if (CI.getDiagnostics().hasErrorOccurred())
      return nullptr;
    std::unique_ptr<llvm::Module> M = Generator->ReleaseModule();
    if (llvm::Error Failure = finishModule(
            *M, Described, Wanted.Precise || Wanted.Compile.Portable))
      return Failure;
    Shared = std::move(Described.Shared);
    return M;
  }

  void writeIR() {
    llvm::LLVMContext Context;
    Context.setDiscardValueNames(CI.getCodeGenOpts().DiscardValueNames);
    shader::Interface Shared;
    std::unique_ptr<llvm::Module> M;
    if (llvm::Error Failure =
            generate(Context, CI.getCodeGenOpts(), Shared).moveInto(M))
      return reportFailure(CI, std::move(Failure));
    frontend::ActionKind Kind = CI.getFrontendOpts().ProgramAction;
    if (!M || Kind == frontend::EmitLLVMOnly)
      return;
    bool Binary = Kind == frontend::EmitBC;
    if (auto File = CI.createDefaultOutputFile(
            Binary, CI.getFrontendOpts().Inputs.front().getFile(),
            Binary ? "bc" : "ll"))
      emitBackendOutput(CI, CI.getCodeGenOpts(), M->getDataLayoutStr(), M.get(),
                        Binary ? Backend_EmitBC : Backend_EmitLL,
                        CI.getVirtualFileSystemPtr(), std::move(File));
  }

  /// Gives no binary if Clang has reported an error.
  Expected<std::optional<shader::Binary>> compile(bool WithLines) {
    CodeGenOptions Opts = CI.getCodeGenOpts();
    Opts.OptimizationLevel = 0;
    Opts.DisableO0ImplyOptNone = true;
    Opts.setDebugInfo(WithLines ? llvm::codegenoptions::DebugLineTablesOnly
                                : llvm::codegenoptions::NoDebugInfo);
    Opts.DebugCompilationDir = "/";
    Opts.DiscardValueNames = true;
    auto Context = std::make_unique<llvm::LLVMContext>();
    Context->setDiscardValueNames(true);
    shader::Interface Shared;
    std::unique_ptr<llvm::Module> M;
    if (llvm::Error Failure = generate(*Context, Opts, Shared).moveInto(M))
      return Failure;
    if (!M)
      return std::nullopt;
    auto Result = compileShader(*M, std::move(Shared), Wanted);
    if (CI.getFrontendOpts().DisableFree) {
      llvm::BuryPointer(std::move(M));
      llvm::BuryPointer(std::move(Context));
    }
    return Result;
  }

  void HandleTranslationUnit(ASTContext &Ctx) override {
    if (CI.getDiagnostics().hasErrorOccurred())
      return;
    addStubs(Ctx);
    if (writesIR(CI))
      return writeIR();
    if (Stubs.empty() && !Wanted.Compile.Library)
      return EngineReporter(CI.getDiagnostics())
          .report(Diag::ShaderRefused, SourceLocation(),
                  "the entry point '" + CI.getTargetOpts().HLSLEntry +
                      "' is not defined");
    deferFunctions();
    // Line tables take time, and without -Zi only an error needs them.
    std::optional<shader::DebugOptions> &Debug = Wanted.Compile.Debug;
    if (Debug)
      listSources(CI, *Debug);
    auto Result = compile(/*WithLines=*/Debug.has_value());
    if (!Result && !Debug) {
      consumeError(Result.takeError());
      Result = compile(/*WithLines=*/true);
    }
    if (!Result)
      reportFailure(CI, Result.takeError());
    else if (*Result)
      writeShader(CI, **Result, Wanted);
  }

  CompilerInstance &CI;
  Job &Wanted;
  std::vector<Decl *> Decls;
  Stages EntryPoints;
  std::vector<FunctionDecl *> Stubs;
};

class ShaderAction final : public ASTFrontendAction {
public:
  explicit ShaderAction(Job Wanted) : Wanted(std::move(Wanted)) {}

private:
  bool hasIRSupport() const override { return true; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    return std::make_unique<ShaderConsumer>(CI, Wanted);
  }

  void ExecuteAction() override {
    if (getCurrentFileKind().getLanguage() != Language::LLVM_IR)
      return ASTFrontendAction::ExecuteAction();
    if (llvm::Error Failure = compileIR(getCompilerInstance()))
      reportFailure(getCompilerInstance(), std::move(Failure));
  }

  llvm::Error compileIR(CompilerInstance &CI) {
    SourceManager &Sources = CI.getSourceManager();
    llvm::LLVMContext Context;
    llvm::SMDiagnostic Problem;
    std::unique_ptr<llvm::Module> M = llvm::parseIR(
        Sources.getBufferOrFake(Sources.getMainFileID()), Problem, Context);
    if (!M)
      return shader::makeError(Problem.getMessage(),
                               {getCurrentFile().str(),
                                unsigned(std::max(Problem.getLineNo(), 0)),
                                unsigned(Problem.getColumnNo() + 1)});
    std::string Faults;
    llvm::raw_string_ostream OS(Faults);
    if (llvm::verifyModule(*M, &OS))
      return shader::makeError("invalid IR: " + StringRef(Faults).trim());
    Expected<shader::Binary> Result = compileShader(*M, {}, Wanted);
    if (!Result)
      return Result.takeError();
    writeShader(CI, *Result, Wanted);
    return llvm::Error::success();
  }

  Job Wanted;
};

} // namespace
} // namespace f16::hlsl

std::unique_ptr<FrontendAction> f16::hlsl::createAction(CompilerInstance &CI,
                                                        const Options &Opts) {
  bool IsHLSL = CI.getLangOpts().HLSL;
  bool WritesBinary =
      llvm::is_contained({frontend::EmitObj, frontend::EmitAssembly},
                         CI.getFrontendOpts().ProgramAction);
  if (!WritesBinary && !(IsHLSL && hlsl::writesIR(CI)))
    return CreateFrontendAction(CI);

  Expected<hlsl::Job> Wanted = hlsl::readJob(CI.getInvocation(), Opts);
  if (!Wanted) {
    hlsl::reportFailure(CI, Wanted.takeError());
    return nullptr;
  }
  auto Action = std::make_unique<hlsl::ShaderAction>(std::move(*Wanted));
  if (!IsHLSL)
    return Action;
  // This one takes a root signature from the macro of -rootsig-define.
  return std::make_unique<HLSLFrontendAction>(std::move(Action));
}
