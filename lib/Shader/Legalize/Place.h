//===- Place.h - From an address to a place in a resource -------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_LEGALIZE_PLACE_H
#define CLANG_F16_LIB_SHADER_LEGALIZE_PLACE_H

#include "Address.h"
#include "clang-f16/Shader/Compile.h"

namespace f16::shader {

/// One lane of a vector in a resource. A lone scalar is a vector of one.
struct Place {
  llvm::Type *Scalar = nullptr;
  /// What a buffer holds in its place, if the scalar has minimum precision.
  std::optional<llvm::dxil::ElementType> Widened;
  /// The vector's bytes from the start of the element, on the target.
  Linear Start;
  unsigned Lanes = 1;
  Linear Lane;
  /// The fields and indices that lead to the vector.
  llvm::SmallVector<Linear, 4> Chain;
};

/// The scalar at \p Offset, which is in the IR's layout of \p T.
std::optional<Place> locate(llvm::LLVMContext &C, const DataType &T,
                            Linear Offset, Format Output);

/// A type with the scalars of \p T where the IR has them.
llvm::Type *getTypeInIR(llvm::LLVMContext &C, const DataType &T);

} // namespace f16::shader

#endif
