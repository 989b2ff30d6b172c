//===- DataTypes.cpp - Questions about the data in resources --------------===//

#include "DataTypes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using llvm::dxil::ElementType;
using llvm::dxil::ResourceKind;

namespace f16::shader {

unsigned getElementSize(ElementType Element) {
  switch (Element) {
  case ElementType::I16:
  case ElementType::U16:
  case ElementType::F16:
  case ElementType::SNormF16:
  case ElementType::UNormF16:
    return 2;
  case ElementType::I64:
  case ElementType::U64:
  case ElementType::F64:
  case ElementType::SNormF64:
  case ElementType::UNormF64:
    return 8;
  default:
    return 4;
  }
}

bool isFloat(ElementType Element) {
  using E = ElementType;
  return is_contained({E::F16, E::F32, E::F64, E::SNormF16, E::UNormF16,
                       E::SNormF32, E::UNormF32, E::SNormF64, E::UNormF64},
                      Element);
}

bool isSigned(ElementType Element) {
  return Element == ElementType::I16 || Element == ElementType::I32 ||
         Element == ElementType::I64;
}

Type *getElementType(LLVMContext &C, ElementType Element) {
  unsigned Size = getElementSize(Element);
  if (!isFloat(Element))
    return Type::getIntNTy(C, 8 * Size);
  return Size == 2   ? Type::getHalfTy(C)
         : Size == 4 ? Type::getFloatTy(C)
                     : Type::getDoubleTy(C);
}

ElementType getStoredElement(const DataType &T) {
  if (!T.MinimumPrecision)
    return T.Element;
  return isFloat(T.Element)    ? ElementType::F32
         : isSigned(T.Element) ? ElementType::I32
                               : ElementType::U32;
}

const DataType &getFirstLeaf(const DataType &T) {
  const DataType *Leaf = &T;
  while (!Leaf->Members.empty())
    Leaf = &Leaf->Members.front();
  return *Leaf;
}

bool hasConstants(const Resource &R) {
  return R.Kind == ResourceKind::CBuffer || R.Kind == ResourceKind::TBuffer;
}

bool isBlock(const Resource &R) {
  return any_of(R.Type.Members, [](const DataType &Member) {
    return !Member.Variable.empty();
  });
}

bool hasTexels(const Resource &R) {
  using K = ResourceKind;
  return is_contained({K::Texture1D, K::Texture1DArray, K::Texture2D,
                       K::Texture2DArray, K::Texture2DMS, K::Texture2DMSArray,
                       K::Texture3D, K::TextureCube, K::TextureCubeArray,
                       K::TypedBuffer},
                      R.Kind);
}

} // namespace f16::shader
