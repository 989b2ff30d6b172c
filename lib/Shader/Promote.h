//===- Promote.h - From local variables to registers ------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_PROMOTE_H
#define CLANG_F16_LIB_SHADER_PROMOTE_H

#include "llvm/IR/Function.h"

namespace f16::shader {

/// Replaces each local scalar or vector that is only loaded and stored whole
/// with its values, and with phis where they meet.
void promoteLocals(llvm::Function &F);

} // namespace f16::shader

#endif
