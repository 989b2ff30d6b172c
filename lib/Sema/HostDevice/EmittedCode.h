//===- EmittedCode.h - What one side of CUDA or HIP emits -------*- C++ -*-===//
//
// Clang can defer its own diagnostics until it knows that a function is
// emitted, but not ours. So this follows code generation's choices on the
// finished AST.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SEMA_HOSTDEVICE_EMITTEDCODE_H
#define CLANG_F16_LIB_SEMA_HOSTDEVICE_EMITTEDCODE_H

#include "clang/AST/ASTContext.h"
#include <deque>

namespace f16 {

struct EmittedDecl;

/// Why a definition is needed.
struct Reference {
  const EmittedDecl *From, *To;
  clang::SourceLocation Loc;
  clang::SourceLocation Statement; ///< The start of the statement around Loc.
  bool IsCall;
};

/// The definition of a function, or of a variable with static storage.
struct EmittedDecl {
  const clang::DeclaratorDecl *Decl;
  /// The last step of a shortest path from a definition that is always emitted.
  std::optional<Reference> NeededBy;
  std::vector<Reference> References;
};

/// Is shown each expression that will be computed at run time, parents first.
using ExpressionVisitor = llvm::function_ref<void(
    const EmittedDecl &, const clang::Expr *, clang::SourceLocation Statement)>;

/// Every definition that the side being compiled emits.
std::deque<EmittedDecl> findEmittedCode(clang::ASTContext &Ctx,
                                        ExpressionVisitor Visit);

} // namespace f16

#endif
