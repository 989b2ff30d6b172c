//===- Legalize.cpp - The order of the steps ------------------------------===//

#include "../Passes.h"
#include "Steps.h"

using namespace llvm;

namespace f16::shader {

Values getLanes(IRBuilderBase &B, Value *V) {
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  if (!Vector)
    return {V};
  Values Lanes;
  for (unsigned I : seq(Vector->getNumElements()))
    Lanes.push_back(B.CreateExtractElement(V, B.getInt32(I)));
  return Lanes;
}

Value *joinLanes(IRBuilderBase &B, Type *T, ArrayRef<Value *> Lanes) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  if (!Vector)
    return Lanes.front();
  Value *Result = PoisonValue::get(T);
  for (auto [I, Lane] : enumerate(Lanes.take_front(Vector->getNumElements())))
    Result = B.CreateInsertElement(Result, Lane, B.getInt32(I));
  return Result;
}

void replaceInstruction(Instruction &I, Value *With) {
  if (!I.use_empty())
    I.replaceAllUsesWith(With);
  I.eraseFromParent();
}

Context::Context(Module &M, Interface &Shared, const CompileOptions &Opts)
    : M(M), Shared(Shared), Opts(Opts) {
  registerAnalyses(Analyses);
  auto Add = [&](StringRef Name, ResourceVariable Meaning) {
    if (GlobalVariable *G = M.getNamedGlobal(Name)) {
      // The optimiser must not take the initialiser for the contents.
      G->setInitializer(nullptr);
      G->setLinkage(GlobalValue::ExternalLinkage);
      ResourceVariables.try_emplace(G, Meaning);
    }
  };
  for (unsigned Index : seq(Shared.Resources.size())) {
    const Resource &R = Shared.Resources[Index];
    Add(R.Variable, {Index, std::nullopt});
    for (unsigned Member : seq(R.Type.Members.size()))
      Add(R.Type.Members[Member].Variable, {Index, Member});
  }
}

/// Each round can reveal more: an address that was kept in a variable, the
/// bound of a loop, a constant index.
static Error flatten(Context &C, Function &F) {
  simplify(C, F);
  for (bool Changed = true; Changed;) {
    while (unrollLoops(F, /*AlsoUnmarked=*/false))
      simplify(C, F);
    Expected<bool> Split = splitAccesses(F);
    if (!Split)
      return Split.takeError();
    lowerHandleVariables(C, F);
    Changed = splitLocalVariables(C, F) || *Split;
    if (Changed) {
      scalarize(C, F);
      simplify(C, F);
    }
  }
  bool HadVectors = scalarize(C, F);
  if (expandScalarIntrinsics(F) || HadVectors)
    simplify(C, F);
  if (Error E = resolveHandles(C, F))
    return E;
  forwardArrayCopies(C, F);
  return lowerResourceAccesses(C, F);
}

static void removeUnusedGlobals(Module &M) {
  for (GlobalVariable &G : M.globals())
    G.removeDeadConstantUsers();
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.use_empty())
      G.eraseFromParent();
  for (Function &F : make_early_inc_range(M)) {
    // The lists of constructors and annotations outlive their variables.
    F.removeDeadConstantUsers();
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
  }
}

Error legalize(Module &M, Interface &Shared, const CompileOptions &Opts) {
  if (Error E = layOutResources(Shared, Opts))
    return E;
  Context C(M, Shared, Opts);
  if (Error E = inlineEverything(C))
    return E;

  SmallVector<Function *> Bodies;
  for (Function &F : M)
    if (!F.isDeclaration())
      Bodies.push_back(&F);
  for (Function *F : Bodies)
    if (Error E = flatten(C, *F))
      return E;
  splitGlobalVariables(C);

  for (Function *F : Bodies) {
    optimize(C, *F);
    if (Error E = resolveHandles(C, *F))
      return E;
    finish(C, *F);
    if (Error E = checkStageRules(C, *F))
      return E;
    if (Error E = findSources(*F))
      return E;
    if (Error E = checkLegalForm(C, *F))
      return E;
  }
  removeUnusedGlobals(M);
  return assignBindings(C);
}

} // namespace f16::shader
