//===- Portable.cpp - Halves with the same bits on every GPU --------------===//
//
// Drivers agree on the sum, difference and product of two halves or floats.
// Under -ff16-portable every other operation on halves is made of those and of
// integer arithmetic, and gives what it gives on a CPU.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "clang-f16/Numerics/Elementary.h"
#include "clang-f16/Numerics/Emitter.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::shader {
using namespace numerics;
namespace {

class Expander {
public:
  Expander(IRBuilderBase &B, const CompileOptions &Opts)
      : B(B), Opts(Opts), Formulas(B, Machine(), Half, {}) {}
  /// One lane of \p I, or null if drivers agree on it.
  Value *expand(Instruction &I, ArrayRef<Value *> A);

private:
  Value *widen(Value *X) { return B.CreateFPExt(X, B.getFloatTy()); }
  Value *narrow(Value *X);
  Value *elementary(Intrinsic::ID Function, ArrayRef<Value *> A);
  Value *expandOperation(Op O, ArrayRef<Value *> A);

  IRBuilderBase &B;
  const CompileOptions &Opts;
  Emitter Formulas;
};

} // namespace

/// To nearest. SPIR-V has an execution mode for that. Direct3D leaves it to the
/// driver, which is therefore given a float that needs no rounding. At minimum
/// precision, widenMinimumPrecision does the rounding.
Value *Expander::narrow(Value *X) {
  if (Opts.Output != Format::SPIRV && Opts.Native16Bit)
    X = roundToHalfOnBits(B, X);
  return B.CreateFPTrunc(X, B.getHalfTy());
}

Value *Expander::elementary(Intrinsic::ID Function, ArrayRef<Value *> A) {
  if (!isElementary(Function))
    return nullptr;
  auto Divide = [&](Value *X, Value *Y) { return exactQuotient(B, X, Y); };
  ElementaryTarget Target;
  Target.Divide = Divide;
  return narrow(emitElementary(B, Function, APFloat::IEEEhalf(), A, Target));
}

Value *Expander::expandOperation(Op O, ArrayRef<Value *> A) {
  switch (O) {
  case Op::F32ToF16:
    return Opts.Output == Format::SPIRV ? packHalfTowardZero(B, A[0]).value()
                                        : nullptr;
  case Op::F16ToF32:
    return Opts.Output == Format::SPIRV ? unpackHalf(B, {B, A[0]}) : nullptr;
  case Op::Rsqrt:
    return narrow(exactQuotient(B, ConstantFP::get(B.getFloatTy(), 1),
                                exactRoot(B, widen(A[0]))));
  case Op::Frac:
    return B.CreateFSub(A[0], B.CreateUnaryIntrinsic(Intrinsic::floor, A[0]));
  case Op::Saturate: {
    Value *Zero = ConstantFP::getZero(B.getHalfTy());
    Value *Clamped = createOp(B, O, A);
    return B.CreateSelect(B.CreateFCmpOGT(A[0], Zero), Clamped, Zero);
  }
  case Op::Dot2:
  case Op::Dot3:
  case Op::Dot4: {
    size_t Lanes = A.size() / 2;
    Value *Sum = B.CreateFMul(A[0], A[Lanes]);
    for (size_t I : seq<size_t>(1, Lanes))
      Sum = B.CreateFAdd(Sum, B.CreateFMul(A[I], A[Lanes + I]));
    return Sum;
  }
  default:
    return nullptr;
  }
}

Value *Expander::expand(Instruction &I, ArrayRef<Value *> A) {
  if (std::optional<Op> O = getOp(&I))
    return expandOperation(*O, A);
  // An integer that a float rounds is infinite as a half either way.
  if (isa<SIToFPInst, UIToFPInst>(I))
    return narrow(
        B.CreateCast(cast<CastInst>(I).getOpcode(), A[0], B.getFloatTy()));
  if (isa<FPTruncInst>(I))
    return narrow(A[0]->getType()->isDoubleTy()
                      ? narrowToOdd(B, A[0], B.getFloatTy())
                      : A[0]);

  auto Bits = [&](unsigned Index) { return Formulas.bits(A[Index]); };
  if (I.getOpcode() == Instruction::FRem) {
    Int X = Bits(0);
    return Formulas.real(Formulas.remainder(X, Bits(1)));
  }
  // Drivers may give either of two zeros. Here the negative one is less.
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (ID == Intrinsic::minnum || ID == Intrinsic::maxnum) {
    Int X = Bits(0);
    return Formulas.real(Formulas.minMax(ID, X, Bits(1)));
  }

  // A float has more than twice a half's bits, so rounding twice is harmless.
  Values Wide;
  for (Value *X : A)
    Wide.push_back(X->getType()->isHalfTy() ? widen(X) : X);
  if (I.getOpcode() == Instruction::FDiv)
    return narrow(exactQuotient(B, Wide[0], Wide[1]));
  switch (ID) {
  case Intrinsic::sqrt:
    return narrow(exactRoot(B, Wide[0]));
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturate(B, Wide[0], I.getType()->getScalarType(),
                    ID == Intrinsic::fptosi_sat);
  default:
    return elementary(ID, Wide);
  }
}

static bool mayVary(const Instruction &I) {
  auto IsHalf = [](const Value *V) {
    return V->getType()->getScalarType()->isHalfTy();
  };
  if (getOp(&I) == Op::F32ToF16 || getOp(&I) == Op::F16ToF32)
    return true;
  if (isa<IntrinsicInst>(I) || getOp(&I))
    return !I.mayHaveSideEffects() && IsHalf(I.getOperand(0));
  return IsHalf(&I) && (isa<SIToFPInst, UIToFPInst, FPTruncInst>(I) ||
                        I.getOpcode() == Instruction::FDiv ||
                        I.getOpcode() == Instruction::FRem);
}

void makeHalvesPortable(Context &C, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!mayVary(I))
      continue;
    IRBuilder<> B(&I);
    SmallVector<Values> Operands;
    for (Value *Operand : drop_end(I.operands(), isa<CallInst>(I)))
      Operands.push_back(getLanes(B, Operand));
    Values Results;
    for (size_t Lane : seq(Operands.front().size())) {
      Values A;
      for (const Values &Lanes : Operands)
        A.push_back(Lanes[Lane % Lanes.size()]);
      Results.push_back(Expander(B, C.Opts).expand(I, A));
    }
    if (Results.front())
      replaceInstruction(I, joinLanes(B, I.getType(), Results));
  }
}

} // namespace f16::shader
