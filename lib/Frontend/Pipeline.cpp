#include "clang-f16/Frontend/Pipeline.h"

void f16::addLoweringPasses(clang::CompilerInvocation &, const Options &) {}
