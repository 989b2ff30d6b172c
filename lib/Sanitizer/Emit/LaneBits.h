//===- LaneBits.h - Which lanes of a vector fail ----------------*- C++ -*-===//
//
// A place that keeps failing takes its slow path for every vector, so that path
// does as little as it can on vectors. It tests a splat as a scalar, and
// interleaved operands as they were loaded, and goes on with a bit for each
// lane.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SANITIZER_EMIT_LANEBITS_H
#define CLANG_F16_SANITIZER_EMIT_LANEBITS_H

#include "Conditions.h"
#include "llvm/ADT/MapVector.h"

namespace f16::sanitizer {

/// Event::fails() for overflow and NaN, in two halves: a lane fails if its
/// result is bad and its operands are sound. Only the number of such lanes has
/// a meaning, not their bits' places.
class LaneBits {
public:
  static bool suits(const Event &E);

  /// \p Mask may be null. \p Prepare makes a value fit to be tested here.
  LaneBits(llvm::IRBuilderBase &B, const Event &E, llvm::Value *Mask,
           llvm::function_ref<llvm::Value *(llvm::Value *)> Prepare);

  Int badResults(Check Which) const { return {B, Bad[Which]}; }
  Int soundOperands(Check Which) const;

private:
  Int bits(Int Condition) const;

  llvm::IRBuilderBase &B;
  Number Result;
  std::array<llvm::Value *, NumChecks> Bad = {};
  /// By their first lanes.
  llvm::MapVector<unsigned, llvm::SmallVector<Number, 3>> Operands;
};

} // namespace f16::sanitizer

#endif
