//===- Extremes.h - Running minima and maxima in a loop ---------*- C++ -*-===//
//
//   if (x[i] > best) best = x[i], where = i;
//
// Such a loop ends as it would if only one iteration had run: the winner. The
// vectoriser refuses it, since NaNs and the two zeros make the order matter.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_TUNING_EXTREMES_H
#define CLANG_F16_LOWERING_TUNING_EXTREMES_H

#include "Loops.h"

namespace f16::lowering {

struct Extreme {
  /// The comparison, or the call of maxnum or the like.
  llvm::Instruction *Test = nullptr;
  /// What each iteration offers, and what that is compared with.
  llvm::Value *Candidate = nullptr, *Best = nullptr;
  /// The phis that a better candidate replaces.
  llvm::SmallVector<llvm::PHINode *, 2> Carried;
  bool IsMax = false;
  /// An equal candidate wins; a NaN does.
  bool TakesEqual = false, TakesNaN = false;

  /// The candidate is in the same order as this narrower float, or as its
  /// magnitude.
  llvm::Value *Source = nullptr;
  bool OfMagnitude = false;
  /// That magnitude is written as `x < 0 ? -x : x`, which can be -0.
  bool KeepsZeroSign = false;

  /// Whether the best candidate is all that is carried.
  bool isPlain() const { return Carried.size() == 1 && Best == Carried[0]; }
  /// Whether either zero will do when both are the best.
  bool takesEitherZero() const;
  /// The bits of +infinity in the type of Source.
  int64_t infinity() const;
};

/// The extremes that \p L takes of 16-bit values, or of floats made from them.
/// Nothing else in the loop uses what they carry.
llvm::SmallVector<Extreme, 2> findExtremes(const llvm::Loop &L,
                                           llvm::ScalarEvolution &Evolution,
                                           const Target &T);

} // namespace f16::lowering

#endif
