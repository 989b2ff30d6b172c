//===- TargetTypes.h - The 16-bit types in a target's ABI -------*- C++ -*-===//

#ifndef CLANG_F16_BASIC_TARGETTYPES_H
#define CLANG_F16_BASIC_TARGETTYPES_H

namespace clang {
class TargetInfo;
} // namespace clang

namespace f16 {

struct TypeSet {
  bool Float16 = false;
  bool BFloat16 = false;

  bool any() const { return Float16 || BFloat16; }
};

/// The types that \p Target does not have, or has not been given yet.
TypeSet getMissingTypes(const clang::TargetInfo &Target);

/// Makes Clang accept \p Types on \p Target, each laid out as __fp16 is.
void addTypes(const clang::TargetInfo &Target, TypeSet Types);

} // namespace f16

#endif
