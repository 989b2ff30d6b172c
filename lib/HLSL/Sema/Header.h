//===- Header.h - Using hlsl.h's declarations -------------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_SEMA_HEADER_H
#define CLANG_F16_LIB_HLSL_SEMA_HEADER_H

#include "clang/AST/TemplateBase.h"
#include "clang/Sema/Ownership.h"

namespace clang {
class FunctionTemplateDecl;
class Sema;
} // namespace clang

namespace f16::hlsl {

/// The header must have declared \p Name.
clang::NamedDecl &findInHeader(clang::Sema &S, llvm::StringRef Name);

/// Whether Sema is at work on the body of one of hlsl.h's functions.
bool isInHeader(const clang::Sema &S);

clang::TemplateArgument makeArgument(const clang::ASTContext &Ctx,
                                     unsigned Value);

/// An instance of the class template \p Name, complete.
clang::QualType
getHeaderClass(clang::Sema &S, llvm::StringRef Name,
               llvm::ArrayRef<clang::TemplateArgument> TemplateArguments);

/// A call of an instance of \p Template, whose name is to be at Range's start.
clang::ExprResult
callInstance(clang::Sema &S, clang::FunctionTemplateDecl &Template,
             llvm::ArrayRef<clang::TemplateArgument> TemplateArguments,
             clang::MultiExprArg Arguments, clang::SourceRange Range);

} // namespace f16::hlsl

#endif
