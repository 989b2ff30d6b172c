//===- Job.h - What a shader compilation is asked for -----------*- C++ -*-===//
//
// A flag of DXC's that Clang has no option for comes as it was written, with
// ShaderJobFlag before each of its words.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_HLSL_OPTIONS_JOB_H
#define CLANG_F16_LIB_HLSL_OPTIONS_JOB_H

#include "clang-f16/Basic/Options.h"
#include "clang-f16/Shader/Compile.h"

namespace clang {
class CompilerInstance;
class CompilerInvocation;
} // namespace clang

namespace f16::hlsl {

/// Precedes each cc1 argument that only a shader job understands.
constexpr llvm::StringLiteral ShaderJobFlag = "-plugin-arg-clang_f16_shader";

struct Job {
  shader::CompileOptions Compile;
  /// Further outputs: the disassembly, and a C header with the array Variable.
  std::string Listing, Header, Variable;
  std::string ReflectionFile, DebugFile;
  /// The entry point's name in the binary, if not the function's.
  std::string EntryName;
  bool Precise = false;
  bool StripRootSignature = false;
};

llvm::Expected<Job> readJob(const clang::CompilerInvocation &Invocation,
                            const Options &Opts);

/// Whether the job's output is SPIR-V, whatever its triple.
bool targetsVulkan(const clang::CompilerInvocation &Invocation);

/// Whether a library's `main` is to be checked as an entry point.
bool guessesStage(const clang::CompilerInvocation &Invocation);

/// The year that -HV gives, if it is one.
std::optional<unsigned>
getLanguageYear(const clang::CompilerInvocation &Invocation);

llvm::Expected<shader::Binary>
compileShader(llvm::Module &M, shader::Interface Shared, const Job &Wanted);

/// Writes each file of the job.
void writeShader(clang::CompilerInstance &CI, const shader::Binary &Result,
                 const Job &Wanted);

/// Reports \p Failure, at its place in the source if it has one.
void reportFailure(clang::CompilerInstance &CI, llvm::Error Failure);

} // namespace f16::hlsl

#endif
