//===- Interleaved.cpp - Checks of some lanes of a vector -----------------===//

#include "Interleaved.h"
#include "Reporter.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// Whether one test of a whole vector serves \p Before and \p After.
bool shareTest(const CheckCall &Before, const CheckCall &After) {
  return wholeOf(Before) == wholeOf(After) &&
         Before.Kind.Looks == After.Kind.Looks &&
         Before.Kind.Result == After.Kind.Result &&
         Before.Call.getParent() == After.Call.getParent() &&
         none_of(make_range(std::next(Before.Call.getIterator()),
                            After.Call.getIterator()),
                 [](const Instruction &I) { return I.mayHaveSideEffects(); });
}

void screen(ArrayRef<CallInst *> Group, const Tables &All) {
  const CheckCall Last(*Group.back(), All);
  IRBuilder<> B(&Last.Call);
  Value *Whole = B.CreateFreeze(wholeOf(Last));
  const Event E{Last.Kind, {Whole, Last.Kind.Result}, {}};
  enterIf(B, B.CreateOrReduce(E.isSuspect(B)));
  for (CallInst *Call : Group) {
    Use &Result = Call->getArgOperandUse(CheckCall::Result);
    auto *Shuffle = cast<ShuffleVectorInst>(Result);
    Result = B.CreateShuffleVector(Whole, Shuffle->getShuffleMask());
    Call->moveBefore(B.GetInsertPoint());
    if (Shuffle->use_empty())
      Shuffle->eraseFromParent();
  }
}

} // namespace

Value *wholeOf(const CheckCall &Check) {
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(Check.result().V);
  return Shuffle && isa<PoisonValue>(Shuffle->getOperand(1)) &&
                 !(Check.Kind.Looks & only(Absorption))
             ? Shuffle->getOperand(0)
             : nullptr;
}

void screenInterleaved(Function &F, const Tables &All) {
  const SmallVector<CallInst *> Calls = CheckCall::findAll(F);
  // From the end, so that each split moves few instructions.
  for (size_t End = Calls.size(); End > 0;) {
    size_t Begin = End - 1;
    if (const CheckCall Last(*Calls[Begin], All);
        wholeOf(Last) && Last.looks()) {
      while (Begin > 0 &&
             shareTest({*Calls[Begin - 1], All}, {*Calls[Begin], All}))
        --Begin;
      screen(ArrayRef(Calls).slice(Begin, End - Begin), All);
    }
    End = Begin;
  }
}

} // namespace f16::sanitizer
