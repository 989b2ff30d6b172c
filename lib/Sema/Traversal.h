//===- Traversal.h - Visiting the code that can run -------------*- C++ -*-===//
//
// Nothing here reads a declaration from a precompiled header or a module.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SEMA_TRAVERSAL_H
#define CLANG_F16_LIB_SEMA_TRAVERSAL_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace f16 {

enum class SystemHeaders { Skip, Include };

/// Calls \p Visit on the functions, variables and fields in \p Root, without
/// entering function bodies. A template comes before its instantiations.
void forEachDeclarator(
    const clang::Decl *Root, SystemHeaders Headers,
    llvm::function_ref<void(const clang::DeclaratorDecl *)> Visit);

/// Calls \p Visit on the parts of \p S that run when it does. That leaves out
/// unevaluated operands, branches behind a constant, what follows a jump, and
/// the body of a lambda.
/// \p Visit may recurse to any depth: it gets a new stack when it needs one.
void forEachLiveChild(const clang::Stmt *S, const clang::ASTContext &Ctx,
                      llvm::function_ref<void(const clang::Stmt *)> Visit);

/// Whether \p S is an `if` or a `?:` whose condition is a constant.
bool isConstantBranch(const clang::Stmt *S, const clang::ASTContext &Ctx);

/// A statement in the user's code, and the way to it.
struct Site {
  /// The function, or the variable or field that is being initialised.
  const clang::DeclaratorDecl *Owner;
  llvm::ArrayRef<const clang::Stmt *> Parents; ///< Outermost first.
  const clang::Stmt *Node;
};

/// Calls \p Visit on each live statement and expression in \p Root that is not
/// in a system header, parents first. It enters lambdas and local classes.
void forEachUserSite(const clang::Decl *Root,
                     llvm::function_ref<void(const Site &)> Visit);

} // namespace f16

#endif
