//===- Names.h - From a library's name to an operator -----------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_FIND_NAMES_H
#define CLANG_F16_SANITIZER_FIND_NAMES_H

#include "../Formula.h"

namespace f16::sanitizer {

/// How a function's arguments become its operator's operands. Those are the
/// last ones but for a mask, and a conversion's lanes are theirs in order.
struct Shape {
  const Operator *Op = nullptr;
  /// x86: an integer argument has a bit for each lane that is computed.
  bool IsMasked = false;
  /// x86: the other lanes are copied.
  bool OnlyFirstLane = false;
  /// A conversion's last argument gives the first lanes.
  bool IsReversed = false;
};

/// Knows the spellings of C, CUDA, HIP, Eigen, NEON and x86's intrinsics, such
/// as expf, __hfma2, padd and _mm512_mask_add_ph. \p Result is the function's.
std::optional<Shape> parseFunctionName(llvm::StringRef Name, NumberKind Result);

} // namespace f16::sanitizer

#endif
