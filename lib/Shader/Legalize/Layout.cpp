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
  /// The fields without an offset come after all that have one.
  bool ExplicitFirst = false;
  /// A block's own fields share a row only with those of the same precision.
  bool RowsByPrecision = false;
};

class Layout {
public:
  Layout(const Resource &Whole, Rules R, const CompileOptions &Opts)
      : Whole(Whole), R(R), Opts(Opts) {}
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

  const Resource &Whole;
  Rules R;
  const CompileOptions &Opts;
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
  unsigned Size = getStoredSize(T);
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
    if (Field.ExplicitOffset && R.ExplicitFirst)
      End = std::max(End, uint64_t(*Field.ExplicitOffset) + Field.Size);
  }
  bool RowIsMinimum = false;
  for (auto [Field, Natural] : zip(T.Members, Alignments)) {
    unsigned Size = getStoredSize(Field);
    bool Packed = R.PackVectors && liesAsVector(Field);
    uint64_t Offset = alignTo(End, Packed && Size <= 4 ? Size : Natural);
    if (Packed && Offset % RowSize + Field.Size > RowSize)
      Offset = alignTo(Offset, RowSize);
    if (Field.ExplicitOffset)
      Offset = *Field.ExplicitOffset;
    else if (!Field.Size && Opts.Output == Format::DXIL)
      Offset = End;
    // As in DXC, an array leaves the row's precision as it was.
    else if (R.RowsByPrecision && &T == &Whole.Type &&
             Field.Kind != DataType::Array &&
             std::exchange(RowIsMinimum, Field.MinimumPrecision) !=
                 Field.MinimumPrecision)
      Offset = alignTo(Offset, RowSize);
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
  T.MinimumPrecision =
      !Opts.Native16Bit && T.Members.empty() && getElementSize(T.Element) == 2;
  unsigned Size = getStoredSize(T);
  switch (T.Kind) {
  case DataType::Scalar:
    T.Size = Size;
    return Size;
  case DataType::Vector:
    T.Size = T.Count * Size;
    return getVectorAlignment(T.Count, Size);
  case DataType::Matrix: {
    unsigned Alignment = placeMatrix(T);
    // In a cbuffer, DXC's DXIL counts four bytes for each lane of the last row.
    if (R.ShareLastRow && Opts.Output == Format::DXIL && Size == 2)
      T.Size += 2 * (T.RowMajor ? T.Count : T.Rows);
    return Alignment;
  }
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
  Rules Chosen;
  // In Vulkan that holds for register(c#), but not for packoffset.
  Chosen.ExplicitFirst =
      Opts.Output == Format::DXIL || R.Name == Resource::GlobalsName;
  Chosen.RowsByPrecision = Opts.Output == Format::DXIL && isBlock(R);
  if (hasTexels(R) || Family == VulkanLayout::Scalar)
    return Chosen;
  bool IsConstant = R.Kind == ResourceKind::CBuffer &&
                    !(R.PushConstant && Opts.Output == Format::SPIRV);
  Chosen.AlignToRows = IsConstant;
  Chosen.AlignVectors = Family != VulkanLayout::DirectX;
  Chosen.ShareLastRow = IsConstant && Family == VulkanLayout::DirectX;
  Chosen.PackVectors = Chosen.ShareLastRow || Family == VulkanLayout::Relaxed;
  return Chosen;
}

Error layOutResources(Interface &Shared, const CompileOptions &Opts) {
  for (Resource &R : Shared.Resources) {
    Layout Placer(R, getRules(R, Opts), Opts);
    unsigned Alignment = Placer.place(R.Type);
    if (!Placer.Fault.empty())
      return makeError("'" + R.Name + "' " + Placer.Fault, R.Where);
    if (R.Kind == ResourceKind::StructuredBuffer)
      R.Type.Size = alignTo(R.Type.Size, Alignment);
  }
  return Error::success();
}

} // namespace f16::shader
