//===- Intrinsics.cpp - Intrinsics that have no operation -----------------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

#define CASE_BOTH(Name)                                                        \
  case Intrinsic::dx_##Name:                                                   \
  case Intrinsic::spv_##Name

namespace f16::shader {

static Value *scale(IRBuilderBase &B, Value *X, double Factor) {
  return B.CreateFMul(X, ConstantFP::get(X->getType(), Factor));
}

static Value *isTrue(IRBuilderBase &B, Value *X) {
  Value *Zero = Constant::getNullValue(X->getType());
  return X->getType()->isFPOrFPVectorTy() ? B.CreateFCmpUNE(X, Zero)
                                          : B.CreateICmpNE(X, Zero);
}

static Value *reduce(IRBuilderBase &B, Value *Vector,
                     function_ref<Value *(Value *, Value *)> Combine,
                     Value *Start = nullptr) {
  for (Value *Lane : getLanes(B, Vector))
    Start = Start ? Combine(Start, Lane) : Lane;
  return Start;
}

static Value *reduce(IRBuilderBase &B, Value *Vector,
                     Instruction::BinaryOps Code, Value *Start = nullptr) {
  return reduce(
      B, Vector, [&](Value *X, Value *Y) { return B.CreateBinOp(Code, X, Y); },
      Start);
}

/// \p Lanes has those of one vector, and then those of the other.
static Value *createDot(IRBuilderBase &B, ArrayRef<Value *> Lanes) {
  switch (Lanes.size() / 2) {
  case 1:
    return B.CreateFMul(Lanes[0], Lanes[1]);
  case 2:
    return createOp(B, Op::Dot2, Lanes);
  case 3:
    return createOp(B, Op::Dot3, Lanes);
  case 4:
    return createOp(B, Op::Dot4, Lanes);
  default:
    return nullptr;
  }
}

static Value *createDot(IRBuilderBase &B, Value *X, Value *Y) {
  Values Lanes = getLanes(B, X);
  Lanes.append(getLanes(B, Y));
  return createDot(B, Lanes);
}

static Value *createCross(IRBuilderBase &B, Value *X, Value *Y) {
  auto Term = [&](Value *P, Value *Q) {
    Value *Next = B.CreateShuffleVector(P, {1, 2, 0});
    return B.CreateFMul(Next, B.CreateShuffleVector(Q, {2, 0, 1}));
  };
  Value *First = Term(X, Y);
  return B.CreateFSub(First, Term(Y, X));
}

static Value *createSign(IRBuilderBase &B, Value *X, Type *Result) {
  Value *Zero = Constant::getNullValue(X->getType());
  auto Less = [&](Value *P, Value *Q) {
    return B.CreateZExt(X->getType()->isFPOrFPVectorTy()
                            ? B.CreateFCmpOLT(P, Q)
                            : B.CreateICmpSLT(P, Q),
                        Result);
  };
  Value *Positive = Less(Zero, X);
  return B.CreateSub(Positive, Less(X, Zero));
}

/// Clang's HLSL intrinsics and LLVM's reductions. Null for any other.
static Value *expandVectorIntrinsic(IRBuilderBase &B, IntrinsicInst &Call) {
  Values A(Call.args());
  Type *T = Call.getType();
  auto Clamp = [&](Intrinsic::ID Max, Intrinsic::ID Min) {
    return B.CreateBinaryIntrinsic(
        Min, B.CreateBinaryIntrinsic(Max, A[0], A[1]), A[2]);
  };
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
    CASE_BOTH(all) : return reduce(B, isTrue(B, A[0]), Instruction::And);
    CASE_BOTH(any) : return reduce(B, isTrue(B, A[0]), Instruction::Or);
    CASE_BOTH(cross) : return createCross(B, A[0], A[1]);
    CASE_BOTH(degrees) : return scale(B, A[0], 180 / numbers::pi);
    CASE_BOTH(radians) : return scale(B, A[0], numbers::pi / 180);
    CASE_BOTH(fdot) : return createDot(B, A[0], A[1]);
    CASE_BOTH(sdot)
        : CASE_BOTH(udot)
        : return reduce(B, B.CreateMul(A[0], A[1]), Instruction::Add);
    CASE_BOTH(lerp)
        : return B.CreateFAdd(A[0],
                              B.CreateFMul(A[2], B.CreateFSub(A[1], A[0])));
    CASE_BOTH(nclamp) : return Clamp(Intrinsic::maxnum, Intrinsic::minnum);
    CASE_BOTH(sclamp) : return Clamp(Intrinsic::smax, Intrinsic::smin);
    CASE_BOTH(uclamp) : return Clamp(Intrinsic::umax, Intrinsic::umin);
    CASE_BOTH(sign) : return createSign(B, A[0], T);
    CASE_BOTH(step)
        : return B.CreateSelect(B.CreateFCmpOLT(A[1], A[0]),
                                ConstantFP::get(T, 0), ConstantFP::get(T, 1));
    CASE_BOTH(normalize) : {
      Value *Square = createDot(B, A[0], A[0]);
      if (!Square)
        return nullptr;
      Values Factor(4, createOp(B, Op::Rsqrt, Square));
      return B.CreateFMul(A[0], joinLanes(B, T, Factor));
    }
    CASE_BOTH(group_memory_barrier_with_group_sync)
        : return createOp(B, Op::Barrier,
                          B.getInt32(SyncThreads | FenceGroupShared));
  case Intrinsic::dx_imad:
  case Intrinsic::dx_umad:
    return B.CreateAdd(B.CreateMul(A[0], A[1]), A[2]);
  case Intrinsic::spv_unpackhalf2x16:
    if (!A[0]->getType()->isIntegerTy(32) ||
        T != FixedVectorType::get(B.getFloatTy(), 2))
      return nullptr;
    return joinLanes(B, T,
                     {createOp(B, Op::F16ToF32, A[0]),
                      createOp(B, Op::F16ToF32, B.CreateLShr(A[0], 16))});
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_mul:
  case Intrinsic::vector_reduce_and:
  case Intrinsic::vector_reduce_or:
  case Intrinsic::vector_reduce_xor:
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
    return reduce(B, A.back(),
                  Instruction::BinaryOps(getArithmeticReductionInstruction(ID)),
                  A.size() > 1 ? A[0] : nullptr);
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmin:
    return reduce(B, A[0], [&](Value *X, Value *Y) {
      return B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID), X, Y);
    });
  default:
    return nullptr;
  }
}

/// This LLVM does not know the intrinsic, so nothing has checked its type.
static Error expandPackHalf(IRBuilderBase &B, CallInst &Call) {
  Type *Pair = FixedVectorType::get(B.getFloatTy(), 2);
  if (Call.getFunctionType() != FunctionType::get(B.getInt32Ty(), Pair, false))
    return makeError(formatv("invalid type for '{0}': {1}",
                             Call.getCalledOperand()->getName(),
                             *Call.getFunctionType()),
                     Call);
  Values Lanes = getLanes(B, Call.getArgOperand(0));
  Value *Low = createOp(B, Op::F32ToF16, Lanes[0]);
  Value *High = createOp(B, Op::F32ToF16, Lanes[1]);
  replaceInstruction(Call, B.CreateOr(Low, B.CreateShl(High, 16)));
  return Error::success();
}

/// The Scalarizer leaves a cast between a vector and a scalar.
static Value *expandBitCast(IRBuilderBase &B, Value *X, Type *To) {
  Type *Whole = B.getIntNTy(To->getPrimitiveSizeInBits());
  unsigned Width =
      std::min(X->getType()->getScalarSizeInBits(), To->getScalarSizeInBits());
  if (To->isVectorTy()) {
    Values Lanes;
    for (unsigned Bit = 0; Bit < Whole->getIntegerBitWidth(); Bit += Width)
      Lanes.push_back(B.CreateBitCast(
          B.CreateTrunc(B.CreateLShr(B.CreateBitCast(X, Whole), Bit),
                        B.getIntNTy(Width)),
          To->getScalarType()));
    return joinLanes(B, To, Lanes);
  }
  Value *Result = Constant::getNullValue(Whole);
  for (auto [I, Lane] : enumerate(getLanes(B, X))) {
    Value *Bits =
        B.CreateZExt(B.CreateBitCast(Lane, B.getIntNTy(Width)), Whole);
    Result = B.CreateOr(Result, B.CreateShl(Bits, I * Width));
  }
  return B.CreateBitCast(Result, To);
}

static void prepareBuilder(IRBuilderBase &B, Instruction &I) {
  B.SetInsertPoint(&I);
  B.setFastMathFlags(isa<FPMathOperator>(I) ? I.getFastMathFlags()
                                            : FastMathFlags());
}

Error expandVectorIntrinsics(Function &F) {
  IRBuilder<> B(F.getContext());
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    prepareBuilder(B, I);
    if (isa<BitCastInst>(I) &&
        I.getType()->isVectorTy() != I.getOperand(0)->getType()->isVectorTy()) {
      replaceInstruction(I, expandBitCast(B, I.getOperand(0), I.getType()));
      continue;
    }
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    if (Call->getCalledOperand()->getName().starts_with(
            "llvm.spv.packhalf2x16")) {
      if (Error E = expandPackHalf(B, *Call))
        return E;
    } else if (Value *Result = expandVectorIntrinsic(B, *Call)) {
      replaceInstruction(I, Result);
    }
  }
  return Error::success();
}

/// The arctangent of the ratio, moved to the quadrant of (X, Y).
static Value *createAtan2(IRBuilderBase &B, Value *Y, Value *X) {
  auto Number = [&](double V) { return ConstantFP::get(X->getType(), V); };
  Value *Angle = B.CreateUnaryIntrinsic(Intrinsic::atan, B.CreateFDiv(Y, X));
  Value *Below = B.CreateFCmpOLT(Y, Number(0));
  auto Signed = [&](double V) {
    return B.CreateSelect(Below, Number(-V), Number(V));
  };
  Value *Turned = B.CreateFAdd(Angle, Signed(numbers::pi));
  Angle = B.CreateSelect(B.CreateFCmpOLT(X, Number(0)), Turned, Angle);
  Value *Upright = Signed(numbers::pi / 2);
  return B.CreateSelect(B.CreateFCmpOEQ(X, Number(0)), Upright, Angle);
}

static Value *createClassTest(IRBuilderBase &B, Value *X, uint64_t Classes) {
  switch (Classes) {
  case fcNan:
    return createOp(B, Op::IsNaN, X);
  case fcInf:
    return createOp(B, Op::IsInf, X);
  case fcFinite:
    return createOp(B, Op::IsFinite, X);
  default:
    return nullptr;
  }
}

static Value *expandScalarIntrinsic(IRBuilderBase &B, IntrinsicInst &Call) {
  Values A(Call.args());
  Type *T = Call.getType();
  auto Exp2 = [&](Value *X) {
    return B.CreateUnaryIntrinsic(Intrinsic::exp2, X);
  };
  auto Log2 = [&](Value *X) {
    return B.CreateUnaryIntrinsic(Intrinsic::log2, X);
  };
  auto Count = [&](Op O) {
    return B.CreateSExtOrTrunc(createOp(B, O, A[0]), T);
  };
  auto Width = [&](int Less) {
    return ConstantInt::get(T, T->getIntegerBitWidth() - Less);
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::abs:
    return B.CreateBinaryIntrinsic(Intrinsic::smax, A[0], B.CreateNeg(A[0]));
  case Intrinsic::ctpop:
    return Count(Op::CountBits);
  case Intrinsic::ctlz:
    return B.CreateSub(Width(1), Count(Op::FirstBitHigh));
  case Intrinsic::cttz:
    return B.CreateBinaryIntrinsic(Intrinsic::umin, Count(Op::FirstBitLow),
                                   Width(0));
  case Intrinsic::exp:
    return Exp2(scale(B, A[0], numbers::log2e));
  case Intrinsic::exp10:
    return Exp2(scale(B, A[0], numbers::ln10 / numbers::ln2));
  case Intrinsic::log:
    return scale(B, Log2(A[0]), numbers::ln2);
  case Intrinsic::log10:
    return scale(B, Log2(A[0]), numbers::ln2 / numbers::ln10);
  case Intrinsic::pow:
    // DXC squares too, so shaders expect this to work for negative numbers.
    if (PatternMatch::match(A[1], PatternMatch::m_SpecificFP(2)))
      return B.CreateFMul(A[0], A[0]);
    return Exp2(B.CreateFMul(Log2(A[0]), A[1]));
  case Intrinsic::ldexp:
    return B.CreateFMul(A[0], Exp2(B.CreateSIToFP(A[1], T)));
  case Intrinsic::atan2:
    return createAtan2(B, A[0], A[1]);
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
    return B.CreateUnaryIntrinsic(Intrinsic::roundeven, A[0]);
  case Intrinsic::is_fpclass:
    return createClassTest(B, A[0], cast<ConstantInt>(A[1])->getZExtValue());
  default:
    return nullptr;
  }
}

bool expandScalarIntrinsics(Function &F) {
  bool Changed = false;
  IRBuilder<> B(F.getContext());
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || I.getType()->isVectorTy())
      continue;
    prepareBuilder(B, I);
    if (Value *Result = expandScalarIntrinsic(B, *Call)) {
      replaceInstruction(I, Result);
      Changed = true;
    }
  }
  return Changed;
}

} // namespace f16::shader
