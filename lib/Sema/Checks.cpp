#include "clang-f16/Sema/Checks.h"

void f16::checkHostDeviceRules(clang::ASTContext &, TypeSet, Reporter &) {}
