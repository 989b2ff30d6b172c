//===- CPUCheck.h - Asking an x86-64 processor for AVX2 ---------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_TUNING_CPUCHECK_H
#define CLANG_F16_LOWERING_TUNING_CPUCHECK_H

#include "llvm/IR/IRBuilder.h"

namespace f16::lowering {

/// Ends the block of \p B with a branch to \p Then if the processor and the
/// system allow AVX2, F16C and FMA, and otherwise to \p Else.
///
/// The first use in a module asks the processor, and later ones read a byte.
/// That needs no library, relocation or constructor, so it works at any time.
/// Threads that race store the same answer.
void branchOnAVX2(llvm::IRBuilderBase &B, llvm::BasicBlock *Then,
                  llvm::BasicBlock *Else);

} // namespace f16::lowering

#endif
