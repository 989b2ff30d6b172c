//===- Emitter.cpp - What the primitives share ----------------------------===//

#include "Emitter.h"
#include "../Retype.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace f16::lowering {
namespace {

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

} // namespace

Int Emitter::bits(Value *Float) {
  unsigned Width = Float->getType()->getScalarSizeInBits();
  return integer(reinterpret(
      B, Float, Float->getType()->getWithNewType(B.getIntNTy(Width))));
}

Value *Emitter::real(Int Bits) {
  Type *Lane = Bits.width() == 16   ? Fmt.type(B.getContext())
               : Bits.width() == 32 ? B.getFloatTy()
                                    : B.getDoubleTy();
  return reinterpret(B, Bits, Bits.type()->getWithNewType(Lane));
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

Value *Emitter::byLane(ArrayRef<Value *> Args,
                       function_ref<Value *(ArrayRef<Value *>)> Scalar) {
  auto *Shape = dyn_cast<FixedVectorType>(Args[0]->getType());
  if (!Shape)
    return Scalar(Args);
  Value *Result = nullptr;
  for (unsigned Index : seq(Shape->getNumElements())) {
    Value *Lane = Scalar(map_to_vector(
        Args, [&](Value *Arg) { return B.CreateExtractElement(Arg, Index); }));
    if (!Result)
      Result = PoisonValue::get(Shape->getWithNewType(Lane->getType()));
    Result = B.CreateInsertElement(Result, Lane, Index);
  }
  return Result;
}

} // namespace f16::lowering
