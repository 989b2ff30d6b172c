//===- Branches.cpp - Statements that steer control -----------------------===//

#include "Branches.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace f16 {

bool isLoop(const Stmt *S) {
  return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S);
}

const Expr *getCondition(const Stmt *S) {
  if (const auto *Logic = dyn_cast<BinaryOperator>(S))
    return Logic->isLogicalOp() ? Logic->getLHS() : nullptr;
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(S))
    return Choice->getCond();
  return llvm::TypeSwitch<const Stmt *, const Expr *>(S)
      .Case<IfStmt, SwitchStmt, ForStmt, WhileStmt, DoStmt>(
          [](const auto *Branch) { return Branch->getCond(); })
      .Default(nullptr);
}

bool isJump(const Stmt *S) {
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return Call->getDirectCallee() && Call->getDirectCallee()->isNoReturn();
  return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt,
             CoreturnStmt, CXXThrowExpr>(S);
}

} // namespace f16
