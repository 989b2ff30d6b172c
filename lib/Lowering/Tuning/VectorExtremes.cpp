//===- VectorExtremes.cpp - Extremes in a loop that only reads ------------===//
//
//   scan     the best bits, by integer minima and maxima of vectors
//   search   the iteration that has them, if an index or the like is carried
//   replay   that one iteration, by the source's own code
//
// The original loop runs instead if it is short, if a NaN could matter, or if
// the answer is a zero whose sign the scan cannot tell. A last vector overlaps
// the one before it, which changes no extreme.
//
//===----------------------------------------------------------------------===//

#include "Extremes.h"
#include "PureLoop.h"
#include "clang-f16/Numerics/Floats.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace f16::lowering {
namespace {
using numerics::Int;

/// Vectors in an iteration of the main loop.
constexpr unsigned Interleave = 4;

struct Plan {
  PureLoop Pure;
  SmallVector<Extreme, 2> Extremes;
  unsigned Lanes;
};

/// As signed integers, the bits of positive floats are in order, and those of
/// negative ones are below them in reverse. Three folds thus give both ends.
enum Fold { SignedMax, SignedMin, UnsignedMax, NumFolds };
constexpr Intrinsic::ID FoldCalls[] = {Intrinsic::smax, Intrinsic::smin,
                                       Intrinsic::umax};
constexpr Intrinsic::ID FoldReductions[] = {Intrinsic::vector_reduce_smax,
                                            Intrinsic::vector_reduce_smin,
                                            Intrinsic::vector_reduce_umax};
/// A value for each fold, or null where it is not needed.
using Folds = std::array<Value *, NumFolds>;

bool needs(const Extreme &E, Fold Which) {
  if (Which == SignedMax)
    return E.IsMax || E.TakesNaN;
  if (Which == SignedMin)
    return !E.IsMax || !E.OfMagnitude;
  return !E.OfMagnitude && (!E.IsMax || E.TakesNaN);
}

class Rewriter : public IRBuilder<> {
public:
  explicit Rewriter(const Plan &P)
      : IRBuilder(P.Pure.Preheader->getTerminator()), P(P), Pure(P.Pure),
        Count(*this, P.Pure.count()), Header(P.Pure.L->getHeader()) {}
  void run();

private:
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(getContext(), Name, Header->getParent(), Header);
  }
  /// Leaves the work to the original loop if \p Condition holds.
  void giveUpIf(Value *Condition);
  Int bitsAt(const Extreme &E, Value *First, PureLoop::Values &Known);
  void fold(MutableArrayRef<Folds> State, Int First, unsigned Vectors);
  Int scanWhile(MutableArrayRef<Folds> State, Int From, unsigned Vectors);
  Int bestBits(const Extreme &E, const Folds &State);
  Int search(const Extreme &E, Int Best);

  const Plan &P;
  const PureLoop &Pure;
  Int Count;
  BasicBlock *Header, *Original = nullptr;
};

void Rewriter::giveUpIf(Value *Condition) {
  BasicBlock *Rest = newBlock("extreme.next");
  CreateCondBr(Condition, Original, Rest,
               MDBuilder(getContext()).createBranchWeights(1, 15));
  SetInsertPoint(Rest);
}

Int Rewriter::bitsAt(const Extreme &E, Value *First, PureLoop::Values &Known) {
  Int Bits = numerics::bitsOf(
      *this, Pure.vector(*this, E.Source, First, P.Lanes, Known));
  return E.OfMagnitude ? Bits & maxIntN(Bits.width()) : Bits;
}

/// Takes \p Vectors vectors from iteration \p First into \p State, which may be
/// empty yet.
void Rewriter::fold(MutableArrayRef<Folds> State, Int First, unsigned Vectors) {
  SmallVector<PureLoop::Values, Interleave> Known(Vectors);
  for (auto [E, Own] : zip(P.Extremes, State)) {
    SmallVector<Value *, Interleave> Bits;
    for (unsigned Index : seq(Vectors))
      Bits.push_back(bitsAt(E, First + Index * P.Lanes, Known[Index]));
    for (Fold Which : {SignedMax, SignedMin, UnsignedMax}) {
      if (!needs(E, Which))
        continue;
      // The carried value comes last, so that an iteration waits for one step.
      Value *Total = Bits.front();
      for (Value *More : drop_begin(Bits))
        Total = CreateBinaryIntrinsic(FoldCalls[Which], Total, More);
      Own[Which] = Own[Which] ? CreateBinaryIntrinsic(FoldCalls[Which], Total,
                                                      Own[Which])
                              : Total;
    }
  }
}

/// Folds \p Vectors vectors at a time for as long as that many are left, and
/// returns where it stopped. Single vectors go on to the end.
Int Rewriter::scanWhile(MutableArrayRef<Folds> State, Int From,
                        unsigned Vectors) {
  const int64_t Step = Vectors * P.Lanes;
  auto HasMore = [&](Int At) {
    return Vectors == 1 ? At < Count : ~(At + Step > Count);
  };
  BasicBlock *Before = GetInsertBlock(), *Body = newBlock("extreme.scan"),
             *After = newBlock("extreme.scanned");
  CreateCondBr(HasMore(From), Body, After);

  Value *Index = From;
  SmallVector<Value **> Variables = {&Index};
  for (Folds &Own : State)
    for (Value *&V : Own)
      if (V)
        Variables.push_back(&V);
  SetInsertPoint(Body);
  SmallVector<PHINode *> Phis;
  for (Value **V : Variables) {
    Phis.push_back(CreatePHI((*V)->getType(), 2));
    Phis.back()->addIncoming(std::exchange(*V, Phis.back()), Before);
  }
  Int At(*this, Index);
  fold(State, Vectors == 1 ? At.min(Count - P.Lanes) : At, Vectors);
  Index = At + Step;
  CreateCondBr(HasMore({*this, Index}), Body, After)
      ->setMetadata(LLVMContext::MD_loop, finishedLoopID(getContext()));

  SetInsertPoint(After);
  for (auto [V, Phi] : zip(Variables, Phis)) {
    Phi->addIncoming(*V, Body);
    *V = Insert(Phi->clone());
  }
  return {*this, Index};
}

/// The bits of the best candidate, which are no NaN's if this goes on.
Int Rewriter::bestBits(const Extreme &E, const Folds &State) {
  Folds Totals = {};
  for (Fold Which : {SignedMax, SignedMin, UnsignedMax})
    if (State[Which])
      Totals[Which] = CreateUnaryIntrinsic(FoldReductions[Which], State[Which]);
  Int High(*this, Totals[SignedMax]), Low(*this, Totals[SignedMin]),
      Unsigned(*this, Totals[UnsignedMax]);
  Int Best = E.IsMax ? High : Low;
  if (!E.OfMagnitude)
    Best = E.IsMax ? High.isNegative().choose(Low, High)
                   : Unsigned.isNegative().choose(Unsigned, Low);

  const int64_t Sign = minIntN(Best.width());
  Int Size = Best & ~Sign;
  Int Doubtful = Size > E.infinity();
  if (E.TakesNaN)
    Doubtful = Doubtful | High.signedGreater(E.infinity());
  if (E.TakesNaN && !E.OfMagnitude)
    Doubtful = Doubtful | (Unsigned > (Sign | E.infinity()));
  if (E.isPlain() && !E.takesEitherZero()) {
    Int IsZero = Size == 0;
    Doubtful = Doubtful | (E.OfMagnitude ? IsZero : IsZero & (Low == Sign));
  }
  giveUpIf(Doubtful);
  return Best;
}

/// The first iteration whose candidate equals \p Best, or the last.
Int Rewriter::search(const Extreme &E, Int Best) {
  const int64_t Size = maxIntN(Best.width());
  Int Mask = ((Best & Size) == 0).choose(Best.constant(Size), -1);
  Value *Masks = CreateVectorSplat(P.Lanes, Mask);
  Value *Wanted = CreateVectorSplat(P.Lanes, Best & Mask);
  Int Last = Count - P.Lanes;
  BasicBlock *Before = GetInsertBlock(), *Body = newBlock("extreme.search"),
             *Missed = newBlock("extreme.missed"),
             *Found = newBlock("extreme.found");
  CreateBr(Body);

  SetInsertPoint(Body);
  PHINode *Index = CreatePHI(getInt64Ty(), 2);
  Int Passed = Int(*this, Index).min(Last);
  Int First = E.TakesEqual ? Last - Passed : Passed;
  PureLoop::Values Known;
  Int Hits = laneMask(*this, (bitsAt(E, First, Known) & Int(*this, Masks)) ==
                                 Int(*this, Wanted));
  CreateCondBr(Hits != 0, Found, Missed,
               MDBuilder(getContext()).createUnlikelyBranchWeights());

  // The back end may contract a product here and not in the scan.
  SetInsertPoint(Missed);
  Int Next = Int(*this, Index) + P.Lanes;
  Index->addIncoming(getInt64(0), Before);
  Index->addIncoming(Next, Missed);
  CreateCondBr(Next < Count, Body, Original)
      ->setMetadata(LLVMContext::MD_loop, finishedLoopID(getContext()));

  SetInsertPoint(Found);
  return E.TakesEqual ? First + 63 - Hits.leadingZeros()
                      : First + Hits.trailingZeros();
}

void Rewriter::run() {
  BasicBlock *Exit = Pure.L->getExitBlock();
  leaveAsItIs(*Pure.L);
  Original = Pure.Preheader->splitBasicBlock(Pure.Preheader->getTerminator(),
                                             "extreme.scalar");
  Pure.Preheader->getTerminator()->eraseFromParent();
  SetInsertPoint(Pure.Preheader);
  giveUpIf(Count < P.Lanes);
  for (const Extreme &E : P.Extremes) {
    PureLoop::Values Known;
    Value *First = Pure.scalar(*this, E.Best, getInt64(0), Known);
    giveUpIf(CreateFCmpUNO(First, First));
  }

  SmallVector<Folds, 2> State(P.Extremes.size());
  fold(State, Count - P.Lanes, 1);
  scanWhile(State, scanWhile(State, Count.constant(0), Interleave), 1);

  PureLoop::Values Results;
  for (auto [E, Own] : zip(P.Extremes, State)) {
    Int Best = bestBits(E, Own);
    PureLoop::Values Known;
    Value *Winner = nullptr;
    if (E.isPlain())
      Known[E.Candidate] = CreateFPExt(CreateBitCast(Best, E.Source->getType()),
                                       E.Candidate->getType());
    else
      Winner = search(E, Best);
    for (PHINode *Phi : E.Carried) {
      Value *Next = Phi->getIncomingValueForBlock(Header);
      Results[Next] = Pure.scalar(*this, Next, Winner, Known);
    }
  }
  for (PHINode &Phi : Exit->phis())
    Phi.addIncoming(
        Pure.scalar(*this, Phi.getIncomingValue(0), Count - 1, Results),
        GetInsertBlock());
  CreateBr(Exit);
}

std::optional<Plan> plan(Loop &L, Context &C) {
  Function &F = *L.getHeader()->getParent();
  if (L.getNumBlocks() != 1 || !L.getExitBlock())
    return std::nullopt;
  auto &Evolution = C.Analyses->getResult<ScalarEvolutionAnalysis>(F);
  SmallVector<Extreme, 2> Extremes = findExtremes(L, Evolution, C.target(F));
  std::optional<PureLoop> Pure =
      Extremes.empty() ? std::nullopt : PureLoop::analyse(L, Evolution);
  if (!Pure)
    return std::nullopt;
  size_t Phis = range_size(Pure->inductions());
  unsigned Lanes = registerLanes(F, 16, C);
  for (const Extreme &E : Extremes) {
    if (!Pure->admit(E.Source))
      return std::nullopt;
    Phis += E.Carried.size();
    Lanes = std::min(
        Lanes, registerLanes(F, E.Source->getType()->getScalarSizeInBits(), C));
  }
  if (unsigned Most = Evolution.getSmallConstantMaxTripCount(&L))
    Lanes = Most < 8 ? 0 : std::min(Lanes, bit_floor(Most));
  if (!Lanes || Phis != range_size(L.getHeader()->phis()))
    return std::nullopt;
  return Plan{*Pure, Extremes, Lanes};
}

} // namespace

bool vectoriseExtremes(Function &F, Context &C) {
  SmallVector<Plan, 1> Plans;
  for (Loop *L : candidateLoops(F, C))
    if (std::optional<Plan> P = plan(*L, C))
      Plans.push_back(*P);
  for (Plan &P : Plans)
    P.Pure.prepare();
  for (const Plan &P : Plans)
    Rewriter(P).run();
  return !Plans.empty();
}

} // namespace f16::lowering
