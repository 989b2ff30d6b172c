//===- Int.h - Writing integer IR as formulas -------------------*- C++ -*-===//

#ifndef CLANG_F16_NUMERICS_INT_H
#define CLANG_F16_NUMERICS_INT_H

#include "llvm/IR/IRBuilder.h"

namespace f16::numerics {

/// An integer of any width, or a vector of them. Each method emits at most one
/// instruction. Comparisons and `>>` are unsigned unless their name says not.
class Int {
public:
  /// An Int, or a number that takes the type of the other operand.
  struct Operand {
    Operand(Int X) : Emitted(X) {}
    Operand(int64_t Literal) : Literal(Literal) {}
    llvm::Value *Emitted = nullptr;
    int64_t Literal = 0;
  };

  Int(llvm::IRBuilderBase &Builder, llvm::Value *V) : B(&Builder), V(V) {}

  operator llvm::Value *() const { return V; }
  llvm::Value *value() const { return V; }
  llvm::Type *type() const { return V->getType(); }
  unsigned width() const { return type()->getScalarSizeInBits(); }

  Int constant(int64_t Number) const {
    llvm::APInt Bits = llvm::APInt(64, Number).sextOrTrunc(width());
    return with(llvm::ConstantInt::get(type(), Bits));
  }

#define F16_METHOD(Name, Create)                                               \
  template <typename T> Int Name(T R) const {                                  \
    return with(B->Create(V, like(R)));                                        \
  }
  F16_METHOD(operator+, CreateAdd)
  F16_METHOD(operator-, CreateSub)
  F16_METHOD(operator*, CreateMul)
  F16_METHOD(operator/, CreateUDiv)
  F16_METHOD(signedQuotient, CreateSDiv)
  F16_METHOD(operator%, CreateURem)
  F16_METHOD(operator&, CreateAnd)
  F16_METHOD(operator|, CreateOr)
  F16_METHOD(operator^, CreateXor)
  F16_METHOD(operator<<, CreateShl)
  F16_METHOD(operator>>, CreateLShr)
  F16_METHOD(signedShift, CreateAShr)
  F16_METHOD(operator==, CreateICmpEQ)
  F16_METHOD(operator!=, CreateICmpNE)
  F16_METHOD(operator<, CreateICmpULT)
  F16_METHOD(operator>, CreateICmpUGT)
  F16_METHOD(signedLess, CreateICmpSLT)
  F16_METHOD(signedGreater, CreateICmpSGT)
#undef F16_METHOD

  Int operator~() const { return with(B->CreateNot(V)); }
  Int isNegative() const { return signedLess(0); }
  Int min(Operand R) const { return call(llvm::Intrinsic::umin, like(R)); }
  Int max(Operand R) const { return call(llvm::Intrinsic::umax, like(R)); }
  Int signedMin(Operand R) const {
    return call(llvm::Intrinsic::smin, like(R));
  }
  Int signedMax(Operand R) const {
    return call(llvm::Intrinsic::smax, like(R));
  }
  /// Not for zero, which GlobalISel cannot allow for on old AMD GPUs.
  Int leadingZeros() const { return call(llvm::Intrinsic::ctlz, B->getTrue()); }
  Int trailingZeros() const {
    return call(llvm::Intrinsic::cttz, B->getTrue());
  }

  Int resize(unsigned Width) const {
    return with(B->CreateZExtOrTrunc(V, type()->getWithNewBitWidth(Width)));
  }
  Int signedResize(unsigned Width) const {
    return with(B->CreateSExtOrTrunc(V, type()->getWithNewBitWidth(Width)));
  }

  /// On a condition: `*this ? Then : Else`. One of them must be an Int.
  Int choose(Operand Then, Operand Else) const {
    Int Shape = with(Then.Emitted ? Then.Emitted : Else.Emitted);
    return with(B->CreateSelect(V, Shape.like(Then), Shape.like(Else)));
  }

private:
  Int with(llvm::Value *Other) const { return {*B, Other}; }
  llvm::Value *like(Operand R) const {
    return R.Emitted ? R.Emitted : constant(R.Literal).V;
  }
  Int call(llvm::Intrinsic::ID Function, llvm::Value *R) const {
    return with(B->CreateBinaryIntrinsic(Function, V, R));
  }

  llvm::IRBuilderBase *B;
  llvm::Value *V;
};

} // namespace f16::numerics

#endif
