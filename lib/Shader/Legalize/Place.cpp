//===- Place.cpp - From an address to a place in a resource ---------------===//

#include "Place.h"
#include "../DataTypes.h"

using namespace llvm;

namespace f16::shader {

static void locateInMatrix(Place &P, const DataType &T, Linear &Offset,
                           Format Output) {
  unsigned Size = getElementSize(T.Element);
  Linear Row = Offset.take(T.SizeInIR / (T.RowMajorInIR ? T.Rows : T.Count));
  Linear Column = Offset.take(Size);
  if (!T.RowMajorInIR)
    std::swap(Row, Column);
  P.Start.add(T.RowMajor ? Row : Column, T.Stride);
  if (Output == Format::DXIL) {
    P.Lanes = T.RowMajor ? T.Count : T.Rows;
    P.Lane = T.RowMajor ? Column : Row;
  } else {
    P.Start.add(T.RowMajor ? Column : Row, getStoredSize(T));
    P.Chain.append({Row, Column});
  }
}

std::optional<Place> locate(LLVMContext &C, const DataType &Root, Linear Offset,
                            Format Output) {
  Place P;
  const DataType *T = &Root;
  while (T->Kind == DataType::Array || T->Kind == DataType::Struct) {
    if (T->Kind == DataType::Array) {
      P.Chain.push_back(Offset.take(T->Members.front().SizeInIR));
      P.Start.add(P.Chain.back(), T->Stride);
      T = &T->Members.front();
      continue;
    }
    // The last match, since an empty base class shares its offset.
    auto Fields = reverse(T->Members);
    auto Field = find_if(Fields, [&](const DataType &F) {
      return uint64_t(Offset.Constant - F.OffsetInIR) < F.SizeInIR;
    });
    if (Field == Fields.end())
      return std::nullopt;
    P.Chain.push_back({&*Field - T->Members.data()});
    P.Start.Constant += Field->Offset;
    Offset.Constant -= Field->OffsetInIR;
    T = &*Field;
  }
  P.Scalar = getElementType(C, T->Element);
  if (T->MinimumPrecision)
    P.Widened = getStoredElement(*T);
  if (T->Kind == DataType::Matrix) {
    locateInMatrix(P, *T, Offset, Output);
  } else if (T->Kind == DataType::Vector) {
    P.Lanes = T->Count;
    P.Lane = Offset.take(getElementSize(T->Element));
  }
  if (!Offset.isZero() || uint64_t(P.Lane.Constant) >= P.Lanes)
    return std::nullopt;
  return P;
}

/// \p Fields at their offsets, in \p Size bytes.
static Type *pack(LLVMContext &C, unsigned Size,
                  ArrayRef<std::tuple<Type *, unsigned, unsigned>> Fields) {
  SmallVector<Type *> Types;
  unsigned End = 0;
  auto PadTo = [&](unsigned Offset) {
    if (Offset > End)
      Types.push_back(ArrayType::get(Type::getInt8Ty(C), Offset - End));
  };
  for (auto [T, Offset, Bytes] : Fields) {
    PadTo(Offset);
    Types.push_back(T);
    End = Offset + Bytes;
  }
  PadTo(Size);
  return StructType::get(C, Types, /*isPacked=*/true);
}

Type *getTypeInIR(LLVMContext &C, const DataType &T) {
  auto Vector = [&](unsigned Lanes, unsigned Size) {
    return pack(C, Size,
                {{ArrayType::get(getElementType(C, T.Element), Lanes), 0,
                  Lanes * getElementSize(T.Element)}});
  };
  if (T.Kind == DataType::Array)
    return ArrayType::get(getTypeInIR(C, T.Members.front()), T.Count);
  if (T.Kind == DataType::Matrix) {
    unsigned Count = T.RowMajorInIR ? T.Rows : T.Count;
    return ArrayType::get(Vector(T.Rows * T.Count / Count, T.SizeInIR / Count),
                          Count);
  }
  if (T.Kind != DataType::Struct)
    return Vector(T.Kind == DataType::Vector ? T.Count : 1, T.SizeInIR);
  SmallVector<std::tuple<Type *, unsigned, unsigned>> Fields;
  for (const DataType &Field : T.Members)
    if (Field.Size)
      Fields.emplace_back(getTypeInIR(C, Field), Field.OffsetInIR,
                          Field.SizeInIR);
  return pack(C, T.SizeInIR, Fields);
}

} // namespace f16::shader
