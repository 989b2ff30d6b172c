//===- Jit.cpp - Running IR inside a test ---------------------------------===//

#include "Support/Jit.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace f16::test {
namespace {

const ExitOnError Check("JIT: ");

std::unique_ptr<Module> copyInto(LLVMContext &Context, const Module &M) {
  SmallString<0> Bitcode;
  raw_svector_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  return Check(parseBitcodeFile(MemoryBufferRef(Bitcode, "test"), Context));
}

void optimize(Module &M, TargetMachine &Machine) {
  PipelineTuningOptions Tuning;
  Tuning.SLPVectorization = true;
  PassBuilder Builder(&Machine, Tuning);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
  Builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(M, Modules);
}

} // namespace

Jit::Jit(const Module &M, bool Optimize) {
  if (verifyModule(M, &errs()))
    Check(createStringError("the module is invalid"));
  auto Host = Check(orc::JITTargetMachineBuilder::detectHost());
  Engine = Check(orc::LLJITBuilder().setJITTargetMachineBuilder(Host).create());

  auto Context = std::make_unique<LLVMContext>();
  std::unique_ptr<Module> Copy = copyInto(*Context, M);
  Copy->setTargetTriple(Engine->getTargetTriple());
  Copy->setDataLayout(Engine->getDataLayout());
  if (Optimize)
    optimize(*Copy, *Check(Host.createTargetMachine()));
  Check(Engine->addIRModule({std::move(Copy), std::move(Context)}));
}

Jit::~Jit() = default;

void *Jit::address(StringRef Name) {
  return Check(Engine->lookup(Name)).toPtr<void *>();
}

} // namespace f16::test
