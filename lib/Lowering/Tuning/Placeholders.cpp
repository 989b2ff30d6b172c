//===- Placeholders.cpp - Calls that carry work past the vectoriser -------===//

#include "Placeholders.h"
#include "Loops.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/IR/VectorTypeUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

Function *declare(const Placeholders &Family, Module &M, StringRef Role,
                  Type *Result, ArrayRef<Value *> Args, unsigned Width) {
  auto Widen = [&](Value *V) { return toVectorTy(V->getType(), Width); };
  auto *Signature =
      FunctionType::get(toVectorTy(Result, Width), map_to_vector(Args, Widen),
                        /*isVarArg=*/false);
  std::string Name = (Family.Prefix + Role + "." + Twine(Width)).str();
  for (Type *T : Signature->subtypes())
    Name += "." + utostr(T->getScalarSizeInBits());
  if (Function *Known = M.getFunction(Name))
    return Known;
  auto *F = Function::Create(Signature, Function::ExternalLinkage, Name, M);
  F->setDoesNotThrow();
  F->setWillReturn();
  Family.Describe(*F);
  return F;
}

// The vectoriser takes a call to cost the same at any width, and so picks the
// widest. That is right unless it must then gather lanes one by one.
SmallVector<unsigned, 4> chooseWidths(const Loop &L, const Target &T,
                                      ScalarEvolution &Evolution) {
  const unsigned Floats = T.has("avx512f") ? 16 : T.has("avx") ? 8 : 4;
  SmallVector<unsigned, 4> Widths;
  for (unsigned Width = 2; Width <= Floats; Width *= 2)
    Widths.push_back(Width);
  if (isContiguous(L, Evolution))
    Widths.push_back(2 * Floats);
  if (int Asked = getIntLoopAttribute(&L, "llvm.loop.vectorize.width", 0);
      Asked > 1 && !is_contained(Widths, unsigned(Asked)))
    Widths.push_back(Asked);
  return Widths;
}

} // namespace

void describeArithmetic(Function &F) {
  F.setDoesNotAccessMemory();
  F.setSpeculatable();
}

CallInst *Placeholders::call(IRBuilderBase &B, StringRef Role, Type *Result,
                             ArrayRef<Value *> Args) const {
  Module &M = *B.GetInsertBlock()->getModule();
  return B.CreateCall(declare(*this, M, Role, Result, Args, /*Width=*/1), Args);
}

void Placeholders::offerWidths(CallInst &Call,
                               ArrayRef<unsigned> Widths) const {
  SmallVector<Value *> Args(Call.args());
  SmallVector<std::string> Variants;
  for (unsigned Width : Widths) {
    Function *Wide = declare(*this, *Call.getModule(), roleOf(Call),
                             Call.getType(), Args, Width);
    Variants.push_back(
        ("_ZGV_LLVM_N" + Twine(Width) + std::string(Args.size(), 'v') + "_" +
         Call.getCalledFunction()->getName() + "(" + Wide->getName() + ")")
            .str());
  }
  VFABI::setVectorVariantNames(&Call, Variants);
}

void Placeholders::offerWidthsInLoops(Function &F, const Target &T,
                                      FunctionAnalysisManager &Analyses) const {
  Analyses.invalidate(F, PreservedAnalyses::none());
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  for (Loop *L : Loops.getLoopsInPreorder()) {
    SmallVector<CallInst *> Calls;
    for (BasicBlock *Block : L->blocks())
      for (Instruction &I : *Block)
        if (has(I) && Loops.getLoopFor(Block) == L)
          Calls.push_back(cast<CallInst>(&I));
    if (Calls.empty())
      continue;
    SmallVector<unsigned, 4> Widths =
        chooseWidths(*L, T, Analyses.getResult<ScalarEvolutionAnalysis>(F));
    // Paired with another value, a carried one would wait for the shuffles.
    for (CallInst *Call : Calls)
      offerWidths(*Call, ArrayRef(Widths).drop_front(
                             isa<PHINode>(Call->getArgOperand(0))));
    // The unroller would take the loop for a small one.
    if (hasUnrollTransformation(L) == TM_Unspecified)
      L->setLoopAlreadyUnrolled();
  }
}

bool Placeholders::has(const Value &V) const {
  const auto *Call = dyn_cast<CallInst>(&V);
  return Call && Call->getCalledOperand()->getName().starts_with(Prefix);
}

StringRef Placeholders::roleOf(const CallInst &Call) const {
  StringRef Name = Call.getCalledFunction()->getName();
  return Name.substr(Prefix.size()).split('.').first;
}

bool Placeholders::replaceAll(Module &M, Replacer Replace) const {
  SmallVector<Function *> Declarations;
  MapVector<Function *, SmallVector<CallInst *>> Calls;
  for (Function &F : M) {
    if (!F.getName().starts_with(Prefix))
      continue;
    Declarations.push_back(&F);
    for (User *U : F.users())
      Calls[cast<CallInst>(U)->getFunction()].push_back(cast<CallInst>(U));
  }
  for (auto &[F, Found] : Calls)
    Replace(*F, Found);
  for (Function *F : Declarations)
    F->eraseFromParent();
  return !Declarations.empty();
}

} // namespace f16::lowering
