//===- StageNumbers.cpp - DXIL's numbers for a stage's state --------------===//

#include "StageNumbers.h"
#include "Program.h"
#include "llvm/Support/ErrorHandling.h"

namespace f16::shader::dxil {

ShaderKind getShaderKind(Stage Kind) {
  switch (Kind) {
  case Stage::Vertex:
    return ShaderKind::Vertex;
  case Stage::Hull:
    return ShaderKind::Hull;
  case Stage::Domain:
    return ShaderKind::Domain;
  case Stage::Geometry:
    return ShaderKind::Geometry;
  case Stage::Pixel:
    return ShaderKind::Pixel;
  case Stage::Compute:
    return ShaderKind::Compute;
  }
  llvm_unreachable("every stage has a number");
}

unsigned getNumber(EntryPoint::Domain Shape) {
  using D = EntryPoint::Domain;
  switch (Shape) {
  case D::Isoline:
    return 1;
  case D::Triangle:
    return 2;
  case D::Quad:
    return 3;
  }
  llvm_unreachable("every case has a number");
}

unsigned getNumber(EntryPoint::Partitioning Spacing) {
  using P = EntryPoint::Partitioning;
  switch (Spacing) {
  case P::Integer:
    return 1;
  case P::Pow2:
    return 2;
  case P::FractionalOdd:
    return 3;
  case P::FractionalEven:
    return 4;
  }
  llvm_unreachable("every case has a number");
}

unsigned getNumber(EntryPoint::Topology Tessellated) {
  using T = EntryPoint::Topology;
  switch (Tessellated) {
  case T::Point:
    return 1;
  case T::Line:
    return 2;
  case T::TriangleCW:
    return 3;
  case T::TriangleCCW:
    return 4;
  }
  llvm_unreachable("every case has a number");
}

unsigned getNumber(EntryPoint::Primitive Input) {
  using P = EntryPoint::Primitive;
  switch (Input) {
  case P::Point:
    return 1;
  case P::Line:
    return 2;
  case P::Triangle:
    return 3;
  case P::LineAdjacency:
    return 6;
  case P::TriangleAdjacency:
    return 7;
  }
  llvm_unreachable("every case has a number");
}

unsigned getStreamTopology(const EntryPoint &Entry) {
  constexpr unsigned PointList = 1, LineStrip = 3, TriangleStrip = 5;
  EntryPoint::Primitive Kind = Entry.Streams.front();
  return Kind == EntryPoint::Primitive::Point  ? PointList
         : Kind == EntryPoint::Primitive::Line ? LineStrip
                                               : TriangleStrip;
}

} // namespace f16::shader::dxil
