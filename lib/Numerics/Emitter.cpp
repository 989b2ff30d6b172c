//===- Emitter.cpp - What the primitives share ----------------------------===//

#include "clang-f16/Numerics/Emitter.h"
#include "clang-f16/Basic/Assert.h"

using namespace llvm;

namespace f16::numerics {

Intrinsic::ID constrained(Intrinsic::ID Function) {
  switch (Function) {
#define FUNCTION(Name, Arguments, Rounds, Constrained)                         \
  case Intrinsic::Name:                                                        \
    return Intrinsic::Constrained;
#include "llvm/IR/ConstrainedOps.def"
  default:
    return Intrinsic::not_intrinsic;
  }
}

Value *Emitter::real(Int Bits) {
  F16_ASSERT(is_contained({16U, 32U, 64U}, Bits.width()),
             "a float has these bits");
  Type *Lane = Bits.width() == 16   ? Fmt.type(B.getContext())
               : Bits.width() == 32 ? B.getFloatTy()
                                    : B.getDoubleTy();
  return bitCast(B, Bits, Bits.type()->getWithNewType(Lane));
}

Value *Emitter::toFloat(Int N) {
  return B.CreateSIToFP(N, N.type()->getWithNewType(B.getFloatTy()));
}

Value *Emitter::call(Intrinsic::ID Function, ArrayRef<Value *> Args,
                     Type *Result) {
  if (!Result)
    Result = Args[0]->getType();
  Intrinsic::ID Constrained = constrained(Function);
  if (!isStrict() || Constrained == Intrinsic::not_intrinsic)
    return B.CreateIntrinsic(Result, Function, Args, Flags);

  SmallVector<Type *, 2> Overloads = {Result};
  if (Result != Args[0]->getType())
    Overloads.push_back(Args[0]->getType());
  return B.CreateConstrainedFPCall(
      Intrinsic::getOrInsertDeclaration(B.GetInsertBlock()->getModule(),
                                        Constrained, Overloads),
      Args);
}

} // namespace f16::numerics
