//===- Functions.cpp - The long functions of <math.h> ---------------------===//

#include "clang-f16/Numerics/Elementary.h"
#include "clang-f16/Numerics/Emitter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::numerics {

// In units of half the larger argument's last place, the sum of the squares is
// an integer and a sticky bit. A rough root finds the nearest tie, whose square
// decides the rounding.
Int Emitter::hypotenuse(Int X, Int Y) {
  Int XSize = magnitude(X).resize(32), YSize = magnitude(Y).resize(32);
  Int Large = XSize.max(YSize), Small = XSize.min(YSize);
  auto [Long, Exponent] = split(Large);
  auto [Short, ShortExponent] = split(Small);
  Int Shift = (Exponent - ShortExponent).min(15) << 1;
  Int Square = (Short * Short) << 2, Kept = Square >> Shift;
  Int Sticky = ((Kept << Shift) != Square).resize(32);
  Int Sum = ((Long * Long) << 2) + Kept;

  // Is 1 if the result is in the next binade.
  Int Carry = Sum >> (2 * Fmt.Fraction + 4);
  Int Root = integer(B.CreateFPToSI(roughRoot(toFloat(Sum)), Sum.type()));
  Int Below = (Root >> 1) >> Carry;
  Int Tie = ((Below << 1) + 1) << Carry;
  Int Up = (Sum + (Sticky | (Below & 1))).signedGreater(Tie * Tie).resize(32);
  Int Size = ((Exponent + Carry - 1) << Fmt.Fraction) + Below + Up;
  Int IsNaN = Large.signedGreater(Fmt.infinity()) & (Small != Fmt.infinity());
  return IsNaN.choose(Fmt.quietNaN(), Size.min(Fmt.infinity())).resize(16);
}

// No result is within three units of a float of a tie, which is more than two
// roundings or a GPU's instruction can be off.
Int Emitter::reciprocalRoot(Int X) {
  if (std::optional<Int> Result =
          isStrict() ? std::nullopt : reciprocalRootOnGPU(X))
    return *Result;
  Value *Root = call(Intrinsic::sqrt, widenTo(X, arithmeticType(X)));
  return narrow(B.CreateFDiv(constant(Root, 1), Root));
}

// Only the C library follows the rounding mode and raises exceptions.
Int Emitter::callLibrary(Intrinsic::ID Function, ArrayRef<Int> Args) {
  Type *Double = B.getDoubleTy();
  auto Wide = map_to_vector<2>(Args, [&](Int X) { return widenTo(X, Double); });
  if (!isOwnFunction(Function))
    return narrow(call(Function, Wide));
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      functionName(Function),
      FunctionType::get(Double, SmallVector<Type *, 2>(Args.size(), Double),
                        false));
  return narrow(byLane(B, Wide, [&](ArrayRef<Value *> Lane) {
    return B.CreateCall(Callee, Lane);
  }));
}

Int Emitter::elementary(Intrinsic::ID Function, ArrayRef<Int> Args) {
  if (splitsLongSequence(Args[0]))
    return integer(byLane(
        B, to_vector_of<Value *>(Args), [&](ArrayRef<Value *> Lane) -> Value * {
          return elementary(Function, map_to_vector(Lane, [&](Value *V) {
                              return integer(V);
                            }));
        }));
  if (std::optional<Int> Result = approximateOnGPU(Function, Args))
    return *Result;
  if (Function == own::rsqrt)
    return reciprocalRoot(Args[0]);
  if (isStrict())
    return callLibrary(Function, Args);
  if (Function == own::hypot)
    return hypotenuse(Args[0], Args[1]);

  auto Wide = map_to_vector<2>(Args, [&](Int X) { return widen(X); });
  ElementaryTarget Target{M.HasFMA, M.HasPlainFloat, M.HasShortNaNs,
                          !M.isGPU() && !vectorsLoseSubnormals()};
  // A GPU's own division has a slow path, or is not exact.
  auto Divide = [&](Value *A, Value *D) { return refinedQuotient(A, D); };
  if (M.isGPU())
    Target.Divide = Divide;
  return narrow(emitElementary(
      B, Function, Fmt.type(B.getContext())->getFltSemantics(), Wide, Target));
}

} // namespace f16::numerics
