//===- SanitizerFlags.h - Our names in -fsanitize= and its kin --*- C++ -*-===//

#ifndef CLANG_F16_BASIC_SANITIZERFLAGS_H
#define CLANG_F16_BASIC_SANITIZERFLAGS_H

#include "clang-f16/Basic/Sanitizers.h"
#include "llvm/ADT/SmallVector.h"

namespace f16 {

/// Applies what \p Arg says of our checks. Returns whether that is all it says.
bool applySanitizerFlag(llvm::StringRef Arg, sanitizer::Request &To);

/// \p Arg without the names that Clang does not know.
const char *withoutOurSanitizers(const char *Arg);

/// Appends the string literals that ask for \p Wanted.
void appendSanitizerFlags(const sanitizer::Request &Wanted,
                          llvm::SmallVectorImpl<const char *> &Flags);

} // namespace f16

#endif
