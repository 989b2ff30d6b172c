//===- Varyings.h - Flattening a value by its semantics ---------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_STAGES_VARYINGS_H
#define CLANG_F16_LIB_HLSL_STAGES_VARYINGS_H

#include "CodeGen/Program.h"
#include "Stages.h"

namespace f16::hlsl {

struct Signature {
  const TypeDescriber &Types;
  bool Vulkan;
  shader::EntryPoint &Entry;
  std::vector<shader::Varying> &Varyings;
};

/// Adds to \p To the varyings in a \p T, which is the value of \p Owner or one
/// vertex of it. With \p MayShare, those that it has already are used again.
std::vector<Transfer> addVaryings(Signature &To,
                                  const clang::DeclaratorDecl &Owner,
                                  clang::QualType T, shader::Port At,
                                  unsigned Stream, bool MayShare);

} // namespace f16::hlsl

#endif
