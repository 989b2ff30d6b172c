//===- Copy.h - Copying code within a module --------------------*- C++ -*-===//
//
// LLVM's cloning keeps a handle to every value and maps metadata and types as
// well, which takes several times as long as the copy itself.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SHADER_LEGALIZE_COPY_H
#define CLANG_F16_LIB_SHADER_LEGALIZE_COPY_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace f16::shader {

/// Replaces \p Call with the body of the function that it calls, whose blocks
/// keep their order. With \p Consume the body is moved rather than copied, and
/// leaves a declaration.
void inlineCall(llvm::CallInst &Call, bool Consume);

/// Replaces \p L, whose header runs at most \p Count times, with that many
/// copies. \p L must have one latch and be in LCSSA form. No analysis
/// is updated, but a loop that shares no block with \p L can be unrolled next.
void unrollFully(const llvm::Loop &L, unsigned Count);

} // namespace f16::shader

#endif
