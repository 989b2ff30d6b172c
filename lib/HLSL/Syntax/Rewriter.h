//===- Rewriter.h - One pass over a shader's tokens -------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_SYNTAX_REWRITER_H
#define CLANG_F16_LIB_HLSL_SYNTAX_REWRITER_H

#include "Syntax.h"

namespace f16::hlsl {

/// Copies tokens that end in eof, and lets a subclass replace some of them.
class Rewriter {
public:
  Rewriter(clang::Preprocessor &PP, llvm::ArrayRef<clang::Token> Source)
      : PP(PP), Source(Source) {}
  virtual ~Rewriter() = default;

  Tokens run() &&;

protected:
  /// Handles the token at At, and maybe more. Returns false to keep it.
  virtual bool replace() = 0;

  /// Past either end, this is eof.
  const clang::Token &get(size_t Index) const {
    return Source[std::min(Index, Source.size() - 1)];
  }
  const clang::Token &peek(size_t Ahead = 1) const { return get(At + Ahead); }
  bool follows(clang::tok::TokenKind Kind) const {
    return get(At - 1).is(Kind);
  }

  /// The index of the bracket that closes the one at \p Open, or of eof.
  size_t findClose(size_t Open, clang::tok::TokenKind Close) const;

  /// Returns true, for replace() to pass on.
  bool add(const llvm::Twine &Text);
  /// Adds \p Text after the token \p Index, inside what is waiting there.
  void addAfter(size_t Index, const llvm::Twine &Text);
  void refuse(const llvm::Twine &Message);

  clang::Preprocessor &PP;
  llvm::ArrayRef<clang::Token> Source;
  size_t At = 0;
  Tokens Out;

private:
  clang::SourceLocation Loc;
  llvm::DenseMap<size_t, std::string> Closers;
};

} // namespace f16::hlsl

#endif
