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

bool simplify(Context &C, Function &F) {
  constexpr unsigned MaxRounds = 8;
  bool Changed = foldInstructions(F);
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    if (F.size() == 1 || !runPasses(F, C.Analyses, SimplifyCFGPass()))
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
