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
#include "clang/CodeGen/BackendUtil.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/FrontendTool/Utils.h"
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

void refuse(CompilerInstance &CI, SourceLocation Loc, const Twine &Message) {
  EngineReporter(CI.getDiagnostics())
      .report(Diag::ShaderRefused, Loc, Message.str());
}

class ShaderConsumer final : public ASTConsumer {
public:
  ShaderConsumer(CompilerInstance &CI, const Job &Wanted)
      : CI(CI), Wanted(Wanted) {}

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

  /// Leaves each function that is not an entry point or exported to be emitted
  /// only if it is called. Returns false after an error.
  bool chooseRoots() {
    const std::string &Entry = CI.getTargetOpts().HLSLEntry;
    bool Library = Wanted.Compile.Library, Found = Library;
    for (Decl *D : Decls) {
      auto *Function = dyn_cast<FunctionDecl>(D);
      if (!Function || !Function->doesThisDeclarationHaveABody())
        continue;
      const auto *Shader = Function->getAttr<HLSLShaderAttr>();
      if (Shader && !Library && Function->getName() != Entry) {
        Function->dropAttr<HLSLShaderAttr>();
        Shader = nullptr;
      }
      bool IsRoot = Shader || (Library && Function->isInExportDeclContext());
      for (FunctionDecl *Declaration : Function->redecls())
        Declaration->setImplicitlyInline(!IsRoot);
      Found |= IsRoot;
      if (Shader && Shader->getType() != llvm::Triple::Compute)
        refuse(CI, Function->getLocation(),
               "output for " +
                   llvm::Triple::getEnvironmentTypeName(Shader->getType()) +
                   " shaders is not supported; only -fsyntax-only and "
                   "-emit-llvm take them");
    }
    if (!Found)
      refuse(CI, {}, "the entry point '" + Entry + "' is not defined");
    return !CI.getDiagnostics().hasErrorOccurred();
  }

  /// Leaves an entry point that Clang cannot wrap as a plain function, which
  /// serves a stage that gives only IR. Returns false after an error.
  bool chooseWrappers(CodeGenerator &Generator) {
    for (Decl *D : Decls) {
      const auto *Shader = D->getAttr<HLSLShaderAttr>();
      if (!Shader || !isa<FunctionDecl>(D) ||
          canWrap(*cast<FunctionDecl>(D), Generator))
        continue;
      if (Shader->getType() == llvm::Triple::Compute)
        refuse(CI, D->getLocation(),
               "an input struct with a base, a bit-field or no fields is not "
               "supported");
      D->dropAttr<HLSLShaderAttr>();
    }
    return !CI.getDiagnostics().hasErrorOccurred();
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

    if (!chooseWrappers(*Generator))
      return nullptr;
    for (Decl *D : Decls)
      Generator->HandleTopLevelDecl(DeclGroupRef(D));
    Generator->HandleTranslationUnit(Ctx);
    if (CI.getDiagnostics().hasErrorOccurred())
      return nullptr;
    Program Described = describeProgram(
        Ctx, *Generator, Wanted.Compile.Output == shader::Format::SPIRV);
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

  void HandleTranslationUnit(ASTContext &) override {
    if (CI.getDiagnostics().hasErrorOccurred())
      return;
    if (writesIR(CI))
      return writeIR();
    if (!chooseRoots())
      return;
    // Line tables take time, and only an error needs them.
    auto Result = compile(/*WithLines=*/false);
    if (!Result) {
      consumeError(Result.takeError());
      Result = compile(/*WithLines=*/true);
    }
    if (!Result)
      reportFailure(CI, Result.takeError());
    else if (*Result)
      writeShader(CI, **Result, Wanted);
  }

  CompilerInstance &CI;
  const Job &Wanted;
  std::vector<Decl *> Decls;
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
