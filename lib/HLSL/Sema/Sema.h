//===- Sema.h - The steps between HLSL and Clang ----------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_SEMA_SEMA_H
#define CLANG_F16_LIB_HLSL_SEMA_SEMA_H

#include "Sema/Types.h"

namespace clang {
class ASTConsumer;
class Sema;
} // namespace clang

namespace f16::hlsl {

/// Gives declarations their HLSL meaning. It must come before any other.
std::unique_ptr<clang::ASTConsumer> createLanguageConsumer(bool Vulkan,
                                                           bool GuessStage);

/// Gives a variable at file scope its HLSL meaning, or reports why not.
void finishGlobal(clang::Sema &S, clang::VarDecl &Var);

/// Readies a struct that has just been defined for assignment.
void declareAssignments(clang::Sema &S, clang::CXXRecordDecl &Record);

/// Whether \p Test holds for \p T or for anything that it is made of.
bool anyPart(clang::QualType T, llvm::function_ref<bool(clang::QualType)> Test);

/// Has an undeclared name that DXC knows be reported as not supported.
void nameMissingFeatures(clang::Sema &S);

/// Has diagnostics say `float3` and `half`, not what Clang takes those for.
void useHLSLTypeNames(clang::ASTContext &Ctx);

} // namespace f16::hlsl

#endif
