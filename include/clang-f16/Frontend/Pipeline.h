//===- Pipeline.h - Our passes in Clang's pipeline --------------*- C++ -*-===//

#ifndef CLANG_F16_FRONTEND_PIPELINE_H
#define CLANG_F16_FRONTEND_PIPELINE_H

#include "clang-f16/Basic/Options.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace f16 {

/// Makes code generation for \p Invocation run our passes, as \p Opts ask.
void addLoweringPasses(clang::CompilerInvocation &Invocation,
                       const Options &Opts);

} // namespace f16

#endif
