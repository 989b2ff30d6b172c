//===- Format.h - The layout of the two 16-bit types ------------*- C++ -*-===//

#ifndef CLANG_F16_NUMERICS_FORMAT_H
#define CLANG_F16_NUMERICS_FORMAT_H

#include "llvm/IR/Type.h"
#include <optional>

namespace f16::numerics {

struct Format {
  /// The bits of the significand that are stored.
  int Fraction;

  static constexpr int SignBit = 0x8000;

  /// The format of \p T or of its lanes, if that is half or bfloat.
  static std::optional<Format> of(const llvm::Type *T);

  constexpr bool isHalf() const { return Fraction == 10; }
  constexpr int bias() const { return (1 << (14 - Fraction)) - 1; }
  constexpr int minNormal() const { return 1 << Fraction; }
  constexpr int one() const { return bias() << Fraction; }
  constexpr int infinity() const { return SignBit - minNormal(); }
  constexpr int quietBit() const { return minNormal() >> 1; }
  constexpr int quietNaN() const { return infinity() | quietBit(); }

  llvm::Type *type(llvm::LLVMContext &Context) const {
    return isHalf() ? llvm::Type::getHalfTy(Context)
                    : llvm::Type::getBFloatTy(Context);
  }
};

constexpr Format Half{10}, BFloat{7};

inline std::optional<Format> Format::of(const llvm::Type *T) {
  const llvm::Type *Lane = T->getScalarType();
  if (!Lane->is16bitFPTy())
    return std::nullopt;
  return Lane->isHalfTy() ? Half : BFloat;
}

} // namespace f16::numerics

#endif
