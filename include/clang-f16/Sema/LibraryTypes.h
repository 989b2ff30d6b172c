//===- LibraryTypes.h - Other libraries' 16-bit floats ----------*- C++ -*-===//
//
// The one table of classes such as Eigen::half, of integers such as
// ggml_fp16_t, and of their converters. The warnings and the sanitizer read it.
// Users add to it with two attributes, f16_half and f16_bfloat:
//
//   struct [[f16::half]] Half { unsigned short Bits; Half(float); };
//   typedef unsigned short bf16_t __attribute__((f16_bfloat));
//   __attribute__((f16_bfloat)) bf16_t pack(float);
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SEMA_LIBRARYTYPES_H
#define CLANG_F16_SEMA_LIBRARYTYPES_H

#include "clang/AST/Type.h"
#include <optional>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace f16 {

struct LibraryType {
  /// As users write it, such as "Eigen::half". It lives as long as the AST.
  llvm::StringRef Name;
  const llvm::fltSemantics *Format;
  /// 2 for a pair such as __half2. The lanes are all of the type's bytes.
  unsigned Lanes;
  /// A class, whose constructors and operators work on the number. Otherwise a
  /// typedef of an integer, on whose bits the language's own operators work.
  bool IsClass;
};

/// The entry for \p Type. An integer is known only by its typedef, so \p Type
/// should be as it was written. References and pointers are not looked through.
std::optional<LibraryType> getLibraryType(clang::QualType Type);

/// A function that converts between a number and the bits of a 16-bit float.
/// The vendors' families, such as __float2half_rz, are not listed: their types
/// tell what they do.
struct Converter {
  const llvm::fltSemantics *Format;
  /// Its first argument is the number, which it rounds to nearest. Otherwise
  /// that is the bits, and it returns the number.
  bool Narrows;
};
std::optional<Converter> getConverter(const clang::FunctionDecl &Function);

/// Whether \p Function is in the namespace of one of the table's classes.
bool isInKnownLibrary(const clang::FunctionDecl &Function);

/// Teaches this process's Clang the two attributes. It must precede parsing,
/// and may be repeated.
void registerLibraryTypeAttributes();

} // namespace f16

#endif
