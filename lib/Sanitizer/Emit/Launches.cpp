//===- Launches.cpp - Keeping a kernel's launches as they are -------------===//

#include "Launches.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// With so many for each thread, NVIDIA's largest block still fits.
constexpr unsigned MostRegisters = 65536 / 1024;

/// One instruction of the tensor cores can need more than that.
bool needsManyRegisters(const Instruction &I) {
  return isa<CallInst>(I) && I.getType()->isStructTy() &&
         I.getType()->getStructNumElements() > MostRegisters / 2;
}

/// Checks take registers, and a launch fails if its block needs more than there
/// are. AMD's back end allows for the largest block by itself.
void limitRegisters(Function &Kernel) {
  if (none_of(std::array{"nvvm.maxntid", "nvvm.reqntid", "nvvm.maxnreg"},
              [&](StringRef Bound) { return Kernel.hasFnAttribute(Bound); }) &&
      none_of(instructions(Kernel), needsManyRegisters))
    Kernel.addFnAttr("nvvm.maxnreg", std::to_string(MostRegisters));
}

/// AMD's back end has been told which of a kernel's hidden arguments no one
/// reads. The runtime reads them.
void keepHiddenArguments(Function &F) {
  for (Attribute A : F.getAttributes().getFnAttrs())
    if (A.isStringAttribute() && A.getKindAsString().starts_with("amdgpu-no-"))
      F.removeFnAttr(A.getKindAsString());
}

} // namespace

void keepLaunches(Module &M, const Tables &All) {
  const Triple &Target = M.getTargetTriple();
  for (Function &F : M) {
    if (Target.isAMDGPU() && !F.isDeclaration())
      keepHiddenArguments(F);
    // nvlink refuses a kernel whose callee, from another file, is over the
    // limit.
    if (Target.isNVPTX() && !All.Opts.LinksDeviceCode &&
        All.CheckedKernels.contains(F.getName()))
      limitRegisters(F);
  }
}

} // namespace f16::sanitizer
