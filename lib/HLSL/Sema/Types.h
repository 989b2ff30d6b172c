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

/// A cbuffer is empty. Its members follow it, up to a cbuffer of this name.
constexpr llvm::StringLiteral EndOfBuffer = "__f16_end";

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

struct ResourceType {
  llvm::dxil::ResourceClass Class;
  llvm::dxil::ResourceKind Kind;
  llvm::StringRef Name;
  /// As it was written. Null for raw buffers and samplers.
  clang::QualType Contents;
};
std::optional<ResourceType> getResourceType(clang::QualType T);

/// Whether the host supplies \p Var: a resource, or a constant in a buffer.
bool isUniform(const clang::VarDecl &Var);

/// The size and alignment of \p T in a raw buffer, which are also its `sizeof`.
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
