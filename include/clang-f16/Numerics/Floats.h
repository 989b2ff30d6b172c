//===- Floats.h - Formulas on floats and doubles ----------------*- C++ -*-===//
//
// These need no 16-bit type, so they also serve a shader that has none. Each
// takes scalars and vectors alike.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_NUMERICS_FLOATS_H
#define CLANG_F16_NUMERICS_FLOATS_H

#include "clang-f16/Numerics/Int.h"
#include "llvm/ADT/APFloat.h"

namespace f16::numerics {

/// \p V as \p To, a type of the same size. Looks through an earlier bitcast.
llvm::Value *bitCast(llvm::IRBuilderBase &B, llvm::Value *V, llvm::Type *To);

/// Applies \p Scalar to each lane of \p Args, and gathers the results.
llvm::Value *
byLane(llvm::IRBuilderBase &B, llvm::ArrayRef<llvm::Value *> Args,
       llvm::function_ref<llvm::Value *(llvm::ArrayRef<llvm::Value *>)> Scalar);

/// The bits of a float of any width.
Int bitsOf(llvm::IRBuilderBase &B, llvm::Value *Float);

/// The value of the format \p To that is nearest to \p Wide, still in the type
/// of \p Wide: a float for half, or a double for float. Nothing is flushed.
llvm::Value *roundWithin(llvm::IRBuilderBase &B, llvm::Value *Wide,
                         const llvm::fltSemantics &To);

/// roundWithin() from float to half, where a compiler may reassociate sums.
llvm::Value *roundToHalfOnBits(llvm::IRBuilderBase &B, llvm::Value *Float);

/// \p Wide as a \p Lane (float or double), rounded to odd: narrowing that to 16
/// bits gives what narrowing \p Wide would.
llvm::Value *narrowToOdd(llvm::IRBuilderBase &B, llvm::Value *Wide,
                         llvm::Type *Lane);

/// Whether \p Float has its low 16 bits clear whenever it is a NaN, on a
/// machine that HasShortNaNs.
bool isShortIfNaN(llvm::Value *Float, unsigned Depth = 0);
/// \p Float, with any NaN replaced by a short one.
llvm::Value *shortenNaN(llvm::IRBuilderBase &B, llvm::Value *Float);

/// The float for the half in the low bits of the i32 \p Bits. It raises
/// nothing, keeps a NaN signalling, and is right in every mode.
llvm::Value *unpackHalf(llvm::IRBuilderBase &B, Int Bits);

/// The half for \p Float, rounded toward zero, in the low bits of an i32.
Int packHalfTowardZero(llvm::IRBuilderBase &B, llvm::Value *Float);

/// \p Float as the integer type \p To, saturated, and zero for a NaN.
llvm::Value *saturate(llvm::IRBuilderBase &B, llvm::Value *Float,
                      llvm::Type *To, bool Signed);

/// The correctly rounded quotient and root of normal floats, where fdiv and
/// sqrt may be a few units off and there is no fused multiply-add.
llvm::Value *exactQuotient(llvm::IRBuilderBase &B, llvm::Value *X,
                           llvm::Value *Y);
llvm::Value *exactRoot(llvm::IRBuilderBase &B, llvm::Value *X);

} // namespace f16::numerics

#endif
