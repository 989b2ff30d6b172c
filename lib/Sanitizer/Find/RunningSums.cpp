//===- RunningSums.cpp - Additions whose result replaces an operand -------===//
//
// Before the optimiser every variable is in memory, and a class reaches and
// leaves a call through temporaries. So this follows copies.
//
//===----------------------------------------------------------------------===//

#include "Find.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// Clang puts the copies of a statement next to its call.
constexpr unsigned Reach = 48;

/// Whether the source may have written \p A and \p B alike, as in `x[i]`.
bool areAlike(const Value *A, const Value *B, unsigned Depth = 0) {
  A = A->stripPointerCasts();
  B = B->stripPointerCasts();
  const auto *First = dyn_cast<Instruction>(A),
             *Second = dyn_cast<Instruction>(B);
  if (A == B || !First || !Second)
    return A == B;
  return Depth < 8 && !isa<AllocaInst, PHINode>(First) &&
         First->isSameOperationAs(Second) &&
         all_of(
             zip(First->operands(), Second->operands()),
             [&](auto Pair) {
               return areAlike(std::get<0>(Pair), std::get<1>(Pair), Depth + 1);
             });
}

/// What was copied to \p Address just before \p I, or else that address.
const Value *copiedFrom(const Value *Address, const Instruction &I) {
  const Instruction *Before = I.getPrevNode();
  for (unsigned Left = Reach; Before && Left--; Before = Before->getPrevNode())
    if (const auto *Copy = dyn_cast<MemCpyInst>(Before);
        Copy && Copy->getDest() == Address->stripPointerCasts())
      return Copy->getSource();
  return Address;
}

/// Whether \p I calls a class's operator=.
bool assigns(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->arg_size() == 2 &&
         Call->getCalledOperand()->getName().contains("aSE");
}

/// The addresses that the result of \p I is written or copied to.
SmallVector<const Value *> findDestinations(const Instruction &I) {
  SmallVector<const Value *> Found;
  if (const auto *Atomic = dyn_cast<AtomicRMWInst>(&I))
    return {Atomic->getPointerOperand()};
  if (const auto *Call = dyn_cast<CallBase>(&I);
      Call && Call->getCalledFunction() && !Call->arg_empty()) {
    const auto Op = getOperation(*Call->getCalledFunction());
    const unsigned Written = Call->hasStructRetAttr() +
                             (Op && Op->Does != LibraryOperation::Returns);
    for (const Value *Arg :
         make_range(Call->arg_begin(), Call->arg_begin() + Written))
      Found.push_back(Arg->stripPointerCasts());
  }

  SmallPtrSet<const Value *, 8> Holders(from_range, Found);
  Holders.insert(&I);
  auto Holds = [&](const Value *V) {
    return Holders.contains(V->stripPointerCasts());
  };
  auto Copies = [&](const Value *From, const Value *To) {
    if (Holds(From))
      Holders.insert(Found.emplace_back(To->stripPointerCasts()));
  };
  const auto *Invoke = dyn_cast<InvokeInst>(&I);
  const Instruction *Next =
      Invoke ? &Invoke->getNormalDest()->front() : I.getNextNode();
  for (unsigned Left = Reach; Next && Left--; Next = Next->getNextNode()) {
    if (isa<StoreInst>(Next))
      Copies(Next->getOperand(0), Next->getOperand(1));
    else if (isa<MemCpyInst>(Next) || assigns(*Next))
      Copies(Next->getOperand(1), Next->getOperand(0));
    else if (isa<LoadInst, ExtractValueInst, BitCastInst, TruncInst>(Next) &&
             Holds(Next->getOperand(0)))
      Holders.insert(Next);
  }
  return Found;
}

} // namespace

std::optional<unsigned> findRunningSum(Instruction &I, const Operation &Op) {
  const SmallVector<const Value *> Destinations = findDestinations(I);
  for (unsigned Index : Op.Computes.addends()) {
    const Number &Sum = Op.Computes.Operands[Index];
    if (!Sum.Origin || Sum.Kind != Op.Result.Kind)
      continue;
    const Value *Source = copiedFrom(Sum.Origin, I);
    if (any_of(Destinations, [&](const Value *To) {
          return areAlike(To, Sum.Origin) || areAlike(To, Source);
        }))
      return Index;
  }
  return std::nullopt;
}

} // namespace f16::sanitizer
