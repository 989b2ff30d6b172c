//===- DataType.h - The types that host code sees ---------------*- C++ -*-===//

#ifndef CLANG_F16_SHADER_DATATYPE_H
#define CLANG_F16_SHADER_DATATYPE_H

#include "llvm/Support/DXILABI.h"
#include <optional>
#include <string>
#include <vector>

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

} // namespace f16::shader

#endif
