//===- Elementary.h - exp, log, sin and the like, inline --------*- C++ -*-===//

#ifndef CLANG_F16_NUMERICS_ELEMENTARY_H
#define CLANG_F16_NUMERICS_ELEMENTARY_H

#include "clang-f16/Numerics/OwnFunctions.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace f16 {

/// None of these changes a result.
struct ElementaryTarget {
  /// llvm.fma on float is one instruction.
  bool HasFMA = false;
  /// A sum of floats is always rounded to float, as it is not on x87.
  bool RoundsSums = false;
  /// As in Machine: a computed NaN has no low bits of its own.
  bool HasShortNaNs = false;
  /// Subnormal floats are never flushed.
  bool KeepsSubnormals = false;
  /// Stands in for an fdiv that is slow or inexact. It rounds to one of the two
  /// nearest floats, and to the nearest if that is clearly so. Where an operand
  /// or the quotient is not normal, it may be flushed.
  llvm::function_ref<llvm::Value *(llvm::Value *, llvm::Value *)> Divide = {};
};

/// Whether \p Function is a long sequence on every target. emitElementary
/// computes all of these but hypot and rsqrt, which numerics::Emitter does.
bool isElementary(llvm::Intrinsic::ID Function);

/// Emits \p Function of \p Args: values of \p Format (IEEEhalf or BFloat) that
/// were widened to float, as scalars or vectors. Returns a float of the same
/// shape, to be narrowed to \p Format with ties to even. For BFloat the
/// arguments and the result may be subnormal.
///
/// The narrowed result is correctly rounded, except that pow, atan2 and
/// atan2pi may be a little over half a unit off. It is the same whether or not
/// the target fuses multiplications, keeps excess precision or flushes
/// subnormals. The rounding mode must be the default one.
///
/// The code has no branch, call, load or double, and ignores the fast-math
/// flags of \p Builder.
llvm::Value *emitElementary(llvm::IRBuilderBase &Builder,
                            llvm::Intrinsic::ID Function,
                            const llvm::fltSemantics &Format,
                            llvm::ArrayRef<llvm::Value *> Args,
                            ElementaryTarget Target);

} // namespace f16

#endif
