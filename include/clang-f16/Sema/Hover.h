//===- Hover.h - What a 16-bit constant holds -------------------*- C++ -*-===//

#ifndef CLANG_F16_SEMA_HOVER_H
#define CLANG_F16_SEMA_HOVER_H

#include "clang/Basic/SourceLocation.h"
#include <cstdint>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace f16 {

struct ConstantInfo {
  clang::SourceRange Range; ///< The constant's tokens, in the file.
  std::string Type;         ///< "_Float16", "__half" and so on.
  double Written;           ///< The value before rounding to 16 bits.
  double Stored;            ///< Exact; may be infinite or a NaN.
  uint16_t Bits;
  unsigned FractionBits;

  /// The stored value, the bits by field and the rounding error, as Markdown.
  std::string toMarkdown() const;
};

/// The constants written in the main file that are or become 16-bit floats:
/// literals, constant expressions and the names of constants. Ranges may nest.
std::vector<ConstantInfo> findConstants(clang::ASTContext &Ctx);

} // namespace f16

#endif
