//===- Expand.h - Replacing an operation by primitives ----------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_EXPAND_H
#define CLANG_F16_LOWERING_EXPAND_H

#include "Target.h"
#include "llvm/IR/IRBuilder.h"

namespace f16::lowering {

/// Emits the value of \p Op, which is no move, before it. What is emitted may
/// hold simpler 16-bit operations that need expanding themselves. Only an
/// atomic operation adds blocks.
llvm::Value *expand(llvm::IRBuilderBase &Builder, const Operation &Op,
                    const Target &T);

} // namespace f16::lowering

#endif
