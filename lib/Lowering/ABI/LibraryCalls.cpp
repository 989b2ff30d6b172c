//===- LibraryCalls.cpp - Calls of expf16 and its relatives ---------------===//
//
// Clang makes __builtin_expf16 a call of expf16 under optnone, under a pragma
// that asks for errno, and where it has no constrained intrinsic. C libraries
// lack these functions, so the calls become intrinsics after all.
//
//===----------------------------------------------------------------------===//

#include "ABI.h"
#include "clang-f16/Numerics/Emitter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace f16::lowering {
namespace {

struct LibraryFunction {
  const char *Name;
  /// A letter for the result and each parameter: half, integer, pointer, void.
  const char *Signature;
  Intrinsic::ID ID; ///< None for fmod, which is an instruction.
};

constexpr LibraryFunction Library[] = {
    {"acosf16", "hh", Intrinsic::acos},
    {"asinf16", "hh", Intrinsic::asin},
    {"atan2f16", "hhh", Intrinsic::atan2},
    {"atanf16", "hh", Intrinsic::atan},
    {"ceilf16", "hh", Intrinsic::ceil},
    {"copysignf16", "hhh", Intrinsic::copysign},
    {"cosf16", "hh", Intrinsic::cos},
    {"coshf16", "hh", Intrinsic::cosh},
    {"exp10f16", "hh", Intrinsic::exp10},
    {"exp2f16", "hh", Intrinsic::exp2},
    {"expf16", "hh", Intrinsic::exp},
    {"fabsf16", "hh", Intrinsic::fabs},
    {"floorf16", "hh", Intrinsic::floor},
    {"fmaf16", "hhhh", Intrinsic::fma},
    {"fmaxf16", "hhh", Intrinsic::maxnum},
    {"fmaximum_numf16", "hhh", Intrinsic::maximumnum},
    {"fminf16", "hhh", Intrinsic::minnum},
    {"fminimum_numf16", "hhh", Intrinsic::minimumnum},
    {"fmodf16", "hhh", Intrinsic::not_intrinsic},
    {"ldexpf16", "hhi", Intrinsic::ldexp},
    {"log10f16", "hh", Intrinsic::log10},
    {"log2f16", "hh", Intrinsic::log2},
    {"logf16", "hh", Intrinsic::log},
    {"powf16", "hhh", Intrinsic::pow},
    {"rintf16", "hh", Intrinsic::rint},
    {"roundevenf16", "hh", Intrinsic::roundeven},
    {"roundf16", "hh", Intrinsic::round},
    {"sincosf16", "vhpp", Intrinsic::sincos},
    {"sinf16", "hh", Intrinsic::sin},
    {"sinhf16", "hh", Intrinsic::sinh},
    {"sqrtf16", "hh", Intrinsic::sqrt},
    {"tanf16", "hh", Intrinsic::tan},
    {"tanhf16", "hh", Intrinsic::tanh},
    {"truncf16", "hh", Intrinsic::trunc},
};

std::string signatureOf(const Function &F) {
  std::string Letters;
  for (const Type *T : F.getFunctionType()->subtypes())
    Letters += T->isHalfTy()      ? 'h'
               : T->isIntegerTy() ? 'i'
               : T->isPointerTy() ? 'p'
               : T->isVoidTy()    ? 'v'
                                  : '?';
  return Letters;
}

Value *emitIntrinsic(IRBuilder<> &B, CallInst &Call, Intrinsic::ID ID) {
  B.setIsFPConstrained(Call.isStrictFP());
  SmallVector<Value *> Arguments(Call.args());
  SmallVector<Type *> Types = {B.getHalfTy()};
  if (ID == Intrinsic::not_intrinsic)
    return B.CreateFRem(Arguments[0], Arguments[1]);
  if (ID == Intrinsic::sincos) {
    Value *Both = B.CreateIntrinsic(ID, Types, Arguments[0]);
    for (unsigned Part : {0, 1})
      B.CreateStore(B.CreateExtractValue(Both, Part), Arguments[Part + 1]);
    return nullptr;
  }
  if (ID == Intrinsic::ldexp)
    Types.push_back(Arguments[1]->getType());
  if (Intrinsic::ID Twin = numerics::constrained(ID); Twin && Call.isStrictFP())
    return B.CreateConstrainedFPCall(
        Intrinsic::getOrInsertDeclaration(Call.getModule(), Twin, Types),
        Arguments);
  return B.CreateIntrinsic(ID, Types, Arguments);
}

/// Keeps \p Call for a program that defines the function elsewhere.
void replaceUnlessLinked(CallInst &Call, Intrinsic::ID ID) {
  Function *Callee = Call.getCalledFunction();
  Callee->setLinkage(GlobalValue::ExternalWeakLinkage);
  Callee->setDSOLocal(!Callee->hasDefaultVisibility());
  IRBuilder<> B(&Call);
  Instruction *Linked = nullptr, *Absent = nullptr;
  SplitBlockAndInsertIfThenElse(B.CreateIsNotNull(Callee), Call.getIterator(),
                                &Linked, &Absent);
  B.SetInsertPoint(Absent);
  if (Value *Ours = emitIntrinsic(B, Call, ID)) {
    PHINode *Result =
        PHINode::Create(Call.getType(), 2, "", Call.getIterator());
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(&Call, Linked->getParent());
    Result->addIncoming(Ours, Absent->getParent());
  }
  Call.moveBefore(Linked->getIterator());
}

void replace(CallInst &Call, Intrinsic::ID ID) {
  IRBuilder<> B(&Call);
  if (Value *Ours = emitIntrinsic(B, Call, ID))
    Call.replaceAllUsesWith(Ours);
  Call.eraseFromParent();
}

/// A builtin is "const", except for sincos, which stores. A program that names
/// the function itself must bring it.
bool isBuiltinCall(const User *U, const Function &Callee) {
  const auto *Call = dyn_cast<CallInst>(U);
  return Call && Call->getCalledFunction() == &Callee && Call->doesNotThrow() &&
         (Call->doesNotAccessMemory() || Call->getType()->isVoidTy());
}

} // namespace

bool replaceLibraryCalls(Module &M, Targets &Known) {
  bool Changed = false;
  for (const LibraryFunction &Entry : Library) {
    Function *F = M.getFunction(Entry.Name);
    if (!F || !F->isDeclaration() || F->use_empty() ||
        signatureOf(*F) != Entry.Signature)
      continue;
    SmallVector<User *> Calls(F->users());
    if (!all_of(Calls, [&](User *U) { return isBuiltinCall(U, *F); }))
      continue;
    bool HasWeakSymbols =
        M.getTargetTriple().isOSBinFormatELF() && !Known.of(M).isGPU();
    for (User *Call : Calls) {
      if (HasWeakSymbols)
        replaceUnlessLinked(*cast<CallInst>(Call), Entry.ID);
      else
        replace(*cast<CallInst>(Call), Entry.ID);
    }
    if (F->use_empty())
      F->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

} // namespace f16::lowering
