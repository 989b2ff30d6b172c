//===- Types.cpp - What hlsl.h's types and our marks stand for ------------===//

#include "Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using llvm::dxil::ResourceKind;

namespace f16::hlsl {

const AnnotateAttr *findMark(const Decl &D, StringRef Name) {
  for (const AnnotateAttr *Mark : D.specific_attrs<AnnotateAttr>())
    if (Mark->getAnnotation() == Name)
      return Mark;
  return nullptr;
}

std::optional<unsigned> getMarkNumber(const Decl &D, StringRef Name,
                                      unsigned Index) {
  const AnnotateAttr *Mark = findMark(D, Name);
  if (!Mark || Index >= Mark->args_size())
    return std::nullopt;
  std::optional<llvm::APSInt> Value =
      Mark->args_begin()[Index]->getIntegerConstantExpr(D.getASTContext());
  if (!Value || Value->isNegative() || !Value->isIntN(32))
    return std::nullopt;
  return Value->getZExtValue();
}

StringRef getMarkText(const Decl &D, StringRef Name) {
  const AnnotateAttr *Mark = findMark(D, Name);
  const auto *Text = Mark && Mark->args_size()
                         ? dyn_cast<StringLiteral>(
                               Mark->args_begin()[0]->IgnoreParenImpCasts())
                         : nullptr;
  return Text ? Text->getBytes() : "";
}

bool isMatrixOrder(const Decl &D) {
  return isa<HLSLBufferDecl>(D) &&
         (findMark(D, "row_major") || findMark(D, "column_major"));
}

bool isFromHeader(const Decl &D) {
  const auto *Space = dyn_cast<NamespaceDecl>(
      D.getDeclContext()->getEnclosingNamespaceContext());
  return Space && Space->getName() == "hlsl" &&
         D.getASTContext().getSourceManager().isInSystemHeader(
             Space->getLocation());
}

QualType lookThroughAlias(QualType T, StringRef Name) {
  while (const auto *Written = T->getAs<TemplateSpecializationType>()) {
    if (!Written->isTypeAlias())
      break;
    const TemplateDecl *Alias = Written->getTemplateName().getAsTemplateDecl();
    if (Alias->getName() == Name && isFromHeader(*Alias))
      return Written->template_arguments().front().getAsType();
    T = Written->getAliasedType();
  }
  return {};
}

QualType getInnermostElement(QualType T) {
  while (lookThroughAlias(T, "ConstantBuffer").isNull() &&
         lookThroughAlias(T, "TextureBuffer").isNull())
    if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
      T = Array->getElementType();
    else
      break;
  return T;
}

std::optional<MatrixShape> getMatrixShape(QualType T) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T->getAsCXXRecordDecl());
  if (!Class || Class->getName() != "__matrix")
    return std::nullopt;
  const TemplateArgumentList &Args = Class->getTemplateArgs();
  return MatrixShape{Args[0].getAsType(),
                     unsigned(Args[1].getAsIntegral().getZExtValue()),
                     unsigned(Args[2].getAsIntegral().getZExtValue())};
}

QualType getLaneType(QualType T) {
  if (const auto *Vector = T->getAs<VectorType>())
    return Vector->getElementType();
  std::optional<MatrixShape> Matrix = getMatrixShape(T);
  return Matrix ? Matrix->Element : T.getUnqualifiedType();
}

/// The first argument of \p Class, with the aliases that \p T gives it.
static QualType getContents(QualType T, const CXXRecordDecl &Class) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Instance)
    return {};
  const TemplateSpecializationType *Written =
      T->getAsNonAliasTemplateSpecializationType();
  if (Written && !Written->template_arguments().empty())
    return Written->template_arguments().front().getAsType();
  return Instance->getTemplateArgs()[0].getAsType();
}

std::optional<ResourceType> getResourceType(QualType T) {
  using llvm::dxil::ResourceClass;
  if (QualType Block = lookThroughAlias(T, "ConstantBuffer"); !Block.isNull())
    return ResourceType{ResourceClass::CBuffer, ResourceKind::CBuffer,
                        "ConstantBuffer", Block};
  if (QualType Block = lookThroughAlias(T, "TextureBuffer"); !Block.isNull())
    return ResourceType{ResourceClass::SRV, ResourceKind::TBuffer,
                        "TextureBuffer", Block};
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !isFromHeader(*Class))
    return std::nullopt;
  StringRef Name = Class->getName();
  bool Writable = Name.consume_front("RW") || Name.consume_front("Append") ||
                  Name.consume_front("Consume") ||
                  Name.consume_front("RasterizerOrdered");
  ResourceKind Kind =
      llvm::StringSwitch<ResourceKind>(Name)
          .Case("Buffer", ResourceKind::TypedBuffer)
          .Case("StructuredBuffer", ResourceKind::StructuredBuffer)
          .Case("ByteAddressBuffer", ResourceKind::RawBuffer)
          .Case("Texture1D", ResourceKind::Texture1D)
          .Case("Texture1DArray", ResourceKind::Texture1DArray)
          .Case("Texture2D", ResourceKind::Texture2D)
          .Case("Texture2DArray", ResourceKind::Texture2DArray)
          .Case("Texture2DMS", ResourceKind::Texture2DMS)
          .Case("Texture2DMSArray", ResourceKind::Texture2DMSArray)
          .Case("Texture3D", ResourceKind::Texture3D)
          .Case("TextureCube", ResourceKind::TextureCube)
          .Case("TextureCubeArray", ResourceKind::TextureCubeArray)
          .Case("RaytracingAccelerationStructure",
                ResourceKind::RTAccelerationStructure)
          .Case("SubpassInput", ResourceKind::Texture2D)
          .Case("SubpassInputMS", ResourceKind::Texture2DMS)
          .StartsWith("Sampler", ResourceKind::Sampler)
          .Default(ResourceKind::Invalid);
  if (Kind == ResourceKind::Invalid)
    return std::nullopt;
  ResourceType Result{Kind == ResourceKind::Sampler ? ResourceClass::Sampler
                      : Writable                    ? ResourceClass::UAV
                                                    : ResourceClass::SRV,
                      Kind, Class->getName(), getContents(T, *Class)};
  if (Name.starts_with("Texture2DMS"))
    Result.Samples = cast<ClassTemplateSpecializationDecl>(Class)
                         ->getTemplateArgs()[1]
                         .getAsIntegral()
                         .getZExtValue();
  return Result;
}

bool holdsResource(QualType T) {
  T = getInnermostElement(T);
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  return getResourceType(T) ||
         (Record && !Record->isInvalidDecl() &&
          llvm::any_of(getPartTypes(*Record), holdsResource));
}

bool holdsNumber(QualType T) {
  T = getInnermostElement(T);
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  return !getResourceType(T) &&
         (!Record || llvm::any_of(getPartTypes(*Record), holdsNumber));
}

std::optional<llvm::dxil::ResourceClass>
getRegisterClass(const HLSLResourceBindingAttr &Binding) {
  using llvm::dxil::ResourceClass;
  using Letter = HLSLResourceBindingAttr::RegisterType;
  if (!Binding.hasRegisterSlot())
    return std::nullopt;
  switch (Binding.getRegisterType()) {
  case Letter::SRV:
    return ResourceClass::SRV;
  case Letter::UAV:
    return ResourceClass::UAV;
  case Letter::CBuffer:
    return ResourceClass::CBuffer;
  case Letter::Sampler:
    return ResourceClass::Sampler;
  case Letter::C:
  case Letter::I:
    return std::nullopt;
  }
  llvm_unreachable("every letter is listed");
}

bool isUniform(const VarDecl &Var) {
  return Var.getDeclContext()->isFileContext() && !isa<ParmVarDecl>(Var) &&
         Var.getStorageClass() != SC_Static && !findMark(Var, "groupshared");
}

bool beginsWord(const FieldDecl &Field) {
  if (!Field.isBitField() || Field.getParent()->isInvalidDecl())
    return true;
  const ASTContext &Ctx = Field.getASTContext();
  return !Field.isZeroLengthBitField() &&
         Ctx.getFieldOffset(&Field) % Ctx.getTypeSize(Field.getType()) == 0;
}

SmallVector<QualType> getPartTypes(const CXXRecordDecl &Record) {
  SmallVector<QualType> Types;
  if (!Record.hasDefinition())
    return Types;
  for (const CXXBaseSpecifier &Base : Record.bases())
    Types.push_back(Base.getType());
  for (const FieldDecl *Field : Record.fields())
    if (beginsWord(*Field))
      Types.push_back(Field->getType());
  return Types;
}

static PackedLayout getPackedLayout(const CXXRecordDecl &Record,
                                    const ASTContext &Ctx) {
  PackedLayout Whole{0, 1};
  auto Append = [&](PackedLayout Member) {
    Whole.Size = llvm::alignTo(Whole.Size, Member.Alignment) + Member.Size;
    Whole.Alignment = std::max(Whole.Alignment, Member.Alignment);
  };
  if (!Record.hasDefinition() || Record.isInvalidDecl())
    return Whole;
  for (const CXXBaseSpecifier &Base : Record.bases())
    Append(getPackedLayout(Base.getType(), Ctx));
  // Bit-fields of one size share words here, even where Vulkan parts them.
  uint64_t WordSize = 0, FreeBits = 0;
  for (const FieldDecl *Field : Record.fields()) {
    if (Field->isImplicit())
      continue;
    PackedLayout Member = getPackedLayout(Field->getType(), Ctx);
    uint64_t Bits = Field->isBitField() ? Field->getBitWidthValue() : 0;
    if (Bits && Bits <= FreeBits && Member.Size == WordSize) {
      FreeBits -= Bits;
      continue;
    }
    if (!Field->isZeroLengthBitField())
      Append(Member);
    WordSize = Member.Size;
    FreeBits = Bits ? 8 * WordSize - Bits : 0;
  }
  Whole.Size = llvm::alignTo(Whole.Size, Whole.Alignment);
  return Whole;
}

PackedLayout getPackedLayout(QualType T, const ASTContext &Ctx) {
  if (const auto *Vector = T->getAs<VectorType>()) {
    uint64_t Stride = getPackedLayout(Vector->getElementType(), Ctx).Alignment;
    return {Stride * Vector->getNumElements(), Stride};
  }
  if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T)) {
    PackedLayout Element = getPackedLayout(Array->getElementType(), Ctx);
    return {Element.Size * Array->getZExtSize(), Element.Alignment};
  }
  if (const CXXRecordDecl *Record = T->getAsCXXRecordDecl())
    return getPackedLayout(*Record, Ctx);
  uint64_t Size = Ctx.getTypeSizeInChars(T).getQuantity();
  bool MinimumPrecision = Size == 2 && !Ctx.getLangOpts().NativeHalfType;
  return {Size, MinimumPrecision ? 4 : std::max<uint64_t>(Size, 1)};
}

} // namespace f16::hlsl
