//===- Layout.cpp - Where each member lies in a buffer --------------------===//

#include "../DataTypes.h"
#include "Steps.h"

using namespace llvm;
using llvm::dxil::ResourceKind;

namespace f16::shader {
namespace {

constexpr unsigned RowSize = 16;

struct Rules {
  /// Arrays, structs and matrices start a row, and so does each element.
  bool AlignToRows = false;
  /// A vector is aligned to its size, three lanes counting as four.
  bool AlignVectors = false;
  /// As a field, a vector needs only to stay within a row.
  bool PackVectors = false;
  /// What follows an array, struct or matrix may share its last row.
  bool ShareLastRow = false;
};

class Layout {
public:
  Layout(Rules R, Format Output) : R(R), Output(Output) {}
  /// Sets Size and Stride in \p T, and returns its alignment.
  unsigned place(DataType &T);

  /// What is wrong with the type, if anything.
  std::string Fault;

private:
  unsigned getVectorAlignment(unsigned Lanes, unsigned Size) const {
    return R.AlignVectors ? PowerOf2Ceil(Lanes) * Size : Size;
  }
  unsigned placeSequence(DataType &T, uint64_t Count, uint64_t Size,
                         unsigned Alignment);
  unsigned placeMatrix(DataType &T);
  bool liesAsVector(const DataType &T) const;
  unsigned placeStruct(DataType &T);
  void setSize(DataType &T, uint64_t Size);

  Rules R;
  Format Output;
};

} // namespace

void Layout::setSize(DataType &T, uint64_t Size) {
  T.Size = Size;
  if (!isInt<32>(Size))
    Fault = "has a type of 2 GiB or more";
}

unsigned Layout::placeSequence(DataType &T, uint64_t Count, uint64_t Size,
                               unsigned Alignment) {
  if (R.AlignToRows)
    Alignment = std::max(Alignment, RowSize);
  T.Stride = alignTo(Size, Alignment);
  setSize(T, R.ShareLastRow && Count ? (Count - 1) * T.Stride + Size
                                     : Count * T.Stride);
  return Alignment;
}

/// Vulkan takes any matrix of one row or one column for a vector.
bool Layout::liesAsVector(const DataType &T) const {
  if (T.Kind != DataType::Matrix)
    return T.Kind == DataType::Vector;
  if (R.ShareLastRow)
    return (T.RowMajor ? T.Rows : T.Count) == 1;
  return T.Rows == 1 || T.Count == 1;
}

unsigned Layout::placeMatrix(DataType &T) {
  unsigned Size = getElementSize(T.Element);
  unsigned Lanes = T.RowMajor ? T.Count : T.Rows, All = T.Count * T.Rows;
  if (!liesAsVector(T))
    return placeSequence(T, All / Lanes, Lanes * Size,
                         getVectorAlignment(Lanes, Size));
  T.Stride = Lanes * Size;
  T.Size = All * Size;
  return getVectorAlignment(All, Size);
}

unsigned Layout::placeStruct(DataType &T) {
  unsigned Widest = R.AlignToRows ? RowSize : 1;
  uint64_t End = 0;
  SmallVector<unsigned> Alignments;
  for (DataType &Field : T.Members) {
    Alignments.push_back(place(Field));
    Widest = std::max(Widest, Alignments.back());
    // Direct3D puts the fields without an offset after all that have one.
    if (Field.ExplicitOffset && Output == Format::DXIL)
      End = std::max(End, uint64_t(*Field.ExplicitOffset) + Field.Size);
  }
  for (auto [Field, Natural] : zip(T.Members, Alignments)) {
    unsigned Size = getElementSize(Field.Element);
    bool Packed = R.PackVectors && liesAsVector(Field);
    uint64_t Offset = alignTo(End, Packed && Size <= 4 ? Size : Natural);
    if (Packed && Offset % RowSize + Field.Size > RowSize)
      Offset = alignTo(Offset, RowSize);
    if (Field.ExplicitOffset)
      Offset = *Field.ExplicitOffset;
    else if (!Field.Size && Output == Format::DXIL)
      Offset = End;
    Field.Offset = Offset;
    End = std::max(End, Offset + Field.Size);
    for (const DataType &Other : ArrayRef(T.Members.data(), &Field))
      if (Field.ExplicitOffset && Other.Offset < Offset + Field.Size &&
          Offset < Other.Offset + Other.Size)
        Fault = "has '" + Field.Name + "' overlapping '" + Other.Name + "'";
  }
  setSize(T, R.ShareLastRow ? End : alignTo(End, Widest));
  return Widest;
}

unsigned Layout::place(DataType &T) {
  unsigned Size = getElementSize(T.Element);
  switch (T.Kind) {
  case DataType::Scalar:
    T.Size = Size;
    return Size;
  case DataType::Vector:
    T.Size = T.Count * Size;
    return getVectorAlignment(T.Count, Size);
  case DataType::Matrix:
    return placeMatrix(T);
  case DataType::Array: {
    unsigned Alignment = place(T.Members.front());
    return placeSequence(T, T.Count, T.Members.front().Size, Alignment);
  }
  case DataType::Struct:
    return placeStruct(T);
  }
  llvm_unreachable("every shape is placed");
}

static Rules getRules(const Resource &R, const CompileOptions &Opts) {
  VulkanLayout Family =
      Opts.Output == Format::DXIL ? VulkanLayout::DirectX : Opts.Layout;
  if (hasTexels(R) || Family == VulkanLayout::Scalar)
    return {};
  bool IsConstant = R.Kind == ResourceKind::CBuffer &&
                    !(R.PushConstant && Opts.Output == Format::SPIRV);
  Rules Chosen;
  Chosen.AlignToRows = IsConstant;
  Chosen.AlignVectors = Family != VulkanLayout::DirectX;
  Chosen.ShareLastRow = IsConstant && Family == VulkanLayout::DirectX;
  Chosen.PackVectors = Chosen.ShareLastRow || Family == VulkanLayout::Relaxed;
  return Chosen;
}

Error layOutResources(Interface &Shared, const CompileOptions &Opts) {
  for (Resource &R : Shared.Resources) {
    Layout Placer(getRules(R, Opts), Opts.Output);
    unsigned Alignment = Placer.place(R.Type);
    if (!Placer.Fault.empty())
      return makeError("'" + R.Name + "' " + Placer.Fault, R.Where);
    if (R.Kind == ResourceKind::StructuredBuffer)
      R.Type.Size = alignTo(R.Type.Size, Alignment);
  }
  return Error::success();
}

} // namespace f16::shader
