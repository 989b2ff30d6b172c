//===- Parts.h - The steps between HLSL and Clang ---------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SEMA_HLSL_PARTS_H
#define CLANG_F16_LIB_SEMA_HLSL_PARTS_H

#include "clang-f16/Sema/HLSL.h"
#include "clang/Lex/Token.h"
#include <vector>

namespace clang {
class CallExpr;
class Expr;
class Sema;
} // namespace clang

namespace f16::hlsl {

using Tokens = std::vector<clang::Token>;

/// Has \p PP read \p Header and the whole source ahead of the parser, and pass
/// them through the next two functions. Takes the token watcher.
void readAhead(clang::Preprocessor &PP, llvm::StringRef Header, bool Vulkan);

/// \p Source, which ends in eof, with Clang's spelling for each that it lacks.
Tokens respell(clang::Preprocessor &PP, llvm::ArrayRef<clang::Token> Source);

/// The sections of \p Header that \p Source needs.
Tokens selectSections(clang::Preprocessor &PP,
                      llvm::ArrayRef<clang::Token> Header,
                      llvm::ArrayRef<clang::Token> Source);

/// Appends the tokens of \p Text to \p Out, all placed at \p Loc.
void spell(clang::Preprocessor &PP, const llvm::Twine &Text,
           clang::SourceLocation Loc, Tokens &Out);

/// The name of \p Tok if it is an identifier, or else nothing.
llvm::StringRef getName(const clang::Token &Tok);

/// Gives a variable at file scope its HLSL meaning, or reports why not.
void mendGlobal(clang::Sema &S, clang::VarDecl &Var);

/// Gives the expressions of a function or variable the types and values that
/// they have in DXC.
void mendExpressions(clang::Sema &S, clang::Decl &Owner);

/// Checks and completes a call of an intrinsic where hlsl.h alone cannot.
void mendIntrinsicCall(clang::Sema &S, clang::CallExpr &Call);

/// What to put for \p E if it names a ConstantBuffer or one of an array of
/// them.
clang::Expr *readConstantBuffer(clang::Sema &S, clang::Expr &E);

/// Whether \p E has only unsuffixed literals, whose type DXC takes from their
/// surroundings.
bool isLiteral(const clang::Expr &E, const clang::Sema &S);

/// \p E without the conversions that Clang added around it.
clang::Expr *asWritten(clang::Expr *E);

} // namespace f16::hlsl

#endif
