//===- Sanitizer.h - The front end's part of -fsanitize=f16 -----*- C++ -*-===//

#ifndef CLANG_F16_FRONTEND_SANITIZER_SANITIZER_H
#define CLANG_F16_FRONTEND_SANITIZER_SANITIZER_H

#include "clang-f16/Sanitizer/Annotations.h"
#include <memory>

namespace clang {
class CodeGenerator;
class CompilerInstance;
class CompilerInvocation;
class FunctionDecl;
} // namespace clang

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace f16 {

// Annotate.cpp

/// Annotates each function that \p Generator has emitted. The AST must still be
/// there.
void annotateForSanitizer(clang::CompilerInstance &CI,
                          clang::CodeGenerator &Generator);

// Operations.cpp

/// Whether \p Function belongs to a library, and not to the user's program.
bool isLibraryFunction(const clang::FunctionDecl &Function);

std::optional<sanitizer::LibraryOperation>
describeOperation(const clang::FunctionDecl &Function);

// Runtime.cpp

/// The sanitizer's runtime for the target of \p Program. If there can be none,
/// reports why through \p Context, and gives null.
std::unique_ptr<llvm::Module>
compileSanitizerRuntime(const clang::CompilerInvocation &Program,
                        llvm::LLVMContext &Context);

} // namespace f16

#endif
