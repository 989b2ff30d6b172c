//===- Fusion.h - Keeping a product fused with its sum ----------*- C++ -*-===//
//
// A back end fuses a product into a sum if they are in one block, and often
// only if nothing else needs the product. A check would spoil both, and the
// program would get other bits.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SANITIZER_EMIT_FUSION_H
#define CLANG_F16_SANITIZER_EMIT_FUSION_H

#include "../Checks.h"

namespace f16::sanitizer {

/// Moves each check of \p Block down, until it parts no product from its users.
void stepOverFusions(llvm::BasicBlock &Block, const PassOptions &Opts);

/// \p V, or if it is a product that may be fused, another of the same value.
llvm::Value *withOwnProduct(llvm::IRBuilderBase &B, llvm::Value *V,
                            const PassOptions &Opts);

} // namespace f16::sanitizer

#endif
