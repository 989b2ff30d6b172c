//===- Language.h - Types, macros, literals and builtins --------*- C++ -*-===//
//
// Each of these needs a preprocessor that has not read anything yet.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SEMA_LANGUAGE_H
#define CLANG_F16_SEMA_LANGUAGE_H

#include "clang-f16/Basic/Options.h"
#include "clang-f16/Basic/TargetTypes.h"
#include "llvm/ADT/APFloat.h"
#include <optional>

namespace clang {
class Preprocessor;
class Sema;
} // namespace clang

namespace f16 {

/// Predefines the macros that Clang lacks, for each type that either side of
/// \p PP has.
void defineTypeMacros(clang::Preprocessor &PP, const Options &Opts);

/// Makes the __builtin_*f16 functions work on every target, without a libm.
void mendBuiltins(clang::Preprocessor &PP, const Options &Opts);

/// Adds the `bf16` suffix, and refuses the types in \p Refused, with their
/// suffixes, by an error that points to -ff16-emulate. Takes the token watcher.
/// \p GetSema is called only while parsing.
void watchTokens(clang::Preprocessor &PP, TypeSet Refused,
                 std::function<clang::Sema &()> GetSema);

/// The value in \p Format of \p Spelling, a floating literal that ends in
/// \p Suffix in either case, or nothing if it is anything else.
std::optional<llvm::APFloat>
parseSuffixedLiteral(llvm::StringRef Spelling, llvm::StringRef Suffix,
                     const llvm::fltSemantics &Format,
                     llvm::APFloat::opStatus *Status = nullptr);

} // namespace f16

#endif
