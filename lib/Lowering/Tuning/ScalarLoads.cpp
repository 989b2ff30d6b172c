//===- ScalarLoads.cpp - Getting single elements into x86 vectors ---------===//

#include "Tuning.h"
#include "clang-f16/Numerics/Int.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {
using numerics::Int;

bool isElementLoad(const Value *V) {
  return isa<LoadInst>(V) && V->getType()->isIntegerTy(16);
}

/// A vector whose first lane is \p Bits. The back end would insert it into
/// whatever register it finds, and so wait for an unrelated value.
Value *insertAlone(IRBuilderBase &B, Value *Bits, bool MayUseAssembly) {
  auto *Lanes = FixedVectorType::get(B.getInt16Ty(), 8);
  if (!MayUseAssembly)
    return B.CreateInsertElement(
        Constant::getNullValue(FixedVectorType::get(B.getInt32Ty(), 4)),
        B.CreateZExt(Bits, B.getInt32Ty()), uint64_t(0));
  // That takes a detour through an integer register. This does not, if the back
  // end must keep the other lanes.
  Value *Vector = B.CreateInsertElement(Constant::getAllOnesValue(Lanes), Bits,
                                        uint64_t(0));
  CallInst *Kept = B.CreateCall(
      InlineAsm::get(FunctionType::get(Lanes, Lanes, false), "", "=x,0", false),
      Vector);
  Kept->setDoesNotAccessMemory();
  Kept->setDoesNotThrow();
  return Kept;
}

/// The loaded elements that \p Last ends inserting, if they are the whole
/// vector.
SmallVector<Value *> findGather(Instruction &Last) {
  auto *Shape = dyn_cast<FixedVectorType>(Last.getType());
  if (!isa<InsertElementInst>(Last) || !Shape ||
      Shape->getNumElements() % 4 != 0)
    return {};
  SmallVector<Value *> Elements(Shape->getNumElements());
  Value *Rest = &Last;
  for (size_t Lane : reverse(seq(Elements.size())))
    if ((Rest != &Last && !Rest->hasOneUse()) ||
        !match(Rest, m_InsertElt(m_Value(Rest), m_Value(Elements[Lane]),
                                 m_SpecificInt(Lane))) ||
        !isElementLoad(Elements[Lane]))
      return {};
  return Elements;
}

/// The back end may then find the elements side by side, and load them at once.
bool isShuffledAgain(const Instruction &I) {
  return any_of(I.users(), [](const User *U) {
    return isa<ShuffleVectorInst>(U) ||
           ((isa<CastInst>(U) || match(U, m_Shl(m_Value(), m_Constant()))) &&
            isShuffledAgain(*cast<Instruction>(U)));
  });
}

} // namespace

bool untieScalarLoads(Function &F, Context &C) {
  const Target &T = C.target(F);
  if (!T.has("f16c") || T.trusts(op::Move, Half) || F.hasOptNone())
    return false;
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Value *Bits = nullptr;
    if (!match(&I, m_FPExt(m_BitCast(m_Value(Bits)))) || !isElementLoad(Bits) ||
        cast<LoadInst>(Bits)->getParent() != I.getParent() ||
        !I.getOperand(0)->getType()->isHalfTy())
      continue;
    IRBuilder<> B(&I);
    Value *Halves =
        B.CreateBitCast(insertAlone(B, Bits, C.options().EmitsMachineCode),
                        FixedVectorType::get(B.getHalfTy(), 8));
    Value *Floats = B.CreateFPExt(B.CreateShuffleVector(Halves, {0, 1, 2, 3}),
                                  FixedVectorType::get(B.getFloatTy(), 4));
    I.replaceAllUsesWith(B.CreateFPExt(
        B.CreateExtractElement(Floats, uint64_t(0)), I.getType()));
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

bool packGathers(Module &M, Context &C) {
  if (!C.Has16BitValues || !M.getTargetTriple().isX86_64())
    return false;
  SmallVector<WeakTrackingVH> Replaced;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      SmallVector<Value *> Elements = findGather(I);
      if (Elements.empty() || F.hasOptSize() || isShuffledAgain(I) ||
          none_of(I.users(), IsaPred<CastInst>))
        continue;
      IRBuilder<> B(&I);
      auto Join = [](Int Low, Int High) {
        Int Shifted = High.resize(2 * Low.width()) << Low.width();
        return Shifted | Low.resize(Shifted.width());
      };
      Value *Words = PoisonValue::get(
          FixedVectorType::get(B.getInt64Ty(), Elements.size() / 4));
      for (size_t At = 0; At < Elements.size(); At += 4) {
        Int Low = Join({B, Elements[At]}, {B, Elements[At + 1]});
        Int High = Join({B, Elements[At + 2]}, {B, Elements[At + 3]});
        Words = B.CreateInsertElement(Words, Join(Low, High), At / 4);
      }
      I.replaceAllUsesWith(B.CreateBitCast(Words, I.getType()));
      Replaced.push_back(&I);
    }
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

} // namespace f16::lowering
