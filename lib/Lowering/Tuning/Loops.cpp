//===- Loops.cpp - Facts about loops that steps share ---------------------===//

#include "Loops.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16::lowering {

bool anyIn(const Loop &L, function_ref<bool(Instruction &)> Matches) {
  return any_of(L.blocks(),
                [&](BasicBlock *Block) { return any_of(*Block, Matches); });
}

bool is16BitWork(Instruction &I) {
  std::optional<Operation> Op = classify(I);
  return Op && !Op->isMove();
}

bool pragmaAllowsReordering(const Loop &L) {
  return getBooleanLoopAttribute(&L, "llvm.loop.vectorize.enable") ||
         getIntLoopAttribute(&L, "llvm.loop.vectorize.width", 0) > 1;
}

bool mayVectorise(const Loop &L, const Context &C) {
  if ((hasVectorizeTransformation(&L) & TM_Disable) ||
      getIntLoopAttribute(&L, "llvm.loop.vectorize.width", 0) == 1)
    return false;
  return C.options().Vectorises || pragmaAllowsReordering(L);
}

void leaveAsItIs(Loop &L) {
  addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);
  if (hasUnrollTransformation(&L) == TM_Unspecified)
    L.setLoopAlreadyUnrolled();
}

MDNode *finishedLoopID(LLVMContext &Context) {
  Metadata *One =
      ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(Context), 1));
  return makePostTransformationMetadata(
      Context, nullptr, {},
      {MDNode::get(Context,
                   {MDString::get(Context, "llvm.loop.isvectorized"), One}),
       MDNode::get(Context,
                   MDString::get(Context, "llvm.loop.unroll.disable"))});
}

std::optional<int64_t> stepOf(Value *V, const Loop &L,
                              ScalarEvolution &Evolution) {
  if (!Evolution.isSCEVable(V->getType()))
    return std::nullopt;
  const auto *Walk = dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(V));
  if (!Walk || Walk->getLoop() != &L)
    return std::nullopt;
  const auto *Step = dyn_cast<SCEVConstant>(Walk->getStepRecurrence(Evolution));
  return Step ? Step->getAPInt().trySExtValue() : std::nullopt;
}

bool isContiguous(Instruction &Access, const Loop &L,
                  ScalarEvolution &Evolution) {
  TypeSize Size =
      Access.getDataLayout().getTypeAllocSize(getLoadStoreType(&Access));
  return stepOf(getLoadStorePointerOperand(&Access), L, Evolution) ==
         int64_t(Size.getKnownMinValue());
}

bool isContiguous(const Loop &L, ScalarEvolution &Evolution) {
  return !anyIn(L, [&](Instruction &I) {
    Value *Pointer = getLoadStorePointerOperand(&I);
    return Pointer && !L.isLoopInvariant(Pointer) &&
           !isContiguous(I, L, Evolution);
  });
}

SmallVector<Instruction *> dependentsOf(PHINode &Phi, const Loop &L) {
  SetVector<Instruction *> Found;
  Found.insert(&Phi);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (User *U : Found[Next]->users())
      if (L.contains(cast<Instruction>(U)))
        Found.insert(cast<Instruction>(U));
  return to_vector(Found);
}

SmallVector<Loop *> candidateLoops(Function &F, Context &C) {
  SmallVector<Loop *> Found;
  LoopInfo &Loops = C.Analyses->getResult<LoopAnalysis>(F);
  auto &Dominators = C.Analyses->getResult<DominatorTreeAnalysis>(F);
  ScalarEvolution *Evolution =
      C.Analyses->getCachedResult<ScalarEvolutionAnalysis>(F);
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!L->isInnermost() || !L->getLoopLatch() || !mayVectorise(*L, C) ||
        !anyIn(*L, is16BitWork))
      continue;
    if (!L->isLoopSimplifyForm())
      simplifyLoop(L, &Dominators, &Loops, Evolution, nullptr, nullptr,
                   /*PreserveLCSSA=*/false);
    if (!L->isLoopSimplifyForm())
      continue;
    formLCSSA(*L, Dominators, &Loops, Evolution);
    Found.push_back(L);
  }
  return Found;
}

} // namespace f16::lowering
