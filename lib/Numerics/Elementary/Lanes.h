//===- Lanes.h - Writing IR as formulas -------------------------*- C++ -*-===//
//
// Real, Word and Flag stand for a float, an i32 and an i1 in each lane of a
// scalar or vector. Their operators emit one instruction each.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_NUMERICS_ELEMENTARY_LANES_H
#define CLANG_F16_NUMERICS_ELEMENTARY_LANES_H

#include "clang-f16/Numerics/Elementary.h"
#include "llvm/IR/IRBuilder.h"

namespace f16::elementary {

/// What all the values of one formula share. It must outlive them.
struct Emitter {
  llvm::IRBuilderBase &Builder;
  ElementaryTarget Target;
  /// The inputs are bfloat, with 8 significant bits and the range of float.
  /// Otherwise they are half, with 11 bits, and normal as floats.
  bool IsBFloat;
};

/// A value of the IR, or a constant. A constant takes its shape from the other
/// operand, so each operation needs one that is not a constant.
template <typename Scalar> struct Lanes {
  const Emitter *Owner = nullptr;
  llvm::Value *Emitted = nullptr;
  Scalar Literal = {};

  Lanes(const Emitter *Owner, llvm::Value *V) : Owner(Owner), Emitted(V) {}
  Lanes(Scalar Literal) : Literal(Literal) {}

  /// This value, with as many lanes as \p Shape if it is a constant.
  llvm::Value *like(llvm::Value *Shape) const {
    if (Emitted)
      return Emitted;
    llvm::Type *T = Shape->getType();
    if constexpr (std::is_same_v<Scalar, float>)
      return llvm::ConstantFP::get(typeLike(T), Literal);
    else
      return llvm::ConstantInt::getSigned(typeLike(T), Literal);
  }

  static llvm::Type *typeLike(llvm::Type *Shape) {
    return Shape->getWithNewType(
        llvm::Type::getScalarTy<Scalar>(Shape->getContext()));
  }
};

using Real = Lanes<float>;
using Word = Lanes<int32_t>;
using Long = Lanes<int64_t>;
using Flag = Lanes<bool>;

#define F16_OPERATOR(Result, Operand, Name, Create)                            \
  inline Result Name(Operand L, Operand R) {                                   \
    const Operand &Shape = L.Emitted ? L : R;                                  \
    return {Shape.Owner, Shape.Owner->Builder.Create(L.like(Shape.Emitted),    \
                                                     R.like(Shape.Emitted))};  \
  }
#define F16_INTEGER_OPERATORS(Integer)                                         \
  F16_OPERATOR(Integer, Integer, operator+, CreateAdd)                         \
  F16_OPERATOR(Integer, Integer, operator-, CreateSub)                         \
  F16_OPERATOR(Integer, Integer, operator*, CreateMul)                         \
  F16_OPERATOR(Integer, Integer, operator<<, CreateShl)                        \
  F16_OPERATOR(Integer, Integer, operator>>, CreateAShr)
F16_OPERATOR(Real, Real, operator+, CreateFAdd)
F16_OPERATOR(Real, Real, operator-, CreateFSub)
F16_OPERATOR(Real, Real, operator*, CreateFMul)
F16_OPERATOR(Flag, Real, operator<, CreateFCmpOLT)
F16_OPERATOR(Flag, Real, operator>, CreateFCmpOGT)
F16_INTEGER_OPERATORS(Word)
F16_INTEGER_OPERATORS(Long)
F16_OPERATOR(Word, Word, operator&, CreateAnd)
F16_OPERATOR(Word, Word, operator|, CreateOr)
F16_OPERATOR(Word, Word, operator^, CreateXor)
F16_OPERATOR(Word, Word, shiftInZeros, CreateLShr)
F16_OPERATOR(Flag, Word, operator==, CreateICmpEQ)
F16_OPERATOR(Flag, Word, operator!=, CreateICmpNE)
F16_OPERATOR(Flag, Word, operator<, CreateICmpSLT)
F16_OPERATOR(Flag, Word, operator>, CreateICmpSGT)
F16_OPERATOR(Flag, Word, unsignedLess, CreateICmpULT)
#undef F16_INTEGER_OPERATORS
#undef F16_OPERATOR

inline Real operator/(Real L, Real R) {
  const Real &Shape = L.Emitted ? L : R;
  llvm::Value *X = L.like(Shape.Emitted), *Y = R.like(Shape.Emitted);
  const Emitter &Owner = *Shape.Owner;
  return {&Owner, Owner.Target.Divide ? Owner.Target.Divide(X, Y)
                                      : Owner.Builder.CreateFDiv(X, Y)};
}

inline Flag operator&&(Flag L, Flag R) {
  return {L.Owner, L.Owner->Builder.CreateAnd(L.Emitted, R.Emitted)};
}
inline Flag operator||(Flag L, Flag R) {
  return {L.Owner, L.Owner->Builder.CreateOr(L.Emitted, R.Emitted)};
}
inline Flag operator!(Flag F) {
  return {F.Owner, F.Owner->Builder.CreateNot(F.Emitted)};
}

#define F16_CAST(Result, Operand, Name, Create)                                \
  inline Result Name(Operand X) {                                              \
    llvm::Type *To = Result::typeLike(X.Emitted->getType());                   \
    return {X.Owner, X.Owner->Builder.Create(X.Emitted, To)};                  \
  }
F16_CAST(Word, Real, bits, CreateBitCast)
F16_CAST(Real, Word, fromBits, CreateBitCast)
F16_CAST(Real, Word, toReal, CreateSIToFP)
F16_CAST(Word, Real, truncate, CreateFPToSI)
F16_CAST(Word, Flag, toWord, CreateZExt)
F16_CAST(Word, Long, toWord, CreateTrunc)
F16_CAST(Long, Word, toLong, CreateSExt)
#undef F16_CAST

template <typename T> T choose(Flag If, T Then, T Else) {
  return {If.Owner,
          If.Owner->Builder.CreateSelect(If.Emitted, Then.like(If.Emitted),
                                         Else.like(If.Emitted))};
}

/// A NaN in \p X passes through both.
template <typename T> T atMost(T X, decltype(X) Limit) {
  return choose(X > Limit, Limit, X);
}
template <typename T> T atLeast(T X, decltype(X) Limit) {
  return choose(X < Limit, Limit, X);
}

/// A * B + C, with the product rounded or not. \p A is not a constant.
inline Real mulAdd(Real A, Real B, Real C) {
  if (!A.Owner->Target.HasFMA)
    return A * B + C;
  return {A.Owner, A.Owner->Builder.CreateFMA(A.Emitted, B.like(A.Emitted),
                                              C.like(A.Emitted))};
}

} // namespace f16::elementary

#endif
