//===- ModelStages.h - Graphics stages in the model of DXIL -----*- C++ -*-===//
//
// One stage runs alone, on varyings that the job binds by name:
//
//   // DISPATCH: 2
//   // BIND: in.POSITION0 buffer f32x2 = 1 2  3 4
//   // BIND: out.SV_Position0 buffer f32x4 size=2
//
// DISPATCH counts vertices, a patch's points, a primitive's instances, or
// pixels in quads. An element of a buffer belongs to the thread of that index,
// unless this says otherwise:
//
//   in.NAME        an input; by vertex if it is of a patch or a primitive
//   out.NAME       an output; of a geometry shader, by the vertices emitted
//   out1.NAME      the same in stream 1, and so on
//   out.Cuts       the number of vertices before each RestartStrip
//   patch.NAME     a patch constant, in element 0
//   centroid.NAME  a pixel's input at its centroid
//   sample.NAME    a pixel's input, by sample
//   vertex.NAME    a pixel's input, by vertex
//
// NAME is a semantic with its index. A pixel whose in.SV_Coverage0 is zero is a
// helper. Targets and multisampled textures have the standard four samples.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_TEST_TOOLS_MODELSTAGES_H
#define CLANG_F16_TEST_TOOLS_MODELSTAGES_H

#include "Model.h"
#include <map>
#include <set>

namespace f16::test {

class StageModel {
public:
  /// \p Signatures is the entry point's node of that name, which may be null.
  StageModel(Job &J, const llvm::MDNode *Signatures, bool HasStreams)
      : J(J), Signatures(Signatures), HasStreams(HasStreams) {}

  /// The result of \p O in \p Thread, or null if it is of another family.
  llvm::Constant *call(const Operation &O, unsigned Thread);
  /// A helper writes neither outputs nor resources.
  bool isHelper(unsigned Thread) const;
  bool hasStreams() const { return HasStreams; }

private:
  enum Signature { Inputs, Outputs, PatchConstants };
  /// A semantic and a lane.
  using Scalar = std::pair<std::string, unsigned>;

  Resource *find(const llvm::Twine &Name) const;
  Resource &get(const llvm::Twine &Name) const;
  const llvm::MDNode &getElement(const Operation &O, Signature In) const;
  Scalar getScalar(const Operation &O, Signature In) const;
  llvm::Constant *read(const Operation &O, llvm::StringRef Prefix,
                       const Scalar &Which, uint64_t Index) const;
  void write(const llvm::Twine &Prefix, const Scalar &Which, uint64_t Index,
             const llvm::Constant &Value) const;
  llvm::Constant *evaluateSnapped(const Operation &O, unsigned Thread) const;
  void storeOutput(const Operation &O, unsigned Thread);
  void emit(unsigned Stream);

  Job &J;
  const llvm::MDNode *Signatures;
  bool HasStreams;
  std::set<unsigned> Discarded;
  struct StreamState {
    std::map<Scalar, llvm::Constant *> Vertex;
    unsigned Vertices = 0, Cuts = 0;
  };
  std::array<StreamState, 4> Streams;
};

} // namespace f16::test

#endif
