//===- Fusion.cpp - Keeping a product fused with its sum ------------------===//

#include "Fusion.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// The text of \p I if it multiplies NVIDIA's types in a way that ptxas fuses.
StringRef productInPTX(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Piece =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  const StringRef Text = Piece ? Piece->getAsmString() : "";
  return Text.contains("mul.f16") || Text.contains("mul.bf16") ? Text : "";
}

bool isFusable(const Instruction &I, const PassOptions &Opts) {
  if (I.getOpcode() == Instruction::FMul)
    return Opts.FusesFreely || I.hasAllowContract();
  return !productInPTX(I).empty();
}

/// A back end looks through these.
bool isTransparent(const Instruction &I) {
  return isa<BitCastInst, FPExtInst, UnaryOperator>(I);
}

/// Nothing will take this for the program's product. Twice the precision holds
/// it exactly, so it rounds alike.
Value *multiplyWider(IRBuilderBase &B, Instruction &Product) {
  Type *T = Product.getType();
  Type *Wide = T->getWithNewType(
      T->getScalarSizeInBits() == 16 ? B.getFloatTy() : B.getDoubleTy());
  Value *Left = B.CreateFPExt(Product.getOperand(0), Wide);
  return B.CreateFPTrunc(
      B.CreateFMul(Left, B.CreateFPExt(Product.getOperand(1), Wide)), T);
}

Value *multiplyRounded(IRBuilderBase &B, CallInst &Product) {
  const auto &Piece = *cast<InlineAsm>(Product.getCalledOperand());
  auto [Before, After] = productInPTX(Product).split("mul.");
  auto *Copy = cast<CallInst>(B.Insert(Product.clone()));
  Copy->setCalledOperand(InlineAsm::get(
      Piece.getFunctionType(), (Before + "mul.rn." + After).str(),
      Piece.getConstraintString(), /*hasSideEffects=*/false));
  return Copy;
}

} // namespace

void stepOverFusions(BasicBlock &Block, const PassOptions &Opts) {
  SmallPtrSet<const Instruction *, 8> Awaited;
  SmallVector<Instruction *, 8> Held;
  for (Instruction &I : make_early_inc_range(Block)) {
    if (CheckCall::is(I)) {
      Held.push_back(&I);
      continue;
    }
    // A report should not wait for a call, which may end the program.
    if (Awaited.empty() || I.isTerminator() ||
        (isa<CallInst>(I) && !I.willReturn() &&
         !cast<CallInst>(I).isInlineAsm())) {
      for (Instruction *Check : Held)
        Check->moveBefore(I.getIterator());
      Held.clear();
    }
    if ((Awaited.erase(&I) && isTransparent(I)) || isFusable(I, Opts))
      for (User *U : I.users())
        if (auto *Next = cast<Instruction>(U); Next->getParent() == &Block &&
                                               !CheckCall::is(*Next) &&
                                               !isa<PHINode>(Next))
          Awaited.insert(Next);
  }
}

Value *withOwnProduct(IRBuilderBase &B, Value *V, const PassOptions &Opts) {
  auto *I = dyn_cast<Instruction>(V);
  if (I && isTransparent(*I)) {
    Value *Own = withOwnProduct(B, I->getOperand(0), Opts);
    if (Own == I->getOperand(0))
      return V;
    Instruction *Copy = B.Insert(I->clone());
    Copy->setOperand(0, Own);
    return Copy;
  }
  if (!I || !isFusable(*I, Opts))
    return V;
  if (auto *Call = dyn_cast<CallInst>(I))
    return multiplyRounded(B, *Call);
  return I->getType()->getScalarSizeInBits() <= 32 ? multiplyWider(B, *I) : V;
}

} // namespace f16::sanitizer
