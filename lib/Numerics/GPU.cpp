//===- GPU.cpp - Exact results from approximate instructions --------------===//
//
// Each sequence is correctly rounded for every input while the reciprocal and
// the square root stay within their documented error, and has no slow path.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Numerics/Emitter.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;

namespace f16::numerics {

Value *Emitter::reciprocal(Value *Float) {
  if (M.Kind == GPU::OpenCL)
    return B.CreateFDiv(constant(Float, 1), Float);
  return B.CreateIntrinsic(B.getFloatTy(),
                           M.Kind == GPU::NVPTX
                               ? Intrinsic::ID(Intrinsic::nvvm_rcp_approx_ftz_f)
                               : Intrinsic::ID(Intrinsic::amdgcn_rcp),
                           Float);
}

std::optional<Int> Emitter::divideOnGPU(Int X, Int Y) {
  Int (Emitter::*Divide)(Int, Int) = nullptr;
  if (M.Kind == GPU::NVPTX || M.Kind == GPU::OpenCL)
    Divide = Fmt.isHalf() ? &Emitter::divideHalfByReciprocal
                          : &Emitter::divideBFloatByReciprocal;
  else if (M.Kind == GPU::AMDGPU && Fmt.isHalf())
    Divide = &Emitter::divideHalfOnAMDGPU;
  else if (M.Kind == GPU::AMDGPU && M.HasFrexp)
    Divide = &Emitter::divideBFloatOnAMDGPU;
  if (!Divide || Flags.approxFunc() || isStrict() ||
      (floatLosesSubnormals() && !M.CanSuspendFlushing))
    return std::nullopt;
  return integer(byLane(B, {X, Y}, [&](ArrayRef<Value *> Lane) -> Value * {
    return (this->*Divide)(integer(Lane[0]), integer(Lane[1]));
  }));
}

// One Newton step on the quotient makes it exact whenever it is a tie. The
// step would spoil a zero's sign and an infinity, which need none.
Value *Emitter::refinedQuotient(Value *A, Value *D) {
  Value *R = reciprocal(D);
  Value *Q = B.CreateFMul(A, R);
  Value *Error = B.CreateFMA(B.CreateFNeg(D), Q, A);
  Value *Inexact = B.CreateFCmpONE(Error, constant(Error, 0));
  return B.CreateSelect(Inexact, B.CreateFMA(Error, R, Q), Q);
}

Int Emitter::divideHalfByReciprocal(Int X, Int Y) {
  Value *A = widen(X);
  return narrow(refinedQuotient(A, widen(Y)));
}

// A quotient of bfloats is near a tie only if it is one, and then it is
// subnormal: rounding a sixteenth of it to a subnormal float removes the error.
// The scale keeps the reciprocal and its argument normal.
Int Emitter::divideBFloatByReciprocal(Int X, Int Y) {
  Value *A = widen(X), *D = widen(Y);
  Value *Tiny = B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, D),
                                constant(D, 0x1p-20));
  Value *Scale = B.CreateSelect(Tiny, constant(D, 0x1p16), constant(D, 0x1p-4));
  Value *R = reciprocal(B.CreateFMul(D, Scale));
  A = B.CreateFMul(A, B.CreateFMul(Scale, constant(D, 0x1p-4)));
  return narrow(B.CreateFMul(B.CreateFMul(A, R), constant(D, 0x1p4)));
}

// As refinedQuotient(), but div_fixup deals with zeros, infinities and NaNs. An
// unfused step needs a quotient short enough for its product to be exact.
Int Emitter::divideHalfOnAMDGPU(Int X, Int Y) {
  bool Fused = M.HasFastFMA;
  auto MulAdd = [&](Value *L, Value *R, Value *Addend) {
    return B.CreateIntrinsic(B.getFloatTy(),
                             Fused ? Intrinsic::ID(Intrinsic::fma)
                                   : Intrinsic::ID(Intrinsic::amdgcn_fmad_ftz),
                             {L, R, Addend});
  };
  Value *A = widen(X), *D = widen(Y);
  Value *R = reciprocal(D);
  // As an fma it can take its half operand without a conversion.
  Value *Q = Fused ? MulAdd(A, R, constant(A, 0))
                   : real(bits(B.CreateFMul(A, R)) & ~0x7ff);
  Q = MulAdd(MulAdd(B.CreateFNeg(D), Q, A), R, Q);

  auto FixUp = [&](Value *Quotient, Value *Divisor, Value *Dividend) {
    return B.CreateIntrinsic(Quotient->getType(), Intrinsic::amdgcn_div_fixup,
                             {Quotient, Divisor, Dividend});
  };
  if (!M.HasHalfFixUp)
    return narrow(FixUp(Q, D, A));
  return bits(FixUp(real(narrow(Q)), real(Y), real(X)));
}

// A quotient of bfloats is within 16 float ulps of a tie only if it is one, so
// the rounding to even takes that whole window for the tie.
Int Emitter::divideBFloatOnAMDGPU(Int X, Int Y) {
  Value *A = widen(X), *D = widen(Y);
  Int Q = bits(floatLosesSubnormals() ? scaledQuotientUnflushed(A, D)
                                      : scaledQuotient(A, D));
  return ((Q + ((Q >> 11) & 32) + 0x7ff0) >> 16).resize(16);
}

Value *Emitter::scaledQuotient(Value *A, Value *D) {
  Value *Exponent =
      B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_frexp_exp, D);
  Value *Fraction =
      B.CreateIntrinsic(B.getFloatTy(), Intrinsic::amdgcn_frexp_mant, D);
  Value *Scaled = B.CreateLdexp(A, B.CreateNeg(Exponent));
  return B.CreateFMul(Scaled, reciprocal(Fraction));
}

// The same steps with float's subnormals turned on. They are one block, so that
// none of the user's float operations is scheduled into that mode. The back end
// sees no hazard in assembly, so both ends have the two wait states that must
// follow a write of the mode.
Value *Emitter::scaledQuotientUnflushed(Value *A, Value *D) {
  const char *Steps = "s_nop 1\n\t"
                      "s_getreg_b32 $2, hwreg(HW_REG_MODE, 4, 2)\n\t"
                      "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3\n\t"
                      "v_frexp_exp_i32_f32 $0, $4\n\t"
                      "v_frexp_mant_f32 $1, $4\n\t"
                      "v_mul_i32_i24 $0, -1, $0\n\t"
                      "v_rcp_f32 $1, $1\n\t"
                      "v_ldexp_f32 $0, $3, $0\n\t"
                      "v_mul_f32 $0, $0, $1\n\t"
                      "s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), $2\n\t"
                      "s_nop 1";
  Type *Float = B.getFloatTy();
  auto *Signature = FunctionType::get(
      StructType::get(Float, Float, B.getInt32Ty()), {Float, Float}, false);
  CallInst *Call = B.CreateCall(
      InlineAsm::get(Signature, Steps, "=&v,=&v,=&s,v,v", false), {A, D});
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  return B.CreateExtractValue(Call, 0);
}

// OpenCL allows a root to be three units off, and a half's may be nearer than
// that to a tie. A step of Newton's leaves little more than half a unit.
Value *Emitter::rootOnOpenCL(Value *A) {
  Value *Root = B.CreateUnaryIntrinsic(Intrinsic::sqrt, A);
  if (!Fmt.isHalf())
    return Root;
  Value *Error = B.CreateFMA(B.CreateFNeg(Root), Root, A);
  Value *Step = B.CreateFMA(Error, B.CreateFDiv(constant(A, 0.5), Root), Root);
  return B.CreateSelect(B.CreateFCmpONE(Error, constant(A, 0)), Step, Root);
}

std::optional<Int> Emitter::squareRootOnGPU(Int X) {
  if (!M.isGPU() || Flags.approxFunc() || isStrict() || floatLosesSubnormals())
    return std::nullopt;
  return narrow(byLane(B, widen(X), [&](ArrayRef<Value *> Lane) {
    Value *A = Lane[0];
    if (M.Kind == GPU::OpenCL)
      return rootOnOpenCL(A);
    auto Root = [&](Value *Of) -> Value * {
      // Only a bfloat can be a subnormal float.
      Intrinsic::ID OnNVPTX = Fmt.isHalf() ? Intrinsic::nvvm_sqrt_approx_ftz_f
                                           : Intrinsic::nvvm_sqrt_approx_f;
      return B.CreateIntrinsic(B.getFloatTy(),
                               M.Kind == GPU::NVPTX
                                   ? OnNVPTX
                                   : Intrinsic::ID(Intrinsic::amdgcn_sqrt),
                               Of);
    };
    // The roots of halves that come close to a tie are all just below it.
    if (Fmt.isHalf())
      return B.CreateFMul(Root(A), constant(A, 1 - 0x1p-23));
    if (M.Kind == GPU::NVPTX)
      return Root(A);
    Value *Tiny = B.CreateFCmpOLT(A, constant(A, 0x1p-100));
    auto Scale = [&](Value *V, double By) {
      return B.CreateFMul(
          V, B.CreateSelect(Tiny, constant(A, By), constant(A, 1)));
    };
    return Scale(Root(Scale(A, 0x1p32)), 0x1p-16);
  }));
}

Value *Emitter::roughRoot(Value *A) {
  if (M.Kind == GPU::NVPTX)
    return B.CreateIntrinsic(A->getType(), Intrinsic::nvvm_sqrt_approx_ftz_f,
                             A);
  return B.CreateIntrinsic(A->getType(),
                           M.Kind == GPU::AMDGPU
                               ? Intrinsic::ID(Intrinsic::amdgcn_sqrt)
                               : Intrinsic::ID(Intrinsic::sqrt),
                           A);
}

std::optional<Int> Emitter::reciprocalRootOnGPU(Int X) {
  if (!M.isGPU() || floatLosesSubnormals())
    return std::nullopt;
  Value *A = widen(X);
  if (M.Kind == GPU::OpenCL)
    return narrow(refinedQuotient(constant(A, 1), rootOnOpenCL(A)));
  if (M.Kind == GPU::NVPTX)
    return narrow(B.CreateIntrinsic(A->getType(),
                                    Fmt.isHalf()
                                        ? Intrinsic::nvvm_rsqrt_approx_ftz_f
                                        : Intrinsic::nvvm_rsqrt_approx_f,
                                    A));
  auto Instruction = [&](Value *Of) {
    return B.CreateIntrinsic(A->getType(), Intrinsic::amdgcn_rsq, Of);
  };
  if (Fmt.isHalf())
    return narrow(Instruction(A));
  // The instruction takes no subnormal.
  Value *Scale = B.CreateSelect(B.CreateFCmpOLT(A, constant(A, 0x1p-100)),
                                constant(A, 0x1p16), constant(A, 1));
  A = B.CreateFMul(B.CreateFMul(A, Scale), Scale);
  return narrow(B.CreateFMul(Instruction(A), Scale));
}

} // namespace f16::numerics
