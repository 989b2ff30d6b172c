//===- PragmaUnroll.cpp - #pragma unroll as nvcc reads it -----------------===//
//
// LLVM takes a matrix instruction for a short one. So it unrolls whole a long
// loop that nvcc unrolls in part, and ptxas then spends minutes on the block.
//
//===----------------------------------------------------------------------===//

#include "Loops.h"
#include "Tuning.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// The size up to which a loop is unrolled whole.
constexpr uint64_t LargestUnrolled = 32768;

/// A call counts once for each register that it reads.
uint64_t bodySize(const Loop &L) {
  uint64_t Size = 0;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (auto *Call = dyn_cast<CallInst>(&I))
        Size += std::max(1U, Call->arg_size());
      else
        Size += !isa<PHINode, ExtractValueInst, BitCastInst>(I);
  return Size;
}

/// Only unrolling it whole can put such an array in registers.
bool indexesLocalArray(const Loop &L, ScalarEvolution &Evolution) {
  return anyIn(L, [&](Instruction &I) {
    auto *Address = dyn_cast<GetElementPtrInst>(&I);
    return Address && isa<AllocaInst>(getUnderlyingObject(Address)) &&
           !Evolution.isLoopInvariant(Evolution.getSCEV(Address), &L);
  });
}

void setCount(Loop &L, unsigned Count) {
  L.setLoopID(makePostTransformationMetadata(
      L.getHeader()->getContext(), L.getLoopID(), {"llvm.loop.unroll."}, {}));
  if (Count == 1)
    L.setLoopAlreadyUnrolled();
  else
    addStringMetadataToLoop(&L, "llvm.loop.unroll.count", Count);
}

} // namespace

void unrollAsNvcc(Loop &L, ScalarEvolution &Evolution) {
  const unsigned Iterations = Evolution.getSmallConstantTripCount(&L);
  if (Iterations < 2 || !getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable"))
    return;
  const uint64_t Size = bodySize(L);
  if (Size * Iterations <= LargestUnrolled || indexesLocalArray(L, Evolution))
    return;
  // A loop with a barrier can have no remainder.
  unsigned Count = std::max<uint64_t>(1, LargestUnrolled / 2 / Size);
  while (Iterations % Count != 0)
    --Count;
  setCount(L, Count);
}

} // namespace f16::lowering
