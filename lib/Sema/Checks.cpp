#include "clang-f16/Sema/Checks.h"

void f16::checkWarnings(clang::ASTContext &, const Options &, Reporter &,
                        llvm::ArrayRef<clang::Decl *>) {}
void f16::checkHostDeviceRules(clang::ASTContext &, TypeSet, Reporter &) {}
