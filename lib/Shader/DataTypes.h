//===- DataTypes.h - Questions about the data in resources ------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_DATATYPES_H
#define CLANG_F16_LIB_SHADER_DATATYPES_H

#include "clang-f16/Shader/Interface.h"
#include "llvm/IR/Type.h"

namespace f16::shader {

/// The bytes that one scalar takes in the IR.
unsigned getElementSize(llvm::dxil::ElementType Element);
bool isFloat(llvm::dxil::ElementType Element);
bool isSigned(llvm::dxil::ElementType Element);
/// The type that one scalar is loaded as.
llvm::Type *getElementType(llvm::LLVMContext &C,
                           llvm::dxil::ElementType Element);

/// What a buffer holds for each scalar of \p T, and how many bytes that is.
llvm::dxil::ElementType getStoredElement(const DataType &T);
inline unsigned getStoredSize(const DataType &T) {
  return getElementSize(getStoredElement(T));
}

/// The first scalar, vector or matrix in \p T.
const DataType &getFirstLeaf(const DataType &T);

/// Whether \p R is a texture or a typed buffer.
bool hasTexels(const Resource &R);
/// Whether \p R is a constant buffer or a texture buffer.
bool hasConstants(const Resource &R);
/// Whether \p R is a cbuffer, a tbuffer or `$Globals`, rather than a
/// ConstantBuffer<T> or a TextureBuffer<T>.
bool isBlock(const Resource &R);

} // namespace f16::shader

#endif
