//===- Approximate.cpp - Elementary functions under afn, on a GPU ---------===//

#include "clang-f16/Numerics/Emitter.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;

namespace f16::numerics {
namespace {

/// Not the operation's own flags: a step may meet an infinity where the
/// operation has none, as pow(0, 2) does.
FastMathFlags onlyApproximate() {
  FastMathFlags Flags;
  Flags.setApproxFunc();
  return Flags;
}

} // namespace

Value *Emitter::instruction(Intrinsic::ID Function, Value *Float) {
  if (M.Kind == GPU::NVPTX && Function == Intrinsic::log2)
    Function = Intrinsic::nvvm_lg2_approx_f;
  // These skip the care for subnormal floats, which no half needs.
  if (M.Kind == GPU::AMDGPU && Fmt.isHalf() && Function == Intrinsic::log2)
    Function = Intrinsic::amdgcn_log;
  if (M.Kind == GPU::AMDGPU && Fmt.isHalf() && Function == Intrinsic::exp2)
    Function = Intrinsic::amdgcn_exp2;
  return byLane(B, Float, [&](ArrayRef<Value *> Lane) {
    return B.CreateIntrinsic(B.getFloatTy(), Function, Lane, onlyApproximate());
  });
}

Value *Emitter::approximateQuotient(Value *X, Value *Y) {
  return B.CreateFDivFMF(X, Y, onlyApproximate());
}

Value *Emitter::approximateTanh(Value *X) {
  if (M.HasTanh)
    return instruction(Intrinsic::tanh, X);
  Value *One = constant(X, 1);
  Value *Growth = instruction(Intrinsic::exp2,
                              B.CreateFMul(X, constant(X, 2 * numbers::log2e)));
  Value *Result =
      B.CreateFMA(approximateQuotient(One, B.CreateFAdd(Growth, One)),
                  constant(X, -2), One);
  // There the difference cancels, and tanh x rounds to x anyway.
  Value *IsSmall = B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, X),
                                   constant(X, 0x1p-6));
  return B.CreateSelect(IsSmall, X, Result);
}

Value *Emitter::approximatePower(Value *X, Value *Y) {
  Value *Zero = constant(X, 0), *One = constant(X, 1);
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *Result = instruction(
      Intrinsic::exp2, B.CreateFMul(Y, instruction(Intrinsic::log2, Size)));
  // The product may have been zero times infinity.
  Result = B.CreateSelect(
      B.CreateOr(B.CreateFCmpOEQ(Y, Zero), B.CreateFCmpOEQ(Size, One)), One,
      Result);

  auto IsWhole = [&](Value *V) {
    return B.CreateFCmpOEQ(B.CreateUnaryIntrinsic(Intrinsic::trunc, V), V);
  };
  Value *IsInteger = IsWhole(Y);
  Value *IsEven = IsWhole(B.CreateFMul(Y, constant(Y, 0.5)));
  Result = B.CreateSelect(B.CreateAnd(IsInteger, B.CreateNot(IsEven)),
                          B.CreateCopySign(Result, X), Result);
  if (Flags.noNaNs())
    return Result;
  Value *IsComplex =
      B.CreateAnd(B.createIsFPClass(X, fcNegNormal | fcNegSubnormal),
                  B.CreateNot(IsInteger));
  return B.CreateSelect(IsComplex, ConstantFP::getNaN(X->getType()), Result);
}

std::optional<Int> Emitter::approximateOnGPU(Intrinsic::ID Function,
                                             ArrayRef<Int> Args) {
  if (!M.isGPU() || !Flags.approxFunc() || isStrict())
    return std::nullopt;
  auto Times = [&](Value *V, double Factor) {
    return B.CreateFMul(V, constant(V, Factor));
  };
  auto Exponential = [&](double Log2OfBase) {
    return narrow(
        instruction(Intrinsic::exp2, Times(widen(Args[0]), Log2OfBase)));
  };
  auto Logarithm = [&](double OfTwo) {
    return narrow(Times(instruction(Intrinsic::log2, widen(Args[0])), OfTwo));
  };
  switch (Function) {
  case Intrinsic::exp2:
  case Intrinsic::log2:
  case Intrinsic::sin:
  case Intrinsic::cos:
    return narrow(instruction(Function, widen(Args[0])));
  case Intrinsic::exp:
    return Exponential(numbers::log2e);
  case Intrinsic::exp10:
    return Exponential(numbers::ln10 * numbers::log2e);
  case Intrinsic::log:
    return Logarithm(numbers::ln2);
  case Intrinsic::log10:
    return Logarithm(numbers::ln2 * numbers::log10e);
  case Intrinsic::tan: {
    Value *X = widen(Args[0]), *Sine = instruction(Intrinsic::sin, X);
    return narrow(approximateQuotient(Sine, instruction(Intrinsic::cos, X)));
  }
  case Intrinsic::tanh:
    return narrow(approximateTanh(widen(Args[0])));
  case Intrinsic::pow: {
    Value *X = widen(Args[0]);
    return narrow(approximatePower(X, widen(Args[1])));
  }
  default:
    return std::nullopt;
  }
}

} // namespace f16::numerics
