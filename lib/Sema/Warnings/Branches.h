//===- Branches.h - Statements that steer control ---------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SEMA_WARNINGS_BRANCHES_H
#define CLANG_F16_LIB_SEMA_WARNINGS_BRANCHES_H

#include "clang/AST/Expr.h"

namespace f16 {

bool isLoop(const clang::Stmt *S);

/// The condition of a branch, a loop or a logical operator, or null.
const clang::Expr *getCondition(const clang::Stmt *S);

/// Whether what follows \p S does not run after it.
bool isJump(const clang::Stmt *S);

} // namespace f16

#endif
