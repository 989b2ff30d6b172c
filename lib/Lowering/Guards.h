//===- Guards.h - Keeping exact operations from being fused -----*- C++ -*-===//
//
// Each operation that a target is trusted with is exact alone. The optimiser
// and the back ends also merge neighbours, by rules that were written for float
// and forget how small half's range is. So a conversion that such a rule could
// reach is guarded, unless it is shown to be safe.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_GUARDS_H
#define CLANG_F16_LOWERING_GUARDS_H

#include "Context.h"

namespace f16::lowering {

/// \p V, through a call of \p With that dropGuards() takes away.
llvm::Value *guarded(llvm::IRBuilderBase &B, llvm::Value *V,
                     llvm::Intrinsic::ID With);

/// Before the optimiser. If \p M narrows to half anywhere, puts a fence after
/// each widening of a bfloat, unless the value only comes back to bfloat. The
/// optimiser would do its arithmetic in half, which has more precision.
bool guardWidenings(llvm::Module &M, Context &C);

/// Before the optimiser. Puts llvm.canonicalize, which changes no result, after
/// the conversion of a large integer to half and after ldexp. The optimiser
/// would merge either with what follows, and lose an overflow or a rounding.
bool guardResults(llvm::Function &F, Context &C);

/// Takes both kinds of guard away, once inlining has shown what the operands
/// are. If the optimiser runs again, hideWidenings() must come before it.
bool dropGuards(llvm::Function &F, Context &C);

/// Expands the widenings that guardWidenings() would guard in \p F alone.
bool hideWidenings(llvm::Function &F, Context &C);

/// After all expansion. Keeps AMDGPU's back end from merging a conversion into
/// a mixed-precision instruction, which adds +0 to a product of -0, rounds once
/// where the program rounds twice, and flushes halves when floats are flushed.
bool isolateConversions(llvm::Function &F, Context &C);

/// MIPS's back end never finishes with a mask on the bits of a vector that it
/// has built from single floats. This sends any that may be such a one
/// through memory.
bool spillVectorBits(llvm::Module &M, Context &C);

/// 32-bit Arm's back end crashes on taking a half from a vector that is not one
/// register, so the lane is taken as an integer. This keeps a linker's
/// optimiser from making it a half again.
bool pinLanes(llvm::Function &F, Context &C);

/// Last of all. Without optimisation, 32-bit Arm's back end loads a 16-bit
/// constant as if it were a float. This gives it the bits to convert instead.
bool hideConstants(llvm::Function &F, Context &C);

} // namespace f16::lowering

#endif
