//===- BitPatterns.h - Integers that hold a 16-bit float --------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SEMA_WARNINGS_BITPATTERNS_H
#define CLANG_F16_LIB_SEMA_WARNINGS_BITPATTERNS_H

#include "../HalfValues.h"
#include "LocalValues.h"

namespace f16 {

/// In the order of the %select of -Wf16-bits.
enum class BitsMistake {
  BitsToHalf,
  Literal,
  HalfToInteger,
  Layout,
  BitsToNumber,
  NumberToBits
};

/// The 16-bit float that \p Type is, holds as bits, or is an array of.
std::optional<HalfType> getStoredType(clang::QualType Type,
                                      const clang::ASTContext &Ctx);

/// The operand of \p E if that keeps the bits and changes the type, as
/// `__ushort_as_half` and `std::bit_cast` do. Otherwise null.
const clang::Expr *getReinterpreted(const clang::Expr *E);

/// The 16-bit float whose bits the integer \p E holds, judging by its type or
/// by where it comes from.
std::optional<HalfType> findBits(const clang::Expr *E, LocalValues &Locals,
                                 const clang::ASTContext &Ctx);

/// The 16-bit float that the pointer \p E pointed to before any casts.
std::optional<HalfType> findPointee(const clang::Expr *E, LocalValues &Locals,
                                    const clang::ASTContext &Ctx);

/// Whether \p Type is an integer of 16 bits.
bool isShort(clang::QualType Type, const clang::ASTContext &Ctx);

} // namespace f16

#endif
