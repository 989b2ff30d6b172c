//===- Invocation.cpp - Setting Clang up for a shader ---------------------===//

#include "Job.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Frontend/HLSL.h"
#include "clang-f16/Sema/HLSL.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace f16 {

bool isShader(const CompilerInvocation &Invocation) {
  llvm::Triple Triple(Invocation.getTargetOpts().Triple);
  return Triple.isDXIL() || Triple.isSPIRVLogical();
}

void prepareShaderInvocation(CompilerInvocation &Invocation, const Options &) {
  LangOptions &Lang = Invocation.getLangOpts();
  if (!Lang.HLSL)
    return;
  if (std::optional<unsigned> Year = hlsl::getLanguageYear(Invocation))
    Lang.setHLSLVersion(LangOptions::HLSLLangStd(*Year));
  // createShaderConsumer includes the header, which uses __declspec(property).
  PreprocessorOptions &Macros = Invocation.getPreprocessorOpts();
  llvm::erase(Macros.Includes, "hlsl.h");
  Lang.DeclSpecKeyword = true;
  Macros.Macros.insert(Macros.Macros.begin(), {"__hlsl_dx_compiler", false});
  if (hlsl::targetsVulkan(Invocation))
    Macros.Macros.insert(Macros.Macros.begin(), {"__spirv__", false});

  // With these, LLVM would make poison of every infinity and NaN.
  Lang.FastMath = Lang.NoHonorInfs = Lang.NoHonorNaNs = false;
  // A C++ compiler may assume these; DXC does not.
  Lang.setSignedOverflowBehavior(LangOptions::SOB_Defined);
  CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  CodeGen.RelaxedAliasing = true;
  CodeGen.StrictReturn = CodeGen.EnableNoundefAttrs = false;

  std::vector<std::string> &Warnings = Invocation.getDiagnosticOpts().Warnings;
  Warnings.insert(Warnings.begin(), "error=return-type");
}

std::unique_ptr<ASTConsumer> createShaderConsumer(CompilerInstance &CI) {
  return hlsl::createLanguageConsumer(CI.getPreprocessor(), headerDirectory(),
                                      hlsl::targetsVulkan(CI.getInvocation()));
}

} // namespace f16
