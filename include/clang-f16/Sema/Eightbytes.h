//===- Eightbytes.h - Records in x86-64's registers -------------*- C++ -*-===//
//
// Clang chooses the right registers for a small record, but guesses from its IR
// type how much of each to fill. That type shows one member of a union, and
// shows padding where it expects a number, so halves go missing:
//   union { _Float16 h[3]; float f; }  travels as  float
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SEMA_EIGHTBYTES_H
#define CLANG_F16_SEMA_EIGHTBYTES_H

#include <array>
#include <optional>

namespace clang {
class ASTContext;
class QualType;
} // namespace clang

namespace f16 {

struct Eightbyte {
  unsigned Filled = 0;    ///< How many bytes reach to the end of its data.
  bool OnlyFloats = true; ///< If so, it belongs in an SSE register.
};
using Eightbytes = std::array<Eightbyte, 2>;

/// The two halves of \p Type, if that is a record of at most 16 bytes that
/// holds a 16-bit float.
std::optional<Eightbytes> measureEightbytes(clang::QualType Type,
                                            const clang::ASTContext &Ctx);

} // namespace f16

#endif
