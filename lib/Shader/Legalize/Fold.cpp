//===- Fold.cpp - Folding and combining instructions ----------------------===//
//
// InstCombine is no use here: it makes intrinsics, odd integers and byte
// addresses that neither output has. InstSimplify never makes an instruction,
// and the few combinations below make only legal ones.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::shader {

/// Drivers differ in how they round to half, in what becomes of a NaN, and in
/// whether they keep denormals. All agree on the other halves.
static bool isPortableHalf(const APFloat &Half) {
  return !Half.isNaN() && !Half.isDenormal();
}

static Value *foldFloatOp(IRBuilderBase &B, Op O, APFloat X, Type *T) {
  APFloat One = APFloat::getOne(X.getSemantics());
  bool Inexact = false;
  switch (O) {
  case Op::F32ToF16:
    X.convert(APFloat::IEEEhalf(), RoundingMode::TowardZero, &Inexact);
    return Inexact || !isPortableHalf(X)
               ? nullptr
               : B.getInt32(X.bitcastToAPInt().getZExtValue());
  case Op::Saturate:
    return X.isNaN() || X.isNegative() ? ConstantFP::getZero(T)
                                       : ConstantFP::get(T, minnum(X, One));
  case Op::Frac: {
    APFloat Whole = X;
    Whole.roundToIntegral(RoundingMode::TowardNegative);
    return X - Whole < One ? ConstantFP::get(T, X - Whole) : nullptr;
  }
  case Op::Rsqrt:
    return X.isNormal() && !X.isNegative()
               ? ConstantFP::get(T, 1 / std::sqrt(X.convertToDouble()))
               : nullptr;
  case Op::IsNaN:
    return B.getInt1(X.isNaN());
  case Op::IsInf:
    return B.getInt1(X.isInfinity());
  case Op::IsFinite:
    return B.getInt1(X.isFinite());
  default:
    return nullptr;
  }
}

static Value *foldIntegerOp(IRBuilderBase &B, Op O, const APInt &X) {
  switch (O) {
  case Op::F16ToF32: {
    APFloat Half(APFloat::IEEEhalf(), X.trunc(16));
    return isPortableHalf(Half)
               ? ConstantFP::get(B.getFloatTy(), Half.convertToDouble())
               : nullptr;
  }
  case Op::CountBits:
    return B.getInt32(X.popcount());
  case Op::FirstBitLow:
    return B.getInt32(X.isZero() ? ~0U : X.countr_zero());
  case Op::FirstBitHigh:
    return B.getInt32(X.getActiveBits() - 1);
  case Op::FirstBitSignedHigh:
    return B.getInt32(X.getSignificantBits() - 2);
  default:
    return nullptr;
  }
}

static Value *foldDot(IRBuilderBase &B, CallInst &Call) {
  if (!all_of(Call.args(), IsaPred<ConstantFP>))
    return nullptr;
  unsigned Lanes = Call.arg_size() / 2;
  Value *Sum = ConstantFP::getNegativeZero(Call.getType());
  for (unsigned I : seq(Lanes))
    Sum = B.CreateFAdd(Sum, B.CreateFMul(Call.getArgOperand(I),
                                         Call.getArgOperand(Lanes + I)));
  return Sum;
}

/// Once the divisor is known, LLVM may see the division.
static Value *foldDivide(IRBuilderBase &B, CallInst &Call) {
  auto Code = Instruction::BinaryOps(getConstantOperand(Call, 2));
  Value *X = Call.getArgOperand(0), *Divisor = Call.getArgOperand(1);
  if (!isa<ConstantInt>(Divisor))
    return nullptr;
  // This is Direct3D's result. Vulkan has none.
  if (match(Divisor, m_Zero()))
    return Constant::getAllOnesValue(Call.getType());
  if (Code == Instruction::SDiv && match(Divisor, m_AllOnes()))
    return B.CreateNeg(X);
  if (Code == Instruction::SRem && match(Divisor, m_AllOnes()))
    return Constant::getNullValue(Call.getType());
  return B.CreateBinOp(Code, X, Divisor);
}

static Value *foldOp(IRBuilderBase &B, Op O, CallInst &Call) {
  if (O == Op::Divide)
    return foldDivide(B, Call);
  if (O == Op::Dot2 || O == Op::Dot3 || O == Op::Dot4)
    return foldDot(B, Call);
  if (Call.arg_size() != 1)
    return nullptr;
  Value *X = Call.getArgOperand(0), *Inner = nullptr;
  if (auto *Number = dyn_cast<ConstantFP>(X))
    return foldFloatOp(B, O, Number->getValue(), Call.getType());
  if (auto *Number = dyn_cast<ConstantInt>(X))
    return foldIntegerOp(B, O, Number->getValue());
  if (O == Op::Saturate && getOp(X) == O)
    return X;
  if (O == Op::F16ToF32 &&
      match(X, m_And(m_Value(Inner), m_SpecificInt(0xffff))))
    return createOp(B, O, Inner);
  return nullptr;
}

/// The i1 that \p V is an extension of, or equal to the extension of.
static Value *getCondition(Value *V, unsigned Extension) {
  auto *Cast = dyn_cast<CastInst>(V);
  if (Cast && Cast->getOpcode() == Extension &&
      Cast->getSrcTy()->isIntegerTy(1))
    return Cast->getOperand(0);
  Type *Bool = Type::getInt1Ty(V->getContext());
  if (match(V, m_Zero()))
    return ConstantInt::getFalse(Bool);
  if (Extension == Instruction::ZExt ? match(V, m_One())
                                     : match(V, m_AllOnes()))
    return ConstantInt::getTrue(Bool);
  return nullptr;
}

/// A bool is widened whenever it is stored or put in a vector. This moves logic
/// and comparisons back to the conditions themselves.
static Value *narrowLogic(IRBuilderBase &B, Instruction &I) {
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (!I.isBitwiseLogicOp() && !(Compare && Compare->isEquality()))
    return nullptr;
  for (auto Extension : {Instruction::ZExt, Instruction::SExt}) {
    Value *X = getCondition(I.getOperand(0), Extension);
    Value *Y = getCondition(I.getOperand(1), Extension);
    if (!X || !Y || I.getOperand(0)->getType() == X->getType())
      continue;
    if (!Compare)
      return B.CreateCast(
          Extension, B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), X, Y),
          I.getType());
    Value *Differ = B.CreateXor(X, Y);
    return Compare->getPredicate() == CmpInst::ICMP_NE ? Differ
                                                       : B.CreateNot(Differ);
  }
  return nullptr;
}

/// Compares a widened integer with a constant in its own width, if that has 32
/// bits or can be given them. 64 bits are slow on a GPU, and lavapipe gets the
/// order wrong there.
static Value *narrowComparison(IRBuilderBase &B, Instruction &I) {
  Value *X = nullptr;
  const APInt *Bound = nullptr;
  CmpPredicate Predicate;
  if (!match(&I, m_c_ICmp(Predicate, m_SExt(m_Value(X)), m_APInt(Bound))) ||
      Bound->getBitWidth() != 64 || !Bound->isSignedIntN(32))
    return nullptr;
  return B.CreateICmp(Predicate, B.CreateSExt(X, B.getInt32Ty()),
                      B.getInt(Bound->trunc(32)));
}

static Value *combineIntegers(IRBuilderBase &B, Instruction &I) {
  Value *X = nullptr, *Y = nullptr, *Z = nullptr;
  Constant *First = nullptr, *Second = nullptr;
  CmpPredicate Predicate;
  if (Value *Narrow = narrowLogic(B, I))
    return Narrow;
  if (Value *Narrow = narrowComparison(B, I))
    return Narrow;
  if (match(&I, m_Sub(m_Value(X), m_ImmConstant(First))))
    return B.CreateAdd(X, B.CreateNeg(First));
  const APInt *Power = nullptr;
  if (match(&I, m_UDiv(m_Value(X), m_Power2(Power))))
    return B.CreateLShr(X, Power->logBase2());
  if (match(&I, m_URem(m_Value(X), m_Power2(Power))))
    return B.CreateAnd(X, *Power - 1);
  if (I.isAssociative() && I.getType()->isIntegerTy() &&
      isa<BinaryOperator>(I) &&
      match(&I,
            m_BinOp(m_BinOp(I.getOpcode(), m_Value(X), m_ImmConstant(First)),
                    m_ImmConstant(Second)))) {
    Instruction::BinaryOps Code = cast<BinaryOperator>(I).getOpcode();
    return B.CreateBinOp(Code, X, B.CreateBinOp(Code, First, Second));
  }
  if (match(&I, m_Not(m_OneUse(m_Cmp(Predicate, m_Value(X), m_Value(Y))))) &&
      isa<CmpInst>(I.getOperand(0))) {
    auto *Inverse = cast<CmpInst>(cast<CmpInst>(I.getOperand(0))->clone());
    Inverse->setPredicate(Inverse->getInversePredicate());
    return B.Insert(Inverse);
  }
  if (match(&I, m_Select(m_Not(m_Value(X)), m_Value(Y), m_Value(Z))))
    return B.CreateSelect(X, Z, Y);
  return nullptr;
}

/// Clang's `select` is variadic, so its scalar operands arrive as doubles. Left
/// that way, they would ask the device for double precision.
static Value *narrowChoice(IRBuilderBase &B, Instruction &I) {
  Value *Condition = nullptr, *Arms[2] = {};
  if (!match(&I, m_FPTrunc(m_Select(m_Value(Condition), m_Value(Arms[0]),
                                    m_Value(Arms[1])))))
    return nullptr;
  if (!all_of(Arms, IsaPred<Constant, FPExtInst>))
    return nullptr;
  for (Value *&Arm : Arms) {
    auto *Widened = dyn_cast<FPExtInst>(Arm);
    Arm = B.CreateFPCast(Widened ? Widened->getOperand(0) : Arm, I.getType());
  }
  return B.CreateSelect(Condition, Arms[0], Arms[1]);
}

static Value *combineFloats(IRBuilderBase &B, Instruction &I) {
  if (Value *Narrow = narrowChoice(B, I))
    return Narrow;
  Value *X = nullptr, *Y = nullptr;
  if (match(&I, m_c_FAdd(m_Value(X), m_FNeg(m_Value(Y)))))
    return B.CreateFSub(X, Y);
  if (match(&I, m_FSub(m_Value(X), m_FNeg(m_Value(Y)))))
    return B.CreateFAdd(X, Y);
  if (match(&I, m_FAbs(m_FNeg(m_Value(X)))))
    return B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  if (!B.getFastMathFlags().any())
    return nullptr;

  // The rest is what DXC does to code that is not precise.
  const APFloat *Divisor = nullptr;
  if (match(&I, m_FMul(m_Value(), m_AnyZeroFP())))
    return I.getOperand(1);
  if (match(&I, m_FDiv(m_Value(X), m_APFloat(Divisor)))) {
    APFloat Inverse = APFloat::getOne(Divisor->getSemantics()) / *Divisor;
    // A half has no bits to spare for a second rounding.
    if (Inverse.isNormal() &&
        (!I.getType()->isHalfTy() || Divisor->getExactInverse(nullptr)))
      return B.CreateFMul(X, ConstantFP::get(I.getType(), Inverse));
  }
  if (match(&I, m_Intrinsic<Intrinsic::fmuladd>(m_Value(X), m_Value(Y))) &&
      (match(Y, m_AnyZeroFP()) || match(Y, m_FPOne()) ||
       match(I.getOperand(2), m_AnyZeroFP())))
    return B.CreateFAdd(B.CreateFMul(X, Y), I.getOperand(2));
  return nullptr;
}

static Value *fold(IRBuilderBase &B, Instruction &I) {
  if (Value *Simpler =
          simplifyInstruction(&I, SimplifyQuery(I.getDataLayout(), &I)))
    return Simpler;
  if (isa<PHINode>(I) || I.getType()->isVectorTy())
    return nullptr;
  // Constants go second.
  if (I.isCommutative() && isa<Constant>(I.getOperand(0)))
    I.getOperandUse(0).swap(I.getOperandUse(1));
  B.SetInsertPoint(&I);
  B.setFastMathFlags(isa<FPMathOperator>(I) ? I.getFastMathFlags()
                                            : FastMathFlags());
  if (std::optional<Op> O = getOp(&I))
    return foldOp(B, *O, cast<CallInst>(I));
  if (Value *Combined = combineIntegers(B, I))
    return Combined;
  return combineFloats(B, I);
}

using BlockOrder = ReversePostOrderTraversal<Function *>;

static void removeDeadInstructions(BlockOrder &Order) {
  for (BasicBlock *Block : reverse(Order))
    for (Instruction &I : make_early_inc_range(reverse(*Block)))
      if (I.use_empty() && wouldInstructionBeTriviallyDead(&I))
        I.eraseFromParent();
}

void removeDeadInstructions(Function &F) {
  BlockOrder Order(&F);
  removeDeadInstructions(Order);
}

bool foldInstructions(Function &F) {
  // What a fold has made, and what one may have changed behind the walk.
  SmallVector<Instruction *> Made, Passed;
  IRBuilder<InstSimplifyFolder, IRBuilderCallbackInserter> B(
      F.getContext(), InstSimplifyFolder(F.getDataLayout()),
      IRBuilderCallbackInserter([&](Instruction *I) { Made.push_back(I); }));
  bool Changed = false;
  auto Visit = [&](Instruction &First, bool IsWalkOver) {
    Made.assign({&First});
    for (size_t Next = 0; Next < Made.size(); ++Next) {
      Instruction *I = Made[Next];
      Value *Folded = I->use_empty() ? nullptr : fold(B, *I);
      if (!Folded)
        continue;
      for (User *By : I->users())
        if (IsWalkOver || isa<PHINode>(By))
          Passed.push_back(cast<Instruction>(By));
      I->replaceAllUsesWith(Folded);
      Changed = true;
    }
  };

  BlockOrder Order(&F);
  // Code that nothing leads to may use its own result, and fold for ever.
  if (size_t(Order.end() - Order.begin()) != F.size())
    Changed = EliminateUnreachableBlocks(F);
  for (BasicBlock *Block : Order)
    for (Instruction &I : *Block)
      Visit(I, /*IsWalkOver=*/false);
  while (!Passed.empty())
    Visit(*Passed.pop_back_val(), /*IsWalkOver=*/true);
  removeDeadInstructions(Order);
  return Changed;
}

} // namespace f16::shader
