//===- TargetTypes.cpp - The 16-bit types in a target's ABI ---------------===//

#include "clang-f16/Basic/TargetTypes.h"
#include "clang-f16/Basic/ClangInternals.h"
#include "clang/Basic/TargetInfo.h"

namespace f16 {

TypeSet getMissingTypes(const clang::TargetInfo &Target) {
  return {!Target.hasFloat16Type(), !Target.hasBFloat16Type()};
}

void addTypes(const clang::TargetInfo &Target, TypeSet Types) {
  if (Types.Float16)
    internals::addFloat16(Target);
  if (Types.BFloat16)
    internals::addBFloat16(Target);
}

} // namespace f16
