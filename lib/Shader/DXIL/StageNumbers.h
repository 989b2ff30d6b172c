//===- StageNumbers.h - DXIL's numbers for a stage's state ------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_DXIL_STAGENUMBERS_H
#define CLANG_F16_LIB_SHADER_DXIL_STAGENUMBERS_H

#include "clang-f16/Shader/Stages.h"

namespace f16::shader::dxil {

unsigned getNumber(EntryPoint::Domain Shape);
unsigned getNumber(EntryPoint::Partitioning Spacing);
unsigned getNumber(EntryPoint::Topology Tessellated);
/// Of a geometry shader's input.
unsigned getNumber(EntryPoint::Primitive Input);

/// What all the streams of a geometry shader are made of, and a bit for each.
unsigned getStreamTopology(const EntryPoint &Entry);
inline unsigned getStreamMask(const EntryPoint &Entry) {
  return (1U << Entry.Streams.size()) - 1;
}

} // namespace f16::shader::dxil

#endif
