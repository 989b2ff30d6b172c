//===- NamedInstructions.cpp - What an intrinsic asks for -----------------===//
//
// Clang's headers write many intrinsics as plain operators, inside a function
// that is always inlined. The table of trust says which marks count, so a mark
// on a user's function of a like name can only give a real instruction.
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace f16::lowering {
namespace {

bool isIntrinsicWrapper(const Function &F, const Target &T) {
  if (!F.hasFnAttribute(Attribute::AlwaysInline) || !F.hasLocalLinkage())
    return false;
  StringRef Name = F.getName();
  if (unsigned Length = 0;
      Name.consume_front("_ZL") && !Name.consumeInteger(10, Length))
    Name = Name.take_front(Length);
  if (T.is(Family::X86))
    return Name.starts_with("_mm");
  return (T.is(Family::ARM) || T.is(Family::AArch64)) &&
         (Name.starts_with("v") || Name.starts_with("__a64_v")) &&
         (Name.contains("_f16") || Name.contains("_bf16"));
}

/// x86's comparisons are macros. Only they leave a mask with a bit a lane.
bool isMaskComparison(const Instruction &I, const Target &T) {
  return T.is(Family::X86) && isa<FCmpInst>(I) && I.getType()->isVectorTy() &&
         none_of(I.users(), IsaPred<SExtInst, SelectInst>);
}

} // namespace

bool markNamedInstructions(Function &F, Context &C) {
  const Target &T = C.target(F);
  const bool IsWrapper = isIntrinsicWrapper(F, T);
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (IsWrapper || isMaskComparison(I, T))
      if (std::optional<Operation> Op = classify(I)) {
        Op->setNamed();
        Changed = true;
      }
  return Changed;
}

} // namespace f16::lowering
