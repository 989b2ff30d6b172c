//===- Division.cpp - NVIDIA's division as a division ---------------------===//
//
// __hdiv is C++ around an approximate instruction, and every other division of
// NVIDIA's types calls it. It is correctly rounded, as ours is with no branch.
//
//===----------------------------------------------------------------------===//

#include "../Guards.h"
#include "PTX.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// Whether \p F takes two structures by value and gives one, each of an i16.
bool hasStockSignature(const Function &F) {
  auto *Wrapper = dyn_cast<StructType>(F.getReturnType());
  return Wrapper && Wrapper->getNumElements() == 1 &&
         Wrapper->getElementType(0)->isIntegerTy(16) && F.arg_size() == 2 &&
         F.getParamByValType(0) == Wrapper && F.getParamByValType(1) == Wrapper;
}

void defineAsDivision(Function &F, Format Fmt) {
  DISubprogram *Scope = F.getSubprogram();
  F.dropAllReferences();
  F.setSubprogram(Scope);
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  if (Scope)
    B.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), Scope->getLine(), 0, Scope));
  Value *Dividend = B.CreateLoad(Fmt.type(F.getContext()), F.getArg(0));
  Value *Divisor = B.CreateLoad(Dividend->getType(), F.getArg(1));
  // A product by a reciprocal could be fused with what follows.
  Divisor = guarded(B, Divisor, Intrinsic::arithmetic_fence);
  Value *Bits =
      B.CreateBitCast(B.CreateFDiv(Dividend, Divisor), B.getInt16Ty());
  B.CreateRet(
      B.CreateInsertValue(PoisonValue::get(F.getReturnType()), Bits, 0));
}

} // namespace

bool liftDivisions(Module &M, Context &C) {
  if (!M.getTargetTriple().isNVPTX())
    return false;
  bool Changed = false;
  for (Function &F : M) {
    // It is static in some releases, and inline in others.
    StringRef Name = F.getName();
    if (F.isDeclaration() || F.hasFnAttribute(Attribute::StrictFP) ||
        !(Name.consume_front("_ZL6__hdiv") || Name.consume_front("_Z6__hdiv")))
      continue;
    // Where floats are flushed, ours is the longer one for bfloats.
    const bool IsHalf = Name == "6__halfS_";
    if ((IsHalf ||
         (Name == "13__nv_bfloat16S_" && !C.target(F).flushesFloat())) &&
        hasStockSignature(F)) {
      defineAsDivision(F, IsHalf ? Half : BFloat);
      Changed = true;
    }
  }
  return Changed;
}

} // namespace f16::lowering
