//===- Searches.cpp - Looking for a NaN or an infinity --------------------===//
//
//   for (i = 0; i < n; ++i) if (isnan(x[i])) return i;
//
// Vector code ahead of such a loop finds the iteration for it to start from. It
// may read elements that the loop would not reach. Each load is aligned and
// holds an element that the loop does read, so none can fault.
//
//===----------------------------------------------------------------------===//

#include "PureLoop.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::lowering {
namespace {
using numerics::Int;

struct Plan {
  PureLoop Pure;
  BranchInst *Test;
  LoadInst *Load;
};

/// Such a test seldom holds. Another may hold at once, and then this would
/// lose.
bool testsClass(Value *V) {
  Value *X = nullptr, *Y = nullptr;
  CmpPredicate Relation;
  if (match(V, m_LogicalOp(m_Value(X), m_Value(Y))))
    return testsClass(X) && testsClass(Y);
  if (match(V, m_FCmp(Relation, m_Value(), m_Value(Y))))
    return Relation == CmpInst::FCMP_UNO || Relation == CmpInst::FCMP_ORD ||
           match(Y, m_Inf());
  return match(V, m_Intrinsic<Intrinsic::is_fpclass>());
}

std::optional<Plan> plan(Loop &L, ScalarEvolution &Evolution) {
  auto *Test = dyn_cast<BranchInst>(L.getHeader()->getTerminator());
  if (L.getNumBlocks() != 2 || !Test || !Test->isConditional() ||
      !L.isLoopExiting(L.getHeader()) || !testsClass(Test->getCondition()))
    return std::nullopt;
  std::optional<PureLoop> Pure = PureLoop::analyse(L, Evolution);
  if (!Pure || !Pure->admit(Test->getCondition()) ||
      !hasSingleElement(Pure->loads()) ||
      range_size(Pure->inductions()) != range_size(L.getHeader()->phis()) ||
      anyIn(L, [](Instruction &I) { return I.isIntDivRem(); }))
    return std::nullopt;
  LoadInst *Load = *Pure->loads().begin();
  if (!Format::of(Load->getType()) || Load->getAlign() < 2)
    return std::nullopt;
  return Plan{*Pure, Test, Load};
}

void rewrite(const Plan &P, unsigned Lanes) {
  const PureLoop &Pure = P.Pure;
  BasicBlock *Before = Pure.Preheader;
  leaveAsItIs(*Pure.L);
  BasicBlock *Resume =
      Before->splitBasicBlock(Before->getTerminator(), "search.resume");
  auto NewBlock = [&](const Twine &Name) {
    return BasicBlock::Create(Before->getContext(), Name, Before->getParent(),
                              Resume);
  };
  BasicBlock *Head = NewBlock("search.head"), *Body = NewBlock("search.scan"),
             *Missed = NewBlock("search.missed");
  Before->getTerminator()->eraseFromParent();
  IRBuilder<> B(Before);
  B.SetCurrentDebugLocation(P.Test->getDebugLoc());
  Int Count(B, Pure.count()), Zero = Count.constant(0);
  B.CreateCondBr(Count > 2 * Lanes, Head, Resume);

  auto HitsAt = [&](Int First) {
    // Volatile and frozen, since not all of it need be the program's to read.
    Value *Address =
        B.CreateGEP(P.Load->getType(), Pure.start(P.Load), First.value());
    Type *Wide = FixedVectorType::get(B.getInt16Ty(), Lanes);
    Value *Bits = B.CreateFreeze(B.CreateAlignedLoad(
        Wide, Address, Align(2 * Lanes), /*isVolatile=*/true));
    PureLoop::Values Known = {
        {P.Load,
         B.CreateBitCast(Bits, Wide->getWithNewType(P.Load->getType()))}};
    Value *Holds = B.CreateFreeze(
        Pure.vector(B, P.Test->getCondition(), First, Lanes, Known));
    return laneMask(B, Pure.L->contains(P.Test->getSuccessor(0))
                           ? B.CreateNot(Holds)
                           : Holds);
  };
  B.SetInsertPoint(Head);
  Int Skipped =
      (Int(B, B.CreatePtrToInt(Pure.start(P.Load), B.getInt64Ty())) >> 1) &
      (Lanes - 1);
  Int Second = Count.constant(Lanes) - Skipped;
  B.CreateCondBr((HitsAt(Zero - Skipped) >> Skipped) != 0, Resume, Body);

  B.SetInsertPoint(Body);
  PHINode *Index = B.CreatePHI(B.getInt64Ty(), 2);
  B.CreateCondBr(HitsAt({B, Index}) != 0, Resume, Missed);

  // The loop runs at least once, so an iteration is always left for it.
  B.SetInsertPoint(Missed);
  Int Next = Int(B, Index) + Lanes;
  Index->addIncoming(Second, Head);
  Index->addIncoming(Next, Missed);
  B.CreateCondBr(Next + Lanes < Count, Body, Resume)
      ->setMetadata(LLVMContext::MD_loop, finishedLoopID(B.getContext()));

  B.SetInsertPoint(&Resume->front());
  PHINode *Start = B.CreatePHI(B.getInt64Ty(), 4);
  Start->addIncoming(Zero, Before);
  Start->addIncoming(Zero, Head);
  Start->addIncoming(Index, Body);
  Start->addIncoming(Next, Missed);
  PureLoop::Values Known;
  for (PHINode *Phi : Pure.inductions())
    Phi->setIncomingValueForBlock(Resume, Pure.scalar(B, Phi, Start, Known));
}

} // namespace

bool vectoriseSearches(Function &F, Context &C) {
  // Arm may protect each 16 bytes apart.
  const unsigned Lanes =
      registerLanes(F, 16, C) * (C.target(F).is(Family::X86) ? 2 : 1);
  // A sanitizer would report what is read ahead.
  if (!Lanes ||
      any_of(std::array{Attribute::SanitizeAddress,
                        Attribute::SanitizeHWAddress, Attribute::SanitizeMemory,
                        Attribute::SanitizeThread},
             [&](Attribute::AttrKind Kind) { return F.hasFnAttribute(Kind); }))
    return false;
  SmallVector<Plan, 1> Plans;
  for (Loop *L : candidateLoops(F, C))
    if (std::optional<Plan> P =
            plan(*L, C.Analyses->getResult<ScalarEvolutionAnalysis>(F)))
      Plans.push_back(*P);
  for (Plan &P : Plans)
    P.Pure.prepare();
  for (const Plan &P : Plans)
    rewrite(P, Lanes);
  return !Plans.empty();
}

} // namespace f16::lowering
