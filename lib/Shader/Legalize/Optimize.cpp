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

void scalarize(Context &C, Function &F) {
  if (any_of(instructions(F), [](const Instruction &I) {
        return I.getType()->isVectorTy() || isa<ExtractElementInst>(I);
      }))
    runPasses(F, C.Analyses, ScalarizerPass());
}

void simplify(Context &C, Function &F) {
  constexpr unsigned MaxRounds = 8;
  foldInstructions(F);
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    if (F.size() > 1)
      runPasses(F, C.Analyses, SimplifyCFGPass());
    if (!foldInstructions(F))
      break;
  }
}

void optimize(Context &C, Function &F) {
  auto CleanUp = [&] {
    simplify(C, F);
    runPasses(F, C.Analyses, EarlyCSEPass(/*UseMemorySSA=*/true));
  };
  CleanUp();
  while (unrollLoops(F, /*AlsoSmall=*/C.Opts.OptLevel > 0)) {
    simplify(C, F);
    splitLocalVariables(C, F);
    CleanUp();
  }
  hoistConstantArrays(F);
  runPasses(F, C.Analyses, ADCEPass());
  CleanUp();
}

} // namespace f16::shader
