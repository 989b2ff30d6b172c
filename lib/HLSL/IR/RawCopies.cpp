//===- RawCopies.cpp - Load<T> and Store<T> of byte-address buffers -------===//

#include "Steps.h"

using namespace llvm;

namespace f16::hlsl {

namespace {

using shader::DataType;

unsigned getLaneSize(const Type *T) { return T->getScalarSizeInBits() / 8; }

/// Defines a copy between a value as the IR lays it out, and the same value
/// packed in a raw buffer.
class RawCopier {
public:
  RawCopier(Function &F, bool Writes, bool Native16Bit)
      : F(F), B(BasicBlock::Create(F.getContext(), "", &F)), Writes(Writes),
        Native16Bit(Native16Bit) {}

  void define(const DataType &T) {
    copy(T, 0);
    B.CreateRetVoid();
    F.setLinkage(GlobalValue::InternalLinkage);
  }

private:
  Type *getLaneType(const DataType &T) {
    return hlsl::getLaneType(B, T.Element);
  }

  /// A lane of minimum precision takes 32 bits in a buffer.
  Type *getPackedLaneType(const DataType &T) {
    Type *Lane = getLaneType(T);
    if (Native16Bit || Lane->getScalarSizeInBits() != 16)
      return Lane;
    return Lane->isHalfTy() ? B.getFloatTy() : B.getInt32Ty();
  }

  unsigned getAlignment(const DataType &T) {
    if (T.Kind != DataType::Array && T.Kind != DataType::Struct)
      return getLaneSize(getPackedLaneType(T));
    unsigned Largest = 1;
    for (const DataType &Member : T.Members)
      Largest = std::max(Largest, getAlignment(Member));
    return Largest;
  }

  /// Moves one lane of \p T, or all of them if it is a vector.
  void move(const DataType &T, unsigned Offset) {
    Type *FromType = getLaneType(T), *ToType = getPackedLaneType(T);
    if (T.Kind == DataType::Vector) {
      FromType = FixedVectorType::get(FromType, T.Count);
      ToType = FixedVectorType::get(ToType, T.Count);
    }
    Value *From = B.CreateConstGEP1_32(B.getInt8Ty(), F.getArg(0), Offset);
    Value *To = B.CreateConstGEP1_32(B.getInt8Ty(), F.getArg(1), Packed);
    Packed += ToType->getPrimitiveSizeInBits() / 8;
    if (!Writes) {
      std::swap(From, To);
      std::swap(FromType, ToType);
    }
    Value *Lanes =
        B.CreateAlignedLoad(FromType, From, Align(getLaneSize(FromType)));
    Lanes = ToType->isFPOrFPVectorTy()
                ? B.CreateFPCast(Lanes, ToType)
                : B.CreateIntCast(Lanes, ToType,
                                  T.Element == dxil::ElementType::I16);
    B.CreateAlignedStore(Lanes, To, Align(getLaneSize(ToType)));
  }

  void copy(const DataType &T, unsigned Offset) {
    Packed = alignTo(Packed, getAlignment(T));
    switch (T.Kind) {
    case DataType::Scalar:
    case DataType::Vector:
      return move(T, Offset);
    case DataType::Matrix:
      for (unsigned I = 0; I != T.Rows * T.Count; ++I) {
        unsigned Row = T.RowMajor ? I / T.Count : I % T.Rows;
        unsigned Column = T.RowMajor ? I % T.Count : I / T.Rows;
        move(T, Offset + Row * T.SizeInIR / T.Rows +
                    Column * getLaneSize(getLaneType(T)));
      }
      return;
    case DataType::Array:
      for (unsigned I = 0; I != T.Count; ++I)
        copy(T.Members.front(), Offset + I * T.Members.front().SizeInIR);
      return;
    case DataType::Struct:
      for (const DataType &Member : T.Members)
        copy(Member, Offset + Member.OffsetInIR);
      Packed = alignTo(Packed, getAlignment(T));
    }
  }

  Function &F;
  IRBuilder<> B;
  bool Writes, Native16Bit;
  /// The next byte in the buffer.
  unsigned Packed = 0;
};

} // namespace

void defineRawCopies(Module &M, const Program &Described) {
  for (const Program::RawCopy &Copy : Described.RawCopies)
    if (Function *F = M.getFunction(Copy.Function))
      RawCopier(*F, Copy.Writes, Described.Native16Bit).define(Copy.Type);
}

} // namespace f16::hlsl
