//===- DataTypes.cpp - Describing the data in resources -------------------===//

#include "Program.h"
#include "Sema/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using f16::shader::DataType;
using llvm::dxil::ElementType;

namespace f16::hlsl {

SmallVector<Subobject> getSubobjects(const CXXRecordDecl &Record) {
  const ASTRecordLayout &Layout =
      Record.getASTContext().getASTRecordLayout(&Record);
  SmallVector<Subobject> All;
  for (const CXXBaseSpecifier &Base : Record.bases())
    if (const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl();
        !Class->isEmpty())
      All.push_back({Base.getType(), nullptr, Class->getNameAsString(),
                     unsigned(Layout.getBaseClassOffset(Class).getQuantity())});
  for (const FieldDecl *Field : Record.fields())
    if (beginsWord(*Field))
      All.push_back(
          {Field->getType(), Field, Field->getNameAsString(),
           unsigned(Layout.getFieldOffset(Field->getFieldIndex()) / 8)});
  return All;
}

std::string getImageFormat(QualType Texel) {
  if (!isWideHalf(getLaneType(Texel)))
    return {};
  const auto *Vector = Texel->getAs<VectorType>();
  unsigned Lanes = Vector ? Vector->getNumElements() : 1;
  return Lanes == 3 ? "unknown" : std::string("rgba", Lanes) + "16f";
}

static bool isWrittenWith(QualType T, StringRef Alias) {
  return !lookThroughAlias(T, Alias).isNull();
}

bool TypeDescriber::isRowMajor(QualType T, SourceLocation Loc) const {
  if (isWrittenWith(T, "__row_major"))
    return true;
  if (isWrittenWith(T, "__column_major"))
    return false;
  for (auto [Pragma, RowMajor] : llvm::reverse(MatrixOrders))
    if (Ctx.getSourceManager().isBeforeInTranslationUnit(Pragma, Loc))
      return RowMajor;
  return Ctx.getLangOpts().getDefaultMatrixMemoryLayout() ==
         LangOptions::MatrixMemoryLayout::MatrixRowMajor;
}

ElementType TypeDescriber::getElement(QualType T) const {
  QualType Lane = getLaneType(T);
  auto BySize = [&](ElementType Of16, ElementType Of32, ElementType Of64) {
    uint64_t Bits = Ctx.getTypeSize(Lane);
    return Bits == 16 ? Of16 : Bits == 64 ? Of64 : Of32;
  };
  using E = ElementType;
  if (Lane->isBooleanType())
    return E::I1;
  if (Lane->isSignedIntegerOrEnumerationType())
    return BySize(E::I16, E::I32, E::I64);
  if (!Lane->isFloatingType())
    return BySize(E::U16, E::U32, E::U64);
  if (isWrittenWith(T, "__unorm"))
    return BySize(E::UNormF16, E::UNormF32, E::UNormF64);
  if (isWrittenWith(T, "__snorm"))
    return BySize(E::SNormF16, E::SNormF32, E::SNormF64);
  return BySize(E::F16, E::F32, E::F64);
}

DataType TypeDescriber::describe(const ValueDecl &Member) const {
  DataType Result = describe(Member.getType(), Member.getLocation());
  Result.Name = Member.getNameAsString();
  Result.ExplicitOffset = getMarkNumber(Member, "packoffset");
  if (!Result.ExplicitOffset && Vulkan)
    Result.ExplicitOffset = getMarkNumber(Member, "vk::offset");
  return Result;
}

DataType TypeDescriber::describe(QualType T, SourceLocation Loc) const {
  DataType Result;
  Result.SizeInIR = Ctx.getTypeSizeInChars(T).getQuantity();
  if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T)) {
    Result.Kind = DataType::Array;
    Result.Count = Array->getZExtSize();
    Result.Members = {describe(Array->getElementType(), Loc)};
    return Result;
  }

  std::optional<MatrixShape> Matrix = getMatrixShape(T);
  if (const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
      Record && !Matrix) {
    Result.Kind = DataType::Struct;
    Result.TypeName = Record->getNameAsString();
    for (const Subobject &Sub : getSubobjects(*Record)) {
      if (holdsResource(Sub.Type) && !holdsNumber(Sub.Type))
        continue;
      DataType &Member = Result.Members.emplace_back(
          Sub.Field ? describe(*Sub.Field) : describe(Sub.Type, Loc));
      Member.Name = Sub.Name;
      Member.OffsetInIR = Sub.Offset;
    }
    return Result;
  }

  Result.Element = getElement(T);
  if (Matrix) {
    Result.Kind = DataType::Matrix;
    Result.Rows = Matrix->Rows;
    Result.Count = Matrix->Columns;
    Result.RowMajor = isRowMajor(T, Loc);
    Result.RowMajorInIR = true;
  } else if (const auto *Vector = T->getAs<VectorType>()) {
    Result.Kind = DataType::Vector;
    Result.Count = Vector->getNumElements();
  }
  return Result;
}

} // namespace f16::hlsl
