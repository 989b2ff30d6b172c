//===- Eightbytes.cpp - Records in x86-64's registers ---------------------===//

#include "clang-f16/Sema/Eightbytes.h"
#include "HalfValues.h"
#include "clang-f16/Basic/Assert.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace f16 {
namespace {

struct Measure {
  void add(QualType Type, CharUnits At);
  void add(const RecordDecl &Record, CharUnits At);
  void mark(unsigned Begin, unsigned End, bool IsFloat);

  const ASTContext &Ctx;
  Eightbytes Parts = {};
  bool Has16Bits = false;
};

void Measure::add(const RecordDecl &Record, CharUnits At) {
  const ASTRecordLayout &Layout = Ctx.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
          !Base.isVirtual())
        add(*Part, At + Layout.getBaseClassOffset(Part));
  for (const FieldDecl *Field : Record.fields()) {
    uint64_t Bit =
        Ctx.toBits(At) + Layout.getFieldOffset(Field->getFieldIndex());
    if (!Field->isBitField())
      add(Field->getType(), Ctx.toCharUnitsFromBits(Bit));
    else if (unsigned Width = Field->getBitWidthValue())
      mark(Bit / 8, llvm::divideCeil(Bit + Width, 8), /*IsFloat=*/false);
  }
}

void Measure::mark(unsigned Begin, unsigned End, bool IsFloat) {
  F16_ASSERT(End <= 16, "a member lies within its record");
  for (unsigned Byte : llvm::seq(Begin, End)) {
    Eightbyte &Part = Parts[Byte / 8];
    Part.Filled = std::max(Part.Filled, Byte % 8 + 1);
    Part.OnlyFloats &= IsFloat;
  }
}

void Measure::add(QualType Type, CharUnits At) {
  CharUnits Size = Ctx.getTypeSizeInChars(Type);
  if (Size.isZero())
    return;
  Type = Type.getAtomicUnqualifiedType();
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    return add(*Record, At);
  if (const ArrayType *Array = Ctx.getAsArrayType(Type)) {
    QualType Element = Array->getElementType();
    for (CharUnits Offset; Offset < Size;
         Offset += Ctx.getTypeSizeInChars(Element))
      add(Element, At + Offset);
    return;
  }
  QualType Part = getElementType(Type);
  Has16Bits |= Part->isRealFloatingType() && Ctx.getTypeSize(Part) == 16;
  mark(At.getQuantity(), (At + Size).getQuantity(), Type->isFloatingType());
}

} // namespace

std::optional<Eightbytes> measureEightbytes(QualType Type,
                                            const ASTContext &Ctx) {
  if (!Type->isRecordType() || Type->isIncompleteType() ||
      Ctx.getTypeSize(Type) > 128)
    return std::nullopt;
  Measure Bytes{Ctx};
  Bytes.add(Type, CharUnits::Zero());
  return Bytes.Has16Bits ? std::optional(Bytes.Parts) : std::nullopt;
}

} // namespace f16
