//===- Stages.h - What a stage takes and passes on --------------*- C++ -*-===//
//
// The front end flattens an entry point's parameters and result into varyings,
// and checks them. The operations Input and Output reach them by index. Packing
// them into registers, or numbering their locations, is left to the writers.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SHADER_STAGES_H
#define CLANG_F16_SHADER_STAGES_H

#include "clang-f16/Shader/DataType.h"
#include "llvm/ADT/StringRef.h"

namespace f16::shader {

enum class Stage { Vertex, Hull, Domain, Geometry, Pixel, Compute };
/// As `[shader("...")]` spells it.
llvm::StringRef getName(Stage Kind);

/// Where a value enters or leaves a stage; DXIL's signature points. "Point" and
/// "Vertex" ports have a value for each vertex. "Patch" ports belong to a hull
/// shader's patch-constant function, and DomainIn has what that wrote.
enum class Port {
  VertexIn,
  VertexOut,
  PatchIn,
  HullIn,
  HullPointIn,
  HullPointOut,
  PatchOut,
  DomainIn,
  DomainPointIn,
  DomainOut,
  GeometryVertexIn,
  GeometryIn,
  GeometryOut,
  PixelIn,
  PixelOut,
  ComputeIn
};
bool isOutput(Port At);

enum class SystemValue {
#define SYSTEM_VALUE(Name, ...) Name,
#include "clang-f16/Shader/SystemValues.def"
};

/// What a semantic is at one port, and so how DXIL's signatures hold it.
enum class Role : char {
  Invalid = '.',
  /// Data that only the shaders give a meaning.
  Arbitrary = 'a',
  System = 's',
  /// Made by the pipeline, and packed last.
  Generated = 'g',
  ClipCull = 'c',
  Target = 't',
  TessFactor = 'f',
  /// In the signature, with no register.
  Unpacked = 'u',
  /// The same, but read by an operation of its own.
  Shadow = 'h',
  /// In no signature.
  Outside = 'o'
};

struct SystemValueInfo {
  enum LaneKind { Any, Float, Integer };

  /// Without the SV_.
  llvm::StringRef Name;
  llvm::StringRef Roles;
  LaneKind Lane;
  unsigned Lanes, Minor, Kind, Direct3D;
};
const SystemValueInfo &getInfo(SystemValue Value);
Role getRole(SystemValue Value, Port At);

/// None for a \p Semantic of the user's, and empty for an unknown SV_. Case
/// does not matter.
std::optional<SystemValue> findSystemValue(llvm::StringRef Semantic);

/// As written. An integer is flat even if it does not say so.
struct Interpolation {
  bool Linear = false, Flat = false, NoPerspective = false, Centroid = false,
       Sample = false;
};

/// One scalar, vector or matrix with a semantic, or an array of them.
struct Varying {
  /// The parameter or field.
  std::string Name;
  Location Where;
  Port At = Port::VertexIn;
  /// As written, without its index. Empty for a vk::builtin that has none.
  std::string Semantic;
  /// Whether the semantic ends in an index, as TEXCOORD0 does.
  bool IndexIsWritten = false;
  /// What the semantic names, even at a port where its role is Arbitrary.
  SystemValue Value = SystemValue::None;
  /// The semantic's index for each row. Those of a field in an array of structs
  /// are not consecutive.
  std::vector<unsigned> Indices;
  /// Without the array of vertices. A bool is an i32 in the operations.
  DataType Type;
  /// The lanes of each row. A matrix has a row for each of its own in SPIR-V or
  /// if it is row-major, and otherwise one for each column.
  unsigned Lanes = 1;
  Interpolation Mode;
  /// For GeometryOut.
  unsigned Stream = 0;
  /// From vk::location, vk::index and vk::builtin; only for SPIR-V.
  std::optional<unsigned> VulkanLocation, VulkanIndex;
  std::string VulkanBuiltIn;

  unsigned countRows() const { return Indices.size(); }
  const DataType &getLeafType() const;
};

struct EntryPoint {
  enum class Domain { Isoline, Triangle, Quad };
  enum class Partitioning { Integer, Pow2, FractionalOdd, FractionalEven };
  enum class Topology { Point, Line, TriangleCW, TriangleCCW };
  enum class Primitive {
    Point,
    Line,
    Triangle,
    LineAdjacency,
    TriangleAdjacency
  };

  /// Its function in the IR.
  std::string Name;
  Location Where;
  Stage Kind = Stage::Compute;
  /// Indices into Interface::Varyings, in order of declaration but with the
  /// result first. A compute shader has only those of vk::builtin.
  std::vector<unsigned> Varyings;

  /// Of a patch or a primitive that it reads, and of the patch that a hull
  /// shader makes.
  unsigned InputVertices = 0, OutputVertices = 0;
  Domain PatchDomain = Domain::Triangle;

  /// A hull shader's. PatchFunction is a `void()` in the IR that is to run once
  /// for each patch, after the entry point has run for all its points.
  std::string PatchFunction;
  Partitioning Spacing = Partitioning::Integer;
  Topology Tessellated = Topology::TriangleCW;
  float MaxTessFactor = 64;

  /// A geometry shader's. Each stream is of points, lines or triangles.
  Primitive InputPrimitive = Primitive::Triangle;
  std::vector<Primitive> Streams;
  unsigned MaxVertices = 0, Instances = 1;

  /// A pixel shader's.
  bool EarlyDepthStencil = false;
  /// Such attributes as vk::post_depth_coverage, without the vk::.
  std::vector<std::string> VulkanModes;
};

/// A variable with vk::constant_id.
struct SpecializationConstant {
  std::string Name;
  unsigned Id = 0;
  llvm::dxil::ElementType Element = llvm::dxil::ElementType::U32;
  uint64_t DefaultBits = 0;
};

} // namespace f16::shader

#endif
