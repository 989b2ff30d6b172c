//===- KeyedExtremes.cpp - Extremes beside other work ---------------------===//
//
// In a loop that also stores or sums, a running maximum of floats becomes one
// of integer keys, which the vectoriser knows.
//
//===----------------------------------------------------------------------===//

#include "Extremes.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {
using numerics::Int;

/// Whether the first value is such that no zero replaces it.
bool zeroCannotWin(const Extreme &E, Value *First) {
  const APFloat *Number = nullptr;
  if (!match(First, m_APFloat(Number)))
    return false;
  return Number->isZero() ? !E.TakesEqual : Number->isNegative() != E.IsMax;
}

// Flipping the magnitude of a negative float puts all bits in order, with NaNs
// at both ends. The offset wraps those at the winning end round to the other.
bool rewrite(const Extreme &E, const Loop &L) {
  PHINode *Phi = E.Carried[0];
  Value *First = Phi->getIncomingValueForBlock(L.getLoopPreheader());
  auto *Next =
      cast<Instruction>(Phi->getIncomingValueForBlock(L.getLoopLatch()));
  if (!E.isPlain() || E.TakesNaN ||
      !(E.takesEitherZero() || zeroCannotWin(E, First)) ||
      !Phi->hasNUses(E.Test == Next ? 1 : 2) ||
      (E.Test != Next && !E.Test->hasOneUse()) ||
      count_if(Next->users(),
               [&](User *U) { return L.contains(cast<Instruction>(U)); }) != 1)
    return false;

  IRBuilder<> B(Next);
  Int Bits = numerics::bitsOf(B, E.Source);
  const int64_t Size = maxIntN(Bits.width());
  const int64_t Offset = (Size - E.infinity()) * (E.IsMax ? 1 : -1);
  auto Flip = [&](Int X) { return X ^ (X.signedShift(X.width() - 1) & Size); };
  // For a minimum of magnitudes, the NaNs already lose.
  Int Key = !E.OfMagnitude ? Flip(Bits) + Offset
                           : (Bits & Size) + (E.IsMax ? Offset : 0);
  PHINode *Running = PHINode::Create(Key.type(), 2, "key", Phi->getIterator());
  Int Best =
      E.IsMax ? Key.signedMax(Int(B, Running)) : Key.signedMin(Int(B, Running));
  Running->addIncoming(Key.constant(E.IsMax ? ~Size : Size),
                       L.getLoopPreheader());
  Running->addIncoming(Best, L.getLoopLatch());

  // The source's own test then sets the winner against the first value. If no
  // number was met, the key is that of a NaN, which loses.
  for (User *U : make_early_inc_range(Next->users())) {
    if (U == Phi)
      continue;
    auto *Exit = cast<PHINode>(U);
    B.SetInsertPoint(Exit);
    PHINode *Final = B.CreatePHI(Key.type(), 1);
    Final->addIncoming(Best, L.getLoopLatch());
    B.SetInsertPoint(Exit->getParent()->getFirstInsertionPt());
    Int Total(B, Final);
    Int Found = !E.OfMagnitude ? Flip(Total - Offset)
                               : (Total - (E.IsMax ? Offset : 0)) & Size;
    // A signalling NaN might not lose to maxnum.
    Found = ((Found & Size) > E.infinity()).choose(Size, Found);
    Value *Winner = B.CreateFPExt(B.CreateBitCast(Found, E.Source->getType()),
                                  Phi->getType());
    auto Copy = [&](Instruction *I) {
      Instruction *New = B.Insert(I->clone());
      New->replaceUsesOfWith(Phi, First);
      New->replaceUsesOfWith(E.Candidate, Winner);
      return New;
    };
    Instruction *Result = Copy(E.Test);
    if (E.Test != Next) {
      Instruction *Test = std::exchange(Result, Copy(Next));
      Result->replaceUsesOfWith(E.Test, Test);
    }
    Exit->replaceAllUsesWith(Result);
    Exit->eraseFromParent();
  }
  Phi->replaceAllUsesWith(PoisonValue::get(Phi->getType()));
  Phi->eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructions(Next);
  return true;
}

} // namespace

bool keyExtremes(Function &F, Context &C) {
  // A loop that stays scalar is better off with a native minimum.
  if (F.hasFnAttribute(Attribute::StrictFP) ||
      (F.hasOptSize() && C.target(F).machine(Half).HasMinNum))
    return false;
  bool Changed = false;
  for (Loop *L : candidateLoops(F, C)) {
    if (L->getExitingBlock() != L->getLoopLatch())
      continue;
    auto &Evolution = C.Analyses->getResult<ScalarEvolutionAnalysis>(F);
    for (const Extreme &E : findExtremes(*L, Evolution, C.target(F)))
      Changed |= !L->isLoopInvariant(E.Candidate) && rewrite(E, *L);
  }
  return Changed;
}

} // namespace f16::lowering
