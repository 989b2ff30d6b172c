//===- Types.h - What hlsl.h's types and our marks stand for ----*- C++ -*-===//
//
// Resources, constant buffers and matrices reach Clang as plain structs and
// variables. These functions read back what they stand for.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_HLSL_SEMA_TYPES_H
#define CLANG_F16_LIB_HLSL_SEMA_TYPES_H

#include "clang/AST/Type.h"
#include "llvm/Support/DXILABI.h"
#include <optional>

namespace clang {
class AnnotateAttr;
class Decl;
class FieldDecl;
class HLSLResourceBindingAttr;
class VarDecl;
} // namespace clang

namespace f16::hlsl {

/// The annotation that a spelling unknown to Clang left on \p D:
///   groupshared, precise, packoffset(bytes), vk::NAME(arguments), and
///   row_major or column_major, on an empty cbuffer, for #pragma pack_matrix.
const clang::AnnotateAttr *findMark(const clang::Decl &D, llvm::StringRef Name);
std::optional<unsigned> getMarkNumber(const clang::Decl &D,
                                      llvm::StringRef Name, unsigned Index = 0);
llvm::StringRef getMarkText(const clang::Decl &D, llvm::StringRef Name);

/// A cbuffer is empty. Its members follow it, up to a cbuffer whose name
/// begins with this. Clang takes quadratic time over those of one name.
constexpr llvm::StringLiteral EndOfBuffer = "__f16_end";

/// Whether \p D is what a #pragma pack_matrix left.
bool isMatrixOrder(const clang::Decl &D);

/// Whether \p D is one of hlsl.h's.
bool isFromHeader(const clang::Decl &D);

/// The argument of the alias \p Name of hlsl.h, such as `__unorm` or
/// `ConstantBuffer`, if \p T was written with it. Otherwise null.
clang::QualType lookThroughAlias(clang::QualType T, llvm::StringRef Name);

/// What \p T is an array of, or else \p T, with its aliases.
clang::QualType getInnermostElement(clang::QualType T);

struct MatrixShape {
  clang::QualType Element;
  unsigned Rows, Columns;
};
std::optional<MatrixShape> getMatrixShape(clang::QualType T);

/// The type of each lane of a scalar, vector or matrix.
clang::QualType getLaneType(clang::QualType T);

/// Whether \p T is the `half` of 32 bits that there is without 16-bit types.
inline bool isWideHalf(clang::QualType T) {
  return T->isSpecificBuiltinType(clang::BuiltinType::LongDouble);
}

struct ResourceType {
  llvm::dxil::ResourceClass Class;
  llvm::dxil::ResourceKind Kind;
  llvm::StringRef Name;
  /// As it was written. Null for raw buffers and samplers.
  clang::QualType Contents;
  /// As a multisampled texture declares them; 0 if it does not.
  unsigned Samples = 0;

  /// Whether it is a ConstantBuffer or a TextureBuffer, and so its Contents to
  /// Clang.
  bool isBlock() const {
    return Kind == llvm::dxil::ResourceKind::CBuffer ||
           Kind == llvm::dxil::ResourceKind::TBuffer;
  }
};
std::optional<ResourceType> getResourceType(clang::QualType T);

/// The modifiers of a resource that is taken from a descriptor heap.
enum HeapFlag { HeapCoherent = 1, HeapUNorm = 2, HeapSNorm = 4 };

/// Whether \p T is a resource, or an array or struct with one in it.
bool holdsResource(clang::QualType T);
/// Whether \p T is a number, or an array or struct with one outside a resource.
bool holdsNumber(clang::QualType T);

/// The class of resources that the letter of a register() is for, if any.
std::optional<llvm::dxil::ResourceClass>
getRegisterClass(const clang::HLSLResourceBindingAttr &Binding);

/// Whether the host supplies \p Var: a resource, or a constant in a buffer.
bool isUniform(const clang::VarDecl &Var);

/// The size and alignment that DXC's `sizeof` reckons with. They are those of a
/// raw buffer, but that a lone scalar of minimum precision has a size of 2.
struct PackedLayout {
  uint64_t Size, Alignment;
};
PackedLayout getPackedLayout(clang::QualType T, const clang::ASTContext &Ctx);

/// False for a bit-field that lies in the word of the one before it.
bool beginsWord(const clang::FieldDecl &Field);

/// The types of the bases of \p Record, then those of its fields and words.
llvm::SmallVector<clang::QualType>
getPartTypes(const clang::CXXRecordDecl &Record);

} // namespace f16::hlsl

#endif
