//===- Signature.h - A stage's varyings, in registers -----------*- C++ -*-===//
//
// A register has four columns. An element takes the same columns of one or more
// registers in a row, and a "scalar" is 4 * register + column.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SHADER_DXIL_SIGNATURE_H
#define CLANG_F16_LIB_SHADER_DXIL_SIGNATURE_H

#include "clang-f16/Shader/Stages.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include <bitset>

namespace f16::shader::dxil {

using InterpolationMode = llvm::dxbc::PSV::InterpolationMode;

constexpr unsigned MaxRegisters = 32, Columns = 4, MaxStreams = 4,
                   MaxScalars = MaxRegisters * Columns;

/// A varying, or one row of an array of targets.
struct Element {
  struct Place {
    unsigned Row, Column;
  };

  const Varying *Source = nullptr;
  /// The row of Source that it starts with.
  unsigned FirstRow = 0;
  unsigned Rows = 1, Lanes = 1;
  Role Is = Role::Arbitrary;
  /// None wherever the role is Arbitrary.
  SystemValue Value = SystemValue::None;
  llvm::dxil::ElementType Type = llvm::dxil::ElementType::F32;
  InterpolationMode Mode = InterpolationMode::Undefined;
  /// Native 16-bit values share no register with others.
  bool IsNarrow = false;
  std::optional<Place> At;
  /// Set by lowerStages: the lanes that are loaded or stored.
  unsigned Used = 0;

  /// Its semantic, without the index.
  std::string name() const;
  llvm::ArrayRef<unsigned> indices() const {
    return llvm::ArrayRef(Source->Indices).slice(FirstRow, Rows);
  }
  unsigned allLanes() const { return (1U << Lanes) - 1; }
  unsigned scalar(unsigned Row, unsigned Lane) const {
    return (At->Row + Row) * Columns + At->Column + Lane;
  }
  bool isDepth() const;
  bool isPerSample() const;
};

struct Signature {
  /// An element's ID is its index.
  std::vector<Element> Elements;

  const Element *find(SystemValue Value) const;
  bool has(SystemValue Value) const { return find(Value); }
  /// One more than the last scalar that is taken.
  unsigned countScalars(unsigned Stream = 0) const;
  unsigned countRegisters(unsigned Stream = 0) const {
    return (countScalars(Stream) + Columns - 1) / Columns;
  }
};

/// Gives each of \p Elements, which are of one stream, the place that DXC gives
/// it. Unless \p Tightly, a place depends only on the elements before. Returns
/// an element for which there is no room, or null.
const Element *pack(llvm::ArrayRef<Element *> Elements, bool Tightly);

/// What one scalar that a stage writes may depend on.
struct Influences {
  /// A domain shader reads patch constants. Only a hull shader writes them.
  std::bitset<MaxScalars> Inputs, PatchConstants;
  bool ViewID = false;

  /// Returns whether that added anything.
  bool add(const Influences &Other);
};

/// The influences on each scalar of a signature, or of one of its streams.
struct DependencyTable {
  std::vector<Influences> Scalars;

  /// A bit for each scalar that depends on SV_ViewID.
  std::vector<uint32_t> getViewMask() const;
  /// Such a mask for each of the first \p Count inputs, or patch constants.
  std::vector<uint32_t> getMasks(std::bitset<MaxScalars> Influences::*Kind,
                                 unsigned Count) const;
};

} // namespace f16::shader::dxil

#endif
