//===- Job.h - A dispatch, its resources and what it must give --*- C++ -*-===//
//
//   run-dxil  CONTAINER JOB    runs DXIL in a model of Direct3D
//   run-spirv MODULE JOB       runs SPIR-V on lavapipe
//
// JOB is any text with these lines, usually the shader's source. A line that
// ends in a backslash goes on in the next.
//
//   // DISPATCH: X [Y [Z]]
//   // BIND: REGISTER KIND [TYPE] [OPTION...] [= VALUE...]
//   // EXPECT: REGISTER [within=DISTANCE] = VALUE...
//
// REGISTER  t0, u1, b2, s3; c1 is the counter of u1. For run-dxil, also a
//           varying such as in.COLOR0; see ModelStages.h.
// KIND      buffer, texels (a typed buffer), sampler, 1d, 2d, 3d, cube,
//           1darray, 2darray or cubearray.
// TYPE      u, i, f, unorm or depth, then the bits, then any lanes: f32x4.
// OPTION    size=W[,H[,D]] in elements, with any layers last; levels=N;
//           space=N; for Vulkan binding=N, if it is not the register's number,
//           and element=N in an array; for a sampler linear, wrap and less;
//           for run-dxil heap=N, its index in its descriptor heap.
// VALUE     A number, raw bits as 0x..., or FIRST..LAST. A number with a point
//           is a float whatever the TYPE. What is left out is zero. Levels
//           follow one another, each with all its layers. In EXPECT, * is any
//           value and nan is any NaN.
//
// Only run-spirv has the following. For a draw, MODULE holds the modules of the
// stages, one after another.
//
//   // DRAW: [NAME=N...]      as in struct Draw: vertices=6 first-instance=1
//
// REGISTER  v0 is the attribute at location 0, o1 a target, i2 an input
//           attachment, and k3 a specialisation constant. d0 is a depth buffer
//           that passes what is less, or with the TYPE u8 a stencil buffer.
// OPTION    combined, for a texture with a sampler of its own.
//
// The status is 0 if all that is expected holds. A job that expects nothing
// prints the bits of each register that can be written.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_TEST_TOOLS_JOB_H
#define CLANG_F16_TEST_TOOLS_JOB_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace f16::test {

enum class Kind {
  Buffer,
  Texels,
  Sampler,
  Texture1D,
  Texture2D,
  Texture3D,
  Cube,
  Texture1DArray,
  Texture2DArray,
  CubeArray,
};

struct Format {
  enum Encoding { Unsigned, Signed, Float, UNorm, Depth };
  Encoding Holds = Unsigned;
  unsigned Bits = 32, Lanes = 1;

  bool isFloat() const { return Holds == Float || Holds == Depth; }
  unsigned texelBytes() const { return Bits / 8 * Lanes; }
};

struct Resource {
  /// As the job spells it. A varying has no Class.
  std::string Name;
  char Class = 0;
  unsigned HeapIndex = ~0U;
  unsigned Register = 0, Space = 0, Binding = 0, ArrayElement = 0;
  Kind Shape = Kind::Buffer;
  Format Type;
  std::array<unsigned, 3> Size{1, 1, 1};
  unsigned Layers = 1, Levels = 1;
  bool Linear = false, Wrap = false, CompareLess = false, Combined = false;
  std::vector<uint8_t> Bytes;

  bool isTexture() const { return Shape > Kind::Sampler; }
  bool isAttachment() const { return llvm::StringRef("oid").contains(Class); }
  bool isArray() const { return Shape > Kind::Cube; }
  bool isCube() const {
    return Shape == Kind::Cube || Shape == Kind::CubeArray;
  }
  /// The number of extents, layers aside.
  unsigned rank() const;
  unsigned extent(unsigned Axis, unsigned Level) const {
    return std::max(Size[Axis] >> Level, 1U);
  }
  /// Where a level starts in Bytes.
  size_t levelOffset(unsigned Level) const;

  /// The \p Count bytes at \p Offset. As in Direct3D, what lies out of bounds
  /// reads as zero and is not written.
  uint64_t read(uint64_t Offset, unsigned Count) const;
  void write(uint64_t Offset, unsigned Count, uint64_t Value);
};

struct Draw {
  unsigned Vertices = 3, Instances = 1, FirstVertex = 0, FirstInstance = 0;
  /// The vertices of a primitive, or if Patch is not zero, of a patch.
  unsigned Corners = 3, Patch = 0;
  /// Viewports lie side by side. Each view draws to a layer.
  unsigned Viewports = 1, Views = 0, Samples = 1;
  /// With two, a target gets the product of both.
  unsigned Sources = 1;
};

struct Job {
  std::optional<Draw> Drawn;
  std::array<unsigned, 3> Groups{1, 1, 1};
  std::vector<Resource> Resources;
};

[[noreturn]] void fail(const llvm::Twine &Message);

/// The floating-point number with \p Bits bits whose encoding is \p Value.
double decodeFloat(uint64_t Value, unsigned Bits);
/// The encoding of \p Value, rounded to nearest.
uint64_t encodeFloat(double Value, unsigned Bits);

/// The whole of a tool's main. \p Run updates the job's resources.
int runTool(int Argc, char **Argv,
            llvm::function_ref<void(llvm::StringRef Shader, Job &)> Run);

} // namespace f16::test

#endif
