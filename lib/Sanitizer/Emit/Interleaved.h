//===- Interleaved.h - Checks of some lanes of a vector ---------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_EMIT_INTERLEAVED_H
#define CLANG_F16_SANITIZER_EMIT_INTERLEAVED_H

#include "../Checks.h"

namespace f16::sanitizer {

/// The vector of which the result of \p Check is some lanes, or null.
llvm::Value *wholeOf(const CheckCall &Check);

/// Puts the checks that have such a vector behind one test of all its lanes,
/// which leaves the shuffles to the slow path.
void screenInterleaved(llvm::Function &F, const Tables &All);

} // namespace f16::sanitizer

#endif
