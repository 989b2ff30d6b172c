//===- Sema.h - The steps between HLSL and Clang ----------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_SEMA_SEMA_H
#define CLANG_F16_LIB_HLSL_SEMA_SEMA_H

#include "Sema/Types.h"
#include "clang/Lex/Token.h"
#include <vector>

namespace clang {
class ASTConsumer;
class CallExpr;
class ClassTemplateSpecializationDecl;
class CXXMethodDecl;
class Expr;
class FunctionTemplateDecl;
class Sema;
} // namespace clang

namespace f16::hlsl {

/// Gives declarations their HLSL meaning. It must come before any other.
std::unique_ptr<clang::ASTConsumer> createLanguageConsumer();

/// Gives a variable at file scope its HLSL meaning, or reports why not.
void mendGlobal(clang::Sema &S, clang::VarDecl &Var);

/// Readies a struct that has just been defined for DXC's layout and for copies.
void mendRecord(clang::Sema &S, clang::CXXRecordDecl &Record);

/// Whether \p Test holds for \p T or for anything that it is made of.
bool anyPart(clang::QualType T, llvm::function_ref<bool(clang::QualType)> Test);

/// Whether \p T is, or holds, a struct with no fields.
bool hasEmptyPart(clang::QualType T);

/// HLSL has no const methods, and lets any be called on a const object.
void allowOnConstants(clang::CXXMethodDecl &Defined);

/// Readies the function bodies in a template for instantiation.
void mendTemplate(clang::Decl &D);

/// The source of the arbiter of the overloads of \p Name; see Overloads.cpp.
std::string declareArbiter(llvm::StringRef Name);
bool isArbiter(const clang::FunctionTemplateDecl &Template);

/// Fills in \p Class if it gives an arbiter's result type.
void prepareArbiter(clang::Sema &S,
                    clang::ClassTemplateSpecializationDecl &Class);

/// What replaces a call of an arbiter, or null after reporting an error.
clang::Expr *arbitrate(clang::Sema &S, clang::CallExpr &Call,
                       llvm::MutableArrayRef<clang::Expr *> Arguments);

/// Gives the expressions of a function or variable the types and values that
/// they have in DXC.
void mendExpressions(clang::Sema &S, clang::Decl &Owner);

/// Checks and completes a call of an intrinsic where hlsl.h alone cannot.
void mendIntrinsicCall(clang::Sema &S, clang::CallExpr &Call);

/// Whether \p E has only unsuffixed literals, whose type DXC takes from their
/// surroundings.
bool isLiteral(const clang::Expr &E, const clang::Sema &S);

/// \p E without the conversions that Clang added around it.
clang::Expr *asWritten(clang::Expr *E);

} // namespace f16::hlsl

#endif
