//===- Prepare.h - What must precede the optimiser --------------*- C++ -*-===//
//
// Each step returns whether it changed anything.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_PREPARE_PREPARE_H
#define CLANG_F16_LOWERING_PREPARE_PREPARE_H

#include "../Context.h"

namespace f16::lowering {

/// Turns the calls by which <f16math.h> asks for an own function, such as
/// `i16 @__f16_erf_bf16(i16)`, into operations. Without lowering it expands
/// them too, since no back end could.
bool importOwnFunctions(llvm::Module &M, Context &C);

/// Marks the operations that a target's intrinsics stand for, such as the
/// addition in _mm256_add_pbh, so that they stay that instruction.
bool markNamedInstructions(llvm::Function &F, Context &C);

/// Clang evaluates a 16-bit expression in float. This undoes that where float
/// would quiet a signalling NaN or flush a bfloat.
bool undoPromotions(llvm::Function &F, Context &C);

/// Between __fp16 and a 16-bit type, Clang emits an invalid instruction, or an
/// intrinsic that back ends take only for float and double.
bool convertStoredHalves(llvm::Function &F, Context &C);

/// Before sm_70 the back end stops at an ordered load or store, which is how
/// any update of a 16-bit _Atomic begins. Fences give the same order.
bool fenceOrderedAccesses(llvm::Function &F, Context &C);

/// Under -ff16-portable, takes away each freedom that lets two targets, or the
/// optimiser and a target, disagree.
bool makePortable(llvm::Function &F, Context &C);

} // namespace f16::lowering

#endif
