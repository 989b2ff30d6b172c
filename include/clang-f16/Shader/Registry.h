//===- Registry.h - The steps of the pipeline, by name ----------*- C++ -*-===//

#ifndef CLANG_F16_SHADER_REGISTRY_H
#define CLANG_F16_SHADER_REGISTRY_H

#include "clang-f16/Shader/Compile.h"

namespace f16::shader {

/// In the order in which a compilation first runs them.
std::vector<llvm::StringRef> getStepNames();

/// Runs only the steps in \p Names, one after another. \p M must be in the form
/// that the steps before the first would leave.
llvm::Error runSteps(llvm::ArrayRef<std::string> Names, llvm::Module &M,
                     Interface &Shared, const CompileOptions &Opts);

} // namespace f16::shader

#endif
