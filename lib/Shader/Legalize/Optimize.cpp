//===- Optimize.cpp - The passes of LLVM's that keep a shader legal -------===//

#include "../Passes.h"
#include "Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;

namespace f16::shader {

bool scalarize(Context &C, Function &F) {
  auto HasLanes = [](const Instruction &I) {
    return I.getType()->isVectorTy() || isa<ExtractElementInst>(I);
  };
  return any_of(instructions(F), HasLanes) &&
         runPasses(F, C.Analyses, ScalarizerPass());
}

/// Whether paths meet on the way from the last branch before \p Block to it.
static bool followsJoin(const BasicBlock *Block) {
  while (const BasicBlock *Before = Block->getUniquePredecessor()) {
    if (!Before->getUniqueSuccessor())
      return false;
    Block = Before;
  }
  return !Block->isEntryBlock();
}

/// SimplifyCFG would turn `if (x == 0) a; if (x == 1) b;` into switches that
/// jump past the join. Threads then meet later than the source says, and
/// translators to structured control flow give up. It passes over a comparison
/// whose constant comes first.
static bool simplifyBranches(Context &C, Function &F) {
  SmallVector<WeakVH> Swapped;
  for (BasicBlock &Block : F) {
    auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    auto *Test = Branch && Branch->isConditional()
                     ? dyn_cast<ICmpInst>(Branch->getCondition())
                     : nullptr;
    if (Test && Test->isEquality() && isa<Constant>(Test->getOperand(1)) &&
        followsJoin(&Block)) {
      Test->swapOperands();
      Swapped.emplace_back(Test);
    }
  }
  bool Changed = runPasses(F, C.Analyses, SimplifyCFGPass());
  for (Value *Test : Swapped)
    if (Test)
      cast<ICmpInst>(Test)->swapOperands();
  return Changed;
}

bool simplify(Context &C, Function &F) {
  constexpr unsigned MaxRounds = 8;
  bool Changed = foldInstructions(F);
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    if (F.size() == 1 || !simplifyBranches(C, F))
      break;
    Changed = true;
    if (!foldInstructions(F))
      break;
  }
  return Changed;
}

void optimize(Context &C, Function &F) {
  auto RemoveRepeats = [&] {
    runPasses(F, C.Analyses, EarlyCSEPass(/*UseMemorySSA=*/true));
  };
  simplify(C, F);
  RemoveRepeats();
  while (unrollLoops(F, /*AlsoUnmarked=*/C.Opts.OptLevel > 0)) {
    simplify(C, F);
    if (splitLocalVariables(C, F))
      simplify(C, F);
    RemoveRepeats();
  }
  bool Changed = hoistConstantArrays(F);
  if (F.size() > 1)
    Changed |= runPasses(F, C.Analyses, ADCEPass());
  if (simplify(C, F) || Changed)
    RemoveRepeats();
}

} // namespace f16::shader
