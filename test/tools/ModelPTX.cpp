//===- ModelPTX.cpp - NVPTX's IR as IR for this CPU -----------------------===//
//
// model-ptx < device.ll > host.ll
//
// A kernel becomes a function that runs one thread. A special register such as
// tid.x becomes a call of model_tid_x, which the test defines, as it does
// vprintf under the name model_vprintf.
//
//===----------------------------------------------------------------------===//

#include "Lowering/GPUModel.h"
#include "Lowering/PTX/PTX.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

static void modelBody(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    SmallVector<Instruction *> Made;
    if (Value *Lifted = f16::lowering::liftAssembly(I, Made)) {
      I.replaceAllUsesWith(Lifted);
      I.eraseFromParent();
    } else if (I.isAtomic()) {
      setAtomicSyncScopeID(&I, SyncScope::System);
    }
  }
}

int main() {
  LLVMContext Context;
  SMDiagnostic Complaint;
  std::unique_ptr<Module> M = parseIRFile("-", Complaint, Context);
  if (!M) {
    Complaint.print("model-ptx", errs());
    return 1;
  }
  for (Function &F : *M) {
    modelBody(F);
    F.setCallingConv(CallingConv::C);
    F.removeFnAttr("target-cpu");
    F.removeFnAttr("target-features");
    std::string Name = F.getName().str();
    replace(Name, '.', '_');
    if (StringRef Rest = Name;
        Rest.consume_front("llvm_nvvm_read_ptx_sreg_") || Rest == "vprintf")
      F.setName("model_" + Rest);
  }
  f16::test::modelGPUInstructions(*M);
  M->setTargetTriple(Triple(sys::getProcessTriple()));
  M->setDataLayout("");
  M->print(outs(), nullptr);
}
