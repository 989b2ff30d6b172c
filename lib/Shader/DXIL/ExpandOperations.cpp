//===- ExpandOperations.cpp - Overloads that DXIL lacks -------------------===//

#include "Program.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::shader::dxil {

/// Drivers implement the class tests for float alone.
static Value *expandClassTest(IRBuilderBase &B, Op O, Value *X) {
  if (X->getType()->isHalfTy())
    return createOp(B, O, B.CreateFPExt(X, B.getFloatTy()));
  if (O == Op::IsNaN)
    return B.CreateFCmpUNO(X, X);
  return B.CreateFCmp(O == Op::IsInf ? CmpInst::FCMP_OEQ : CmpInst::FCMP_OLT,
                      createOp(B, Op::FAbs, X),
                      ConstantFP::getInfinity(X->getType()));
}

static Value *expandDot(IRBuilderBase &B, CallInst &Call) {
  unsigned Lanes = Call.arg_size() / 2;
  Value *Sum = B.CreateFMul(Call.getArgOperand(0), Call.getArgOperand(Lanes));
  for (unsigned I = 1; I < Lanes; ++I)
    Sum = createOp(B, Op::FMad,
                   {Call.getArgOperand(I), Call.getArgOperand(Lanes + I), Sum});
  return Sum;
}

static Value *joinWords(IRBuilderBase &B, Type *T, Value *Low, Value *High) {
  if (T->isDoubleTy())
    return createOp(B, Op::MakeDouble, {Low, High});
  Value *Top = B.CreateShl(B.CreateZExt(High, T), 32);
  return B.CreateOr(Top, B.CreateZExt(Low, T));
}

static std::array<Value *, 2> splitWords(IRBuilderBase &B, Value *X) {
  if (X->getType()->isDoubleTy()) {
    Value *Words = createOp(B, Op::SplitDouble, X);
    return {B.CreateExtractValue(Words, 0), B.CreateExtractValue(Words, 1)};
  }
  return {B.CreateTrunc(X, B.getInt32Ty()),
          B.CreateTrunc(B.CreateLShr(X, 32), B.getInt32Ty())};
}

/// Has each Status of \p Lane ask about \p Word instead.
static void redirectStatus(IRBuilderBase &B, Value &Lane, Value *Word) {
  for (User *U : make_early_inc_range(Lane.users())) {
    if (getOp(U) == Op::Status) {
      U->replaceAllUsesWith(createOp(B, Op::Status, Word));
      cast<Instruction>(U)->eraseFromParent();
    }
  }
}

/// Turns a load or store of 64-bit lanes into one of words for each pair.
static void splitAccess(IRBuilderBase &B, Op O, CallInst &Call, Type *T) {
  bool IsBuffer = O == Op::BufferLoad || O == Op::BufferStore;
  bool IsStore = Call.getType()->isVoidTy();
  unsigned Lanes = IsBuffer ? getConstantOperand(Call, 3) : 2;
  SmallVector<Value *> Accesses;
  for (unsigned First = 0; First < Lanes; First += 2) {
    SmallVector<Value *> Operands(Call.args());
    if (IsBuffer) {
      if (First)
        Operands[2] = B.CreateAdd(Operands[2], B.getInt32(8 * First));
      Operands[3] = B.getInt32(2 * std::min(2U, Lanes - First));
    }
    if (IsStore) {
      Operands.truncate(4);
      for (unsigned Lane : {First, First + 1})
        append_range(Operands, splitWords(B, Call.getArgOperand(4 + Lane)));
    }
    Accesses.push_back(createOp(B, O, Operands, B.getInt32Ty()));
  }
  for (User *U : make_early_inc_range(Call.users())) {
    auto *Extract = cast<ExtractValueInst>(U);
    unsigned Lane = Extract->getIndices().front();
    Value *Joined = Constant::getNullValue(T);
    if (Lane < Lanes) {
      Value *Low = B.CreateExtractValue(Accesses[Lane / 2], Lane % 2 * 2);
      Value *High = B.CreateExtractValue(Accesses[Lane / 2], Lane % 2 * 2 + 1);
      Joined = joinWords(B, T, Low, High);
      redirectStatus(B, *Extract, Low);
    }
    Extract->replaceAllUsesWith(Joined);
    Extract->eraseFromParent();
  }
}

/// A tbuffer's row is a texel of four words.
static void loadRowAsWords(IRBuilderBase &B, CallInst &Call, Type *T) {
  Value *Row = createOp(B, Op::ConstantLoad, SmallVector<Value *>(Call.args()),
                        B.getInt32Ty());
  unsigned Bits = T->getScalarSizeInBits();
  for (User *U : make_early_inc_range(Call.users())) {
    auto *Extract = cast<ExtractValueInst>(U);
    unsigned Start = Extract->getIndices().front() * Bits;
    Value *Lane = B.CreateExtractValue(Row, Start / 32);
    if (Start % 32)
      Lane = B.CreateLShr(Lane, Start % 32);
    Extract->replaceAllUsesWith(
        Bits == 64
            ? joinWords(B, T, Lane, B.CreateExtractValue(Row, Start / 32 + 1))
            : B.CreateBitCast(B.CreateTrunc(Lane, B.getIntNTy(Bits)), T));
    Extract->eraseFromParent();
  }
}

static Value *exchangeBits(IRBuilderBase &B, Op O, CallInst &Call) {
  SmallVector<Value *> Operands(Call.args());
  for (Value *&Operand : Operands)
    Operand = B.CreateBitCast(Operand, B.getInt32Ty());
  return B.CreateBitCast(createOp(B, O, Operands), Call.getType());
}

static Value *expandDerivative(IRBuilderBase &B, Op O, Value *X) {
  // The validator refuses the derivative of an infinity.
  if (isa<Constant>(X))
    return Constant::getNullValue(X->getType());
  if (O != Op::Fwidth)
    return createOp(B,
                    O == Op::Ddx   ? Op::DdxCoarse
                    : O == Op::Ddy ? Op::DdyCoarse
                                   : O,
                    X);
  Value *AlongX = createOp(B, Op::FAbs, createOp(B, Op::DdxCoarse, X));
  return B.CreateFAdd(AlongX,
                      createOp(B, Op::FAbs, createOp(B, Op::DdyCoarse, X)));
}

/// Returns whether \p Call has been replaced, and so has no uses left.
static bool expand(Program &P, Op O, CallInst &Call) {
  IRBuilder<> B(&Call);
  if (isa<FPMathOperator>(Call))
    B.setFastMathFlags(Call.getFastMathFlags());
  auto Replace = [&](Value *With) {
    Call.replaceAllUsesWith(With);
    return true;
  };
  // See lowerStatus.
  if (O == Op::IsFullyMapped)
    return Replace(B.CreateIsNotNull(Call.getArgOperand(0)));
  if (getInfo(O).Kind == Family::Derivative)
    return Replace(expandDerivative(B, O, Call.getArgOperand(0)));
  Type *T = getOverload(Call);
  if (!T)
    return false;
  bool IsWide = T->getScalarSizeInBits() == 64;

  switch (O) {
  case Op::IsNaN:
  case Op::IsInf:
  case Op::IsFinite:
    return !T->isFloatTy() &&
           Replace(expandClassTest(B, O, Call.getArgOperand(0)));
  case Op::Fma:
    return !IsWide &&
           Replace(createOp(B, Op::FMad, SmallVector<Value *>(Call.args())));
  case Op::Dot2:
  case Op::Dot3:
  case Op::Dot4:
    return T->isDoubleTy() && Replace(expandDot(B, Call));
  case Op::QuadReadAcross: {
    if (!T->isIntegerTy(1))
      return false;
    Value *Word = B.CreateZExt(Call.getArgOperand(0), B.getInt32Ty());
    return Replace(
        B.CreateIsNotNull(createOp(B, O, {Word, Call.getArgOperand(1)})));
  }
  case Op::ConstantLoad:
    if (!P.getBinding(Call.getArgOperand(0)).is(ResourceKind::TBuffer))
      return false;
    loadRowAsWords(B, Call, T);
    return true;
  case Op::Atomic:
  case Op::AtomicCompare:
    P.getBinding(Call.getArgOperand(0)).HasAtomic64 |= IsWide;
    return T->isFloatTy() &&
           (O == Op::AtomicCompare ||
            AtomicKind(getConstantOperand(Call, 1)) == AtomicKind::Exchange) &&
           Replace(exchangeBits(B, O, Call));
  case Op::BufferLoad:
  case Op::BufferStore:
    if (P.Opts.ModelMinor >= 3)
      return false;
    [[fallthrough]];
  case Op::TexelLoad:
  case Op::TexelStore:
    if (IsWide)
      splitAccess(B, O, Call, T);
    return IsWide;
  default:
    return false;
  }
}

/// A value of minimum precision has no bits of its own, so these are a half's.
static void expandBitCast(BitCastInst &Cast) {
  IRBuilder<> B(&Cast);
  Value *X = Cast.getOperand(0);
  Type *T = Cast.getType();
  Cast.replaceAllUsesWith(
      T->isHalfTy()
          ? B.CreateFPTrunc(
                createOp(B, Op::F16ToF32, B.CreateZExt(X, B.getInt32Ty())), T)
          : B.CreateTrunc(
                createOp(B, Op::F32ToF16, B.CreateFPExt(X, B.getFloatTy())),
                T));
  Cast.eraseFromParent();
}

/// Minimum precision promises no exact quotient, and a product is cheaper.
static void multiplyByReciprocal(Instruction &Quotient) {
  auto *Divisor = dyn_cast<ConstantFP>(Quotient.getOperand(1));
  if (!Divisor || !Quotient.hasAllowReciprocal())
    return;
  APFloat Inverse = APFloat::getOne(APFloat::IEEEhalf()) / Divisor->getValue();
  if (!Inverse.isNormal())
    return;
  IRBuilder<> B(&Quotient);
  Quotient.replaceAllUsesWith(
      B.CreateFMulFMF(Quotient.getOperand(0),
                      ConstantFP::get(Quotient.getType(), Inverse), &Quotient));
  Quotient.eraseFromParent();
}

void expandOperations(Program &P) {
  SmallVector<std::pair<Op, CallInst *>> Calls;
  for (Function &F : P.M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      // A Status needs no expansion, and splitAccess may replace it.
      if (std::optional<Op> O = getOp(&I); O && O != Op::Status)
        Calls.emplace_back(*O, cast<CallInst>(&I));
      else if (isa<BitCastInst>(I) && !P.Opts.Native16Bit &&
               I.getType()->getScalarSizeInBits() == 16)
        expandBitCast(cast<BitCastInst>(I));
      else if (I.getOpcode() == Instruction::FDiv && !P.Opts.Native16Bit &&
               I.getType()->isHalfTy())
        multiplyByReciprocal(I);
  for (auto [O, Call] : Calls)
    if (expand(P, O, *Call))
      Call->eraseFromParent();
}

} // namespace f16::shader::dxil
