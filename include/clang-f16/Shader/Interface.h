//===- Interface.h - What a shader shares with its host ---------*- C++ -*-===//
//
// The front end describes each resource as it was declared. Legalisation fills
// in what depends on the target: offsets, sizes, and registers that were left
// open.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SHADER_INTERFACE_H
#define CLANG_F16_SHADER_INTERFACE_H

#include "llvm/Support/DXILABI.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Value;
} // namespace llvm

namespace f16::shader {

/// A place in the source. File is empty if it is not known.
struct Location {
  std::string File;
  unsigned Line = 0, Column = 0;
};

/// The type of data in a resource, or of one member of it.
struct DataType {
  enum Shape { Scalar, Vector, Matrix, Array, Struct };
  Shape Kind = Scalar;
  /// For a scalar, vector or matrix. I1 is a bool, which takes four bytes.
  /// Without CompileOptions::Native16Bit, a 16-bit type has minimum precision.
  llvm::dxil::ElementType Element = llvm::dxil::ElementType::U32;
  /// Lanes of a vector, columns of a matrix, or elements of an array.
  unsigned Count = 1;
  unsigned Rows = 1;
  /// How a matrix lies in the resource.
  bool RowMajor = false;
  /// The fields of a struct, or the one element type of an array.
  std::vector<DataType> Members;
  /// The field's name, and the name of a struct type.
  std::string Name, TypeName;
  /// Bytes given by packoffset or vk::offset.
  std::optional<unsigned> ExplicitOffset;

  /// How the front end's IR lays the value out: its bytes from the start of the
  /// enclosing struct, and its allocated size. A matrix is divided evenly into
  /// its columns, or into its rows if RowMajorInIR.
  unsigned OffsetInIR = 0, SizeInIR = 0;
  bool RowMajorInIR = false;
  /// For a member of a cbuffer block: the global variable that the IR reads.
  std::string Variable;

  /// Set by legalisation. Stride parts an array's elements, or a matrix's
  /// columns (its rows if RowMajor).
  unsigned Offset = 0, Size = 0, Stride = 0;
  /// Set by legalisation. Element has 16 bits in the IR, and 32 in a resource.
  bool MinimumPrecision = false;
};

struct Resource {
  /// The name of the block that holds the constants outside any cbuffer.
  static constexpr const char *GlobalsName = "$Globals";

  std::string Name;
  Location Where;
  llvm::dxil::ResourceClass Class = llvm::dxil::ResourceClass::SRV;
  llvm::dxil::ResourceKind Kind = llvm::dxil::ResourceKind::Invalid;
  /// The element, texel or constant block. Unused by raw buffers and samplers.
  DataType Type;
  /// The name of a global variable that holds the handle, or an array of them.
  /// Every load from it becomes a Handle and stores to it are dropped. Empty
  /// if the IR calls Handle itself, and for a cbuffer block.
  std::string Variable;
  /// Elements, if the resource is an array; 0 if it is unbounded.
  std::optional<unsigned> ArraySize;

  /// From register(). For DXIL, legalisation gives one to each used resource,
  /// except in a library, where that is left to the linker.
  std::optional<unsigned> Register;
  unsigned Space = 0;
  /// From vk::binding and vk::counter_binding. For SPIR-V, legalisation sets
  /// them wherever they apply.
  std::optional<unsigned> Binding, Set, CounterBinding;
  /// How many Vulkan bindings it keeps for itself, starting with its own.
  unsigned BindingCount = 1;
  /// In Vulkan, a global struct is a resource that is never used, and whose
  /// bindings its members share. For a member: the struct's index, which is
  /// less than its own, and how far its binding lies past the struct's.
  std::optional<std::pair<unsigned, unsigned>> Within;
  /// From vk::image_format, such as "rgba8".
  std::string ImageFormat;
  bool PushConstant = false;
  /// As a multisampled texture declares them; 0 if it does not.
  unsigned Samples = 0;

  bool GloballyCoherent = false;
  bool ComparisonSampler = false;
  /// True from the start for append and consume buffers; legalisation sets it
  /// for the others whose counter is updated.
  bool HasCounter = false;
  /// Set by legalisation: whether a Handle names the resource.
  bool Used = false;
};

struct Interface {
  /// In order of declaration, with `$Globals` where its first member is.
  std::vector<Resource> Resources;
  /// The RWStructuredBuffers whose counters take a Vulkan binding, as indices
  /// in order of first use. Any other counter that is updated follows them.
  std::vector<unsigned> Counters;
  /// Exported functions: each one's name in the IR, and in a DXIL library.
  std::vector<std::pair<std::string, std::string>> ExportNames;
};

/// The attribute of an exported function's parameter or result that holds
/// signed integers, which IR's types do not tell.
constexpr const char *SignedAttribute = "f16-signed";

/// The index in Interface::Resources that a legal handle operand names.
unsigned getResourceIndex(const llvm::Value *Handle);

} // namespace f16::shader

#endif
