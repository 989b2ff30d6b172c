//===- Packing.cpp - f32tof16 as each target's intrinsic ------------------===//

#include "Steps.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace f16::hlsl {

/// The calls of the functions whose mangled names hold \p Name.
static SmallVector<CallInst *> findCalls(Module &M, StringRef Name) {
  SmallVector<CallInst *> Calls;
  std::string Mangled = (Twine(Name.size()) + Name).str();
  for (Function &F : M)
    if (F.getName().contains(Mangled))
      for (User *U : F.users())
        Calls.push_back(cast<CallInst>(U));
  return Calls;
}

static void eraseIfUnused(Function &F) {
  if (F.use_empty())
    F.eraseFromParent();
}

static void replaceCall(CallInst &Call, Value *Replacement) {
  Function &Callee = *Call.getCalledFunction();
  Call.replaceAllUsesWith(Replacement);
  Call.eraseFromParent();
  eraseIfUnused(Callee);
}

static Value *packForDirectX(IRBuilderBase &B, Value *Floats, Type *Result) {
  auto *Vector = dyn_cast<FixedVectorType>(Result);
  return callByName(
      B,
      "llvm.dx.legacyf32tof16." +
          (Vector ? "v" + std::to_string(Vector->getNumElements()) : "") +
          "f32",
      Result, Floats);
}

static Value *packForVulkan(IRBuilderBase &B, Value *Floats, Type *Result) {
  auto *Vector = dyn_cast<FixedVectorType>(Result);
  if (!Vector) {
    Value *Zeros =
        Constant::getNullValue(FixedVectorType::get(B.getFloatTy(), 2));
    return callByName(B, "llvm.spv.packhalf2x16.i32.v2f32", Result,
                      B.CreateInsertElement(Zeros, Floats, uint64_t(0)));
  }
  Value *Packed = PoisonValue::get(Result);
  for (unsigned Lane = 0; Lane != Vector->getNumElements(); ++Lane)
    Packed = B.CreateInsertElement(
        Packed,
        packForVulkan(B, B.CreateExtractElement(Floats, Lane), B.getInt32Ty()),
        Lane);
  return Packed;
}

void lowerPacking(Module &M) {
  auto *Pack = M.getTargetTriple().isDXIL() ? packForDirectX : packForVulkan;
  for (CallInst *Call : findCalls(M, "__builtin_hlsl_elementwise_f32tof16")) {
    IRBuilder<> B(Call);
    Value *Packed = Pack(B, Call->getArgOperand(0), Call->getType());
    Packed->setName("hlsl.f32tof16");
    replaceCall(*Call, Packed);
  }
  // So that -emit-llvm shows the intrinsic where the source has the call.
  for (CallInst *Call : findCalls(M, "f32tof16")) {
    Function &Callee = *Call->getCalledFunction();
    InlineFunctionInfo Unused;
    if (Callee.getName().starts_with("_ZN4hlsl") &&
        InlineFunction(*Call, Unused).isSuccess())
      eraseIfUnused(Callee);
  }
}

} // namespace f16::hlsl
