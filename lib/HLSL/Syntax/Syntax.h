//===- Syntax.h - The tokens that Clang's parser gets -----------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_SYNTAX_SYNTAX_H
#define CLANG_F16_LIB_HLSL_SYNTAX_SYNTAX_H

#include "clang/Lex/Token.h"
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace f16::hlsl {

using Tokens = std::vector<clang::Token>;

/// Has \p PP read the whole source ahead of the parser, and pass it through the
/// next two functions. \p Folder holds hlsl.h. Takes the token watcher.
void readAhead(clang::Preprocessor &PP, llvm::StringRef Folder, bool Vulkan);

/// \p Source, which ends in eof, with Clang's spelling for each that it lacks.
Tokens respell(clang::Preprocessor &PP, llvm::ArrayRef<clang::Token> Source);

/// The sections of \p Header that \p Source needs.
Tokens selectSections(clang::Preprocessor &PP, clang::FileID Header,
                      llvm::ArrayRef<clang::Token> Source);

/// Appends the tokens of \p Text to \p Out, all placed at \p Loc.
void spell(clang::Preprocessor &PP, const llvm::Twine &Text,
           clang::SourceLocation Loc, Tokens &Out);

/// The name of \p Tok if it is an identifier, or else nothing.
llvm::StringRef getName(const clang::Token &Tok);

} // namespace f16::hlsl

#endif
