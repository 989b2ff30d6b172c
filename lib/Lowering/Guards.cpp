//===- Guards.cpp - Keeping exact operations from being fused -------------===//

#include "Guards.h"
#include "Lower.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

bool isHalf(const Value *V) {
  return V->getType()->getScalarType()->isHalfTy();
}

/// Whether all that is computed from \p Widening ends as a bfloat or in a
/// comparison, within a few steps.
bool comesBackToBFloat(const Instruction &Widening) {
  constexpr unsigned MostSteps = 64;
  SmallVector<const User *> Work(Widening.users());
  for (unsigned Steps = 0; !Work.empty(); ++Steps) {
    const User *U = Work.pop_back_val();
    if (isa<FCmpInst>(U) ||
        (isa<FPTruncInst>(U) && holds(U->getType(), BFloat)))
      continue;
    if (Steps > MostSteps || !(isa<BinaryOperator, UnaryOperator>(U) ||
                               match(U, m_Intrinsic<Intrinsic::fmuladd>())))
      return false;
    append_range(Work, U->users());
  }
  return true;
}

bool isOpenWidening(const Instruction &I) {
  return isBFloatWidening(&I) && !comesBackToBFloat(I);
}

bool narrowsToHalf(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return isa<FPTruncInst>(I) && isHalf(&I);
  });
}

void guard(Instruction &I, Intrinsic::ID With) {
  IRBuilder<> B(I.getNextNode());
  B.SetCurrentDebugLocation(I.getDebugLoc());
  Value *Guard = guarded(B, &I, With);
  I.replaceUsesWithIf(Guard, [&](Use &U) { return U.getUser() != Guard; });
}

bool isLargeIntegerToHalf(const Value *V) {
  return isa<SIToFPInst, UIToFPInst>(V) && isHalf(V) &&
         mayOverflowHalf(*cast<Instruction>(V));
}

/// The optimiser takes a conversion for exact if few of the integer's bits are
/// unknown, wherever they lie. So one that overflows anyway is made odd.
void hideTrailingZeros(Instruction &Cast) {
  KnownBits Known = computeKnownBits(Cast.getOperand(0), Cast.getDataLayout());
  const unsigned Low = Known.countMinTrailingZeros();
  const unsigned High =
      ComputeMaxSignificantBits(Cast.getOperand(0), Cast.getDataLayout());
  if (Low == 0 || High > Low + 16 || Known.getBitWidth() <= 16)
    return;
  IRBuilder<> B(&Cast);
  numerics::Int N(B, Cast.getOperand(0));
  numerics::Int IsLarge = isa<SIToFPInst>(Cast)
                              ? N.signedLess(-65520) | N.signedGreater(65520)
                              : N > 65520;
  Cast.setOperand(0, N | IsLarge.resize(N.width()));
}

/// Whether the back end has nothing to merge the narrowing of \p Float with.
/// In IR that is handed on, an argument or a load may yet become a product.
bool hasHarmlessSource(Value *Float, const Context &C) {
  while (match(Float, m_CombineOr(m_FNeg(m_Value()), m_FAbs(m_Value()))) &&
         isa<UnaryOperator, CallInst>(Float))
    Float = cast<Instruction>(Float)->getOperand(0);
  auto *Call = dyn_cast<CallInst>(Float);
  return isa<Constant, SIToFPInst, UIToFPInst>(Float) ||
         (Call && Call->isInlineAsm()) ||
         (C.options().EmitsMachineCode && isa<Argument, LoadInst>(Float));
}

/// \p V, through an empty instruction that the back end cannot see into.
Value *opaque(IRBuilderBase &B, Value *V, StringRef Constraints = "=v,0") {
  Type *Lane = V->getType()->getScalarType();
  auto *Copy = InlineAsm::get(FunctionType::get(Lane, Lane, false), "",
                              Constraints, false);
  return numerics::byLane(B, V, [&](ArrayRef<Value *> Args) {
    CallInst *Call = B.CreateCall(Copy, Args);
    Call->setDoesNotAccessMemory();
    Call->setDoesNotThrow();
    return Call;
  });
}

} // namespace

Value *guarded(IRBuilderBase &B, Value *V, Intrinsic::ID With) {
  CallInst *Guard = B.CreateUnaryIntrinsic(With, V);
  Guard->addFnAttr(Attribute::get(B.getContext(), GuardAttribute));
  return Guard;
}

bool guardWidenings(Module &M, Context &) {
  if (none_of(M, narrowsToHalf))
    return false;
  bool Changed = false;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isOpenWidening(I)) {
        guard(I, Intrinsic::arithmetic_fence);
        Changed = true;
      }
  return Changed;
}

bool hideWidenings(Function &F, Context &C) {
  SmallVector<Operation> Open;
  if (narrowsToHalf(F))
    for (Instruction &I : instructions(F))
      if (isOpenWidening(I))
        Open.push_back(*classify(I));
  lower(Open, C.target(F));
  return !Open.empty();
}

bool guardResults(Function &F, Context &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!Format::of(I.getType()) ||
        !(isLargeIntegerToHalf(&I) ||
          match(&I, m_Intrinsic<Intrinsic::ldexp>())))
      continue;
    guard(I, Intrinsic::canonicalize);
    Changed = true;
  }
  return Changed;
}

bool dropGuards(Function &F, Context &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isGuard(I))
      continue;
    Value *Source = I.getOperand(0);
    if (isLargeIntegerToHalf(Source))
      hideTrailingZeros(*cast<Instruction>(Source));
    I.replaceAllUsesWith(Source);
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

bool isolateConversions(Function &F, Context &C) {
  const Target &T = C.target(F);
  if (!T.is(Family::AMDGPU))
    return false;
  const bool HasMix = T.has("mad-mix-insts") || T.has("fma-mix-insts");
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    std::optional<Operation> Op = classify(I);
    if (!Op || !Op->Fmt.isHalf() || Op->mayApproximate())
      continue;
    // Any GPU's back end may merge two narrowings, and undo a rounding to odd.
    if (Op->Kind == op::Narrow &&
        (HasMix ? !hasHarmlessSource(Op->argument(0), C)
                : isa<FPTruncInst>(Op->argument(0)))) {
      IRBuilder<> B(&I);
      I.setOperand(0, opaque(B, Op->argument(0)));
      Changed = true;
    } else if (Op->Kind == op::Widen && HasMix && T.flushesFloat() &&
               I.getType()->getScalarType()->isFloatTy()) {
      SmallVector<Use *> Uses(make_pointer_range(I.uses()));
      IRBuilder<> B(I.getNextNode());
      Value *Hidden = opaque(B, &I);
      for (Use *U : Uses)
        U->set(Hidden);
      Changed = true;
    }
  }
  return Changed;
}

bool spillVectorBits(Module &M, Context &C) {
  if (!C.Has16BitValues || !M.getTargetTriple().isMIPS())
    return false;
  bool Changed = false;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      Type *From = isa<BitCastInst>(I) ? I.getOperand(0)->getType() : nullptr;
      if (!From || !From->isVectorTy() || !From->isFPOrFPVectorTy() ||
          Format::of(From) || !C.target(F).has("msa"))
        continue;
      Value *Floats = I.getOperand(0);
      if (isa<LoadInst, BinaryOperator>(Floats) &&
          !match(Floats, m_FRem(m_Value(), m_Value())))
        continue;
      Value *Slot = IRBuilder<>(&F.front().front()).CreateAlloca(From);
      IRBuilder<> B(&I);
      B.CreateStore(Floats, Slot, /*isVolatile=*/true);
      I.setOperand(0, B.CreateLoad(From, Slot, /*isVolatile=*/true));
      Changed = true;
    }
  return Changed;
}

bool pinLanes(Function &F, Context &C) {
  if (const Target &T = C.target(F);
      !C.options().PreparesLTO || !T.is(Family::ARM) || !T.has("fullfp16"))
    return false;
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (I.getType()->isHalfTy() &&
        match(&I, m_BitCast(m_ExtractElt(m_Value(), m_Value())))) {
      IRBuilder<> B(&I);
      I.setOperand(0, opaque(B, I.getOperand(0), "=r,0"));
      Changed = true;
    }
  return Changed;
}

bool hideConstants(Function &F, Context &C) {
  if (const Target &T = C.target(F); !T.is(Family::ARM) || !T.usesFastISel(F))
    return false;
  bool Changed = false;
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands()) {
      auto *Number = dyn_cast<ConstantFP>(Operand);
      if (!Number || !Number->getType()->is16bitFPTy())
        continue;
      auto *Phi = dyn_cast<PHINode>(&I);
      Instruction *Place =
          Phi ? Phi->getIncomingBlock(Operand)->getTerminator() : &I;
      Value *Bits =
          ConstantInt::get(F.getContext(), Number->getValue().bitcastToAPInt());
      Value *Cast =
          new BitCastInst(Bits, Number->getType(), "", Place->getIterator());
      if (Phi)
        Phi->setIncomingValueForBlock(Place->getParent(), Cast);
      else
        Operand = Cast;
      Changed = true;
    }
  return Changed;
}

} // namespace f16::lowering
