//===- Invocation.cpp - Setting Clang up for a shader ---------------------===//

#include "Job.h"
#include "clang-f16/HLSL/Action.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace f16::hlsl {

void prepareInvocation(CompilerInvocation &Invocation) {
  LangOptions &Lang = Invocation.getLangOpts();
  if (!Lang.HLSL)
    return;
  if (std::optional<unsigned> Year = getLanguageYear(Invocation))
    Lang.setHLSLVersion(LangOptions::HLSLLangStd(*Year));
  // wrapAction includes the header.
  PreprocessorOptions &Macros = Invocation.getPreprocessorOpts();
  llvm::erase(Macros.Includes, "hlsl.h");
  Macros.Macros.insert(Macros.Macros.begin(), {"__hlsl_dx_compiler", false});
  if (targetsVulkan(Invocation))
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

} // namespace f16::hlsl
