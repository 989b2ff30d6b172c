//===- Launches.h - Keeping a kernel's launches as they are -----*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_EMIT_LAUNCHES_H
#define CLANG_F16_SANITIZER_EMIT_LAUNCHES_H

#include "../Checks.h"

namespace f16::sanitizer {

/// Sees to it that a launch which worked without checks works with them.
void keepLaunches(llvm::Module &M, const Tables &All);

} // namespace f16::sanitizer

#endif
