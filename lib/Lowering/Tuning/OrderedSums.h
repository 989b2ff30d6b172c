//===- OrderedSums.h - Vectorising around a sum kept in order ---*- C++ -*-===//
//
// The vectoriser refuses a loop whose float sum may not be reordered, though
// widening the terms is most of its work. So the additions become calls that it
// can widen, and afterwards additions again: one a lane, in the same order.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_TUNING_ORDEREDSUMS_H
#define CLANG_F16_LOWERING_TUNING_ORDEREDSUMS_H

#include "../Target.h"

namespace f16::lowering {

/// Hides the sums of the loops in \p F that widen 16-bit floats. Returns
/// whether there were any.
bool hideOrderedSums(llvm::Function &F, const Target &T);

/// Must follow, before \p M is emitted. Returns whether it changed.
bool restoreOrderedSums(llvm::Module &M, Targets &Known);

} // namespace f16::lowering

#endif
