//===- Extremes.cpp - Running minima and maxima in a loop -----------------===//

#include "Extremes.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {

/// Whether \p V is a maximum or a minimum, if either.
std::optional<bool> callsMax(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::maxnum:
  case Intrinsic::maximum:
  case Intrinsic::maximumnum:
    return true;
  case Intrinsic::minnum:
  case Intrinsic::minimum:
  case Intrinsic::minimumnum:
    return false;
  default:
    return std::nullopt;
  }
}

bool propagatesNaN(const Value *Call) {
  return is_contained({Intrinsic::maximum, Intrinsic::minimum},
                      cast<IntrinsicInst>(Call)->getIntrinsicID());
}

class Finder {
public:
  Finder(const Loop &L, ScalarEvolution &Evolution)
      : L(L), Evolution(Evolution) {}

  /// The extreme that updates \p Phi.
  std::optional<Extreme> find(PHINode &Phi);

private:
  Value *next(PHINode &Phi) const {
    return Phi.getIncomingValueForBlock(L.getLoopLatch());
  }
  bool findComparison(FCmpInst &Test, bool UpdatesIf);
  bool mirrors(Value *Best, Value *Candidate, unsigned Depth = 0) const;
  bool isSelfContained() const;

  const Loop &L;
  ScalarEvolution &Evolution;
  Extreme E;
  /// What each carried phi becomes when the candidate wins.
  SmallDenseMap<Value *, Value *> Updates;
};

/// Whether \p Best, after an update, is the \p Candidate that caused it. So it
/// is for a[where] and a[i].
bool Finder::mirrors(Value *Best, Value *Candidate, unsigned Depth) const {
  if (Value *Update = Updates.lookup(Best))
    return Update == Candidate;
  if (L.isLoopInvariant(Best))
    return Best == Candidate;
  auto *Old = cast<Instruction>(Best);
  // An index that is kept in a narrower type.
  if (isa<SExtInst, ZExtInst>(Old))
    if (auto *Cut =
            dyn_cast_or_null<TruncInst>(Updates.lookup(Old->getOperand(0)));
        Cut && Cut->getOperand(0) == Candidate &&
        Candidate->getType() == Old->getType()) {
      const unsigned Width = Cut->getType()->getScalarSizeInBits();
      return (isa<SExtInst>(Old) ? Cut->hasNoSignedWrap()
                                 : Cut->hasNoUnsignedWrap()) ||
             Evolution.getUnsignedRangeMax(Evolution.getSCEV(Candidate))
                 .isIntN(Width - 1);
    }
  auto *New = dyn_cast<Instruction>(Candidate);
  return New && Depth < 6 && !isa<PHINode>(Old) &&
         Old->isSameOperationAs(New) &&
         all_of(
             zip(Old->operands(), New->operands()),
             [&](auto Pair) {
               return mirrors(std::get<0>(Pair), std::get<1>(Pair), Depth + 1);
             });
}

bool Finder::findComparison(FCmpInst &Test, bool UpdatesIf) {
  // Under -ffast-math the value may take a maxnum, and only its index a select.
  std::optional<bool> CalledMax;
  for (PHINode &Phi : L.getHeader()->phis()) {
    Value *Update = nullptr;
    auto *Choice = dyn_cast<SelectInst>(next(Phi));
    if (Choice && Choice->getCondition() == &Test &&
        Choice->getOperand(UpdatesIf ? 2 : 1) == &Phi) {
      Update = Choice->getOperand(UpdatesIf ? 1 : 2);
    } else if (callsMax(next(Phi)) && !propagatesNaN(next(Phi)) &&
               is_contained(Test.operands(), &Phi)) {
      auto *Call = cast<CallInst>(next(Phi));
      Update = Test.getOperand(Test.getOperand(0) == &Phi);
      if (!is_contained(Call->args(), &Phi) ||
          !is_contained(Call->args(), Update))
        return false;
      CalledMax = callsMax(Call);
    }
    if (Update) {
      Updates[&Phi] = Update;
      E.Carried.push_back(&Phi);
    }
  }

  CmpInst::Predicate Wins =
      UpdatesIf ? Test.getPredicate() : Test.getInversePredicate();
  E.Candidate = Test.getOperand(0);
  E.Best = Test.getOperand(1);
  if (!mirrors(E.Best, E.Candidate)) {
    std::swap(E.Best, E.Candidate);
    Wins = CmpInst::getSwappedPredicate(Wins);
  }
  // A predicate is the set of relations for which it holds, a bit each.
  E.Test = &Test;
  E.IsMax = Wins & CmpInst::FCMP_OGT;
  E.TakesEqual = Wins & CmpInst::FCMP_OEQ;
  E.TakesNaN = (Wins & CmpInst::FCMP_UNO) && !Test.hasNoNaNs();
  return E.IsMax != bool(Wins & CmpInst::FCMP_OLT) &&
         CalledMax.value_or(E.IsMax) == E.IsMax && !L.isLoopInvariant(E.Best) &&
         mirrors(E.Best, E.Candidate);
}

/// Whether what is carried feeds only the test and its own next values, which
/// alone leave the loop.
bool Finder::isSelfContained() const {
  SmallPtrSet<Value *, 8> Nexts, Own;
  for (PHINode *Phi : E.Carried) {
    Nexts.insert(next(*Phi));
    Own.insert_range(dependentsOf(*Phi, L));
  }
  auto IsOwn = [&](Value *V) { return Own.contains(V); };
  return !IsOwn(E.Candidate) && none_of(make_second_range(Updates), IsOwn) &&
         all_of(Own, [&](Value *V) {
           auto *I = cast<Instruction>(V);
           auto Leaves = [&](User *U) {
             return !L.contains(cast<Instruction>(U));
           };
           return !I->isTerminator() && !I->mayHaveSideEffects() &&
                  (!isa<PHINode>(I) || Updates.contains(I)) &&
                  (Nexts.contains(I) || none_of(I->users(), Leaves));
         });
}

std::optional<Extreme> Finder::find(PHINode &Phi) {
  Value *Next = next(Phi);
  auto IsDeciding = [&](User *U) {
    return isa<FCmpInst>(U) && L.contains(cast<Instruction>(U));
  };
  if (auto *Choice = dyn_cast<SelectInst>(Next)) {
    auto *Test = dyn_cast<FCmpInst>(Choice->getCondition());
    if (!Test || Test->getType()->isVectorTy() ||
        !is_contained(Choice->operands(), &Phi) ||
        !findComparison(*Test, Choice->getFalseValue() == &Phi))
      return std::nullopt;
  } else if (std::optional<bool> IsMax = callsMax(Next);
             IsMax && none_of(Phi.users(), IsDeciding)) {
    auto *Call = cast<CallInst>(Next);
    if (!is_contained(Call->args(), &Phi))
      return std::nullopt;
    E.Test = Call;
    E.Best = &Phi;
    E.Candidate = Call->getArgOperand(Call->getArgOperand(0) == &Phi);
    E.Carried = {&Phi};
    E.IsMax = *IsMax;
    E.TakesNaN = propagatesNaN(Call);
    Updates[&Phi] = E.Candidate;
  } else {
    return std::nullopt;
  }
  return isSelfContained() ? std::optional(E) : std::nullopt;
}

/// The x of `x < 0 ? -x : x`, in any of its spellings.
Value *matchMagnitude(Value *V) {
  CmpPredicate Relation;
  Value *X = nullptr, *Then = nullptr, *Else = nullptr;
  if (!match(V, m_Select(m_FCmp(Relation, m_Value(X), m_AnyZeroFP()),
                         m_Value(Then), m_Value(Else))))
    return nullptr;
  const bool IfNegative = Relation & CmpInst::FCMP_OLT;
  if (IfNegative == bool(Relation & CmpInst::FCMP_OGT))
    return nullptr;
  if (!IfNegative)
    std::swap(Then, Else);
  auto Wide = m_CombineOr(m_Specific(X), m_FPExt(m_Specific(X)));
  return match(Else, Wide) &&
                 match(Then, m_CombineOr(m_FNeg(Wide),
                                         m_FPExt(m_FNeg(m_Specific(X)))))
             ? X
             : nullptr;
}

void findSource(Extreme &E) {
  E.Source = E.Candidate;
  for (Value *Inner = nullptr;; E.Source = Inner) {
    if (match(E.Source, m_FPExt(m_Value(Inner))))
      continue;
    const bool IsCall = match(E.Source, m_FAbs(m_Value(Inner)));
    if (!IsCall)
      Inner = matchMagnitude(E.Source);
    if (!Inner)
      return;
    E.KeepsZeroSign |= !IsCall && !E.OfMagnitude;
    E.OfMagnitude = true;
  }
}

} // namespace

bool Extreme::takesEitherZero() const {
  // The calls either allow both, or put -0 below +0 as the bits do.
  return isa<CallInst>(Test) || Test->hasNoSignedZeros() ||
         (OfMagnitude && !KeepsZeroSign);
}

int64_t Extreme::infinity() const {
  return APFloat::getInf(Source->getType()->getFltSemantics())
      .bitcastToAPInt()
      .getSExtValue();
}

SmallVector<Extreme, 2> findExtremes(const Loop &L, ScalarEvolution &Evolution,
                                     const Target &T) {
  SmallVector<Extreme, 2> Found;
  for (PHINode &Phi : L.getHeader()->phis()) {
    if (any_of(Found,
               [&](const Extreme &E) { return is_contained(E.Carried, &Phi); }))
      continue;
    std::optional<Extreme> E = Finder(L, Evolution).find(Phi);
    if (!E)
      continue;
    findSource(*E);
    Type *Real = E->Source->getType();
    // Where floats are flushed, a comparison of them is not one of their bits.
    const bool MayFlush = T.flushesFloat() && !Real->isHalfTy() &&
                          !E->Candidate->getType()->is16bitFPTy();
    // With no NaNs and no index, the vectoriser does well where it is native.
    const bool IsNative =
        E->isPlain() && E->Test->hasNoNaNs() &&
        (Real->isFloatTy() ||
         (Real == E->Candidate->getType() &&
          T.trusts(op::MinNum, Real->isHalfTy() ? Half : BFloat)));
    if ((Real->is16bitFPTy() || Real->isFloatTy()) && !MayFlush && !IsNative)
      Found.push_back(*E);
  }
  return Found;
}

} // namespace f16::lowering
