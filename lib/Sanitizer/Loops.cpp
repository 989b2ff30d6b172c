//===- Loops.cpp - Keeping checked loops vectorised -----------------------===//

#include "Steps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// The 16-bit lanes of the widest register.
constexpr unsigned MostLanes = 32;

void offerVectorForms(CallInst &Check) {
  if (Check.getArgOperand(CheckCall::Result)->getType()->isVectorTy())
    return;
  const ArrayRef<Type *> Scalars = Check.getFunctionType()->params();
  SmallVector<std::string> Forms;
  for (unsigned Lanes = 2; Lanes <= MostLanes; Lanes *= 2) {
    SmallVector<Type *> Parameters(Scalars);
    for (Type *&T : drop_begin(Parameters, CheckCall::Result))
      T = FixedVectorType::get(T, Lanes);
    for (char Masking : {'N', 'M'}) {
      if (Masking == 'M')
        Parameters.push_back(
            FixedVectorType::get(Type::getInt1Ty(Check.getContext()), Lanes));
      Function *Wide = CheckCall::declare(
          *Check.getModule(),
          FunctionType::get(Check.getType(), Parameters, /*isVarArg=*/false));
      Forms.push_back(
          formatv("_ZGV_LLVM_{0}{1}uu{2}_{3}({4})", Masking, Lanes,
                  std::string(Scalars.size() - CheckCall::Result, 'v'),
                  Check.getCalledFunction()->getName(), Wide->getName()));
    }
  }
  VFABI::setVectorVariantNames(&Check, Forms);
}

/// ScalarEvolution assumes that a loop ends only if it has no side effects, and
/// needs that to count one such as `i < n; i += 2`. So this counts \p L as if
/// it had no checks, and has it run by that count.
void keepCountable(Loop &L, ArrayRef<CallInst *> Checks,
                   ScalarEvolution &Evolution) {
  auto *Branch = dyn_cast<BranchInst>(L.getLoopLatch()->getTerminator());
  if (!Branch || Evolution.hasLoopInvariantBackedgeTakenCount(&L))
    return;
  for (CallInst *Check : Checks)
    Check->setDoesNotAccessMemory();
  Evolution.forgetLoop(&L);
  const SCEV *Backedges = Evolution.getBackedgeTakenCount(&L);
  for (CallInst *Check : Checks)
    Check->removeFnAttr(Attribute::Memory);

  Instruction *Ahead = L.getLoopPreheader()->getTerminator();
  SCEVExpander Expander(Evolution, "count");
  if (isa<SCEVCouldNotCompute>(Backedges) ||
      !Expander.isSafeToExpandAt(Backedges, Ahead))
    return;
  Value *Last = Expander.expandCodeFor(Backedges, nullptr, Ahead);
  IRBuilder<> B(&L.getHeader()->front());
  PHINode *Index = B.CreatePHI(Last->getType(), 2);
  B.SetInsertPoint(Branch);
  Index->addIncoming(Int(B, Index).constant(0), L.getLoopPreheader());
  Index->addIncoming(Int(B, Index) + 1, L.getLoopLatch());
  Branch->setCondition(B.CreateICmp(Branch->getSuccessor(0) == L.getHeader()
                                        ? CmpInst::ICMP_NE
                                        : CmpInst::ICMP_EQ,
                                    Index, Last));
  Evolution.forgetLoop(&L);
}

} // namespace

void prepareLoops(Function &F, Tables &All, FunctionAnalysisManager &Analyses) {
  const SmallVector<CallInst *> Checks = CheckCall::findAll(F);
  if (Checks.empty())
    return;
  for (CallInst *Call : Checks)
    if (const CheckCall Check(*Call, All); !Check.looks())
      Check.erase();
    else
      CheckCall::passBits(*Call);
  if (F.hasOptNone() || F.getParent()->getTargetTriple().isGPU())
    return;
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  MapVector<Loop *, SmallVector<CallInst *>> Checked;
  for (CallInst *Call : CheckCall::findAll(F))
    if (Loop *L = Loops.getLoopFor(Call->getParent()); L && L->isInnermost())
      Checked[L].push_back(Call);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  for (auto &[L, Calls] : Checked) {
    simplifyLoop(L, &Analyses.getResult<DominatorTreeAnalysis>(F), &Loops,
                 &Evolution, nullptr, nullptr, /*PreserveLCSSA=*/false);
    if (!L->isLoopSimplifyForm() || !L->getExitBlock() ||
        L->getExitingBlock() != L->getLoopLatch())
      continue;
    // So that `omp simd` holds, each access of the loop must be in its group.
    if (MDNode *Groups = findOptionMDForLoop(L, "llvm.loop.parallel_accesses");
        Groups && Groups->getNumOperands() > 1)
      for (CallInst *Call : Calls)
        Call->setMetadata(LLVMContext::MD_access_group,
                          cast<MDNode>(Groups->getOperand(1)));
    keepCountable(*L, Calls, Evolution);
    separateFreeSums(*L, All, Analyses);
    Evolution.forgetTopmostLoop(L);
  }
  for (CallInst *Call : CheckCall::findAll(F))
    if (Loops.getLoopFor(Call->getParent()))
      offerVectorForms(*Call);
}

} // namespace f16::sanitizer
