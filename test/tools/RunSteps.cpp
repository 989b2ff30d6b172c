//===- RunSteps.cpp - Steps of the shader pipeline, on an IR file ---------===//
//
//   run-steps -steps=split-accesses,split-locals FILE.ll
//
// prints the module after those steps, and fails if it is invalid.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Shader/Registry.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace f16::shader;
using llvm::dxil::ElementType;

static cl::opt<std::string> Input(cl::Positional, cl::init("-"));
static cl::list<std::string> StepNames("steps", cl::CommaSeparated,
                                       cl::desc("The steps to run"));
static cl::opt<bool> List("list-steps",
                          cl::desc("Print the names of the steps"));
static cl::opt<bool> Vulkan("spirv", cl::desc("Prepare for SPIR-V, not DXIL"));
static cl::opt<bool> Native("enable-16bit-types");
static cl::opt<bool> Portable("ff16-portable");
static cl::list<ElementType> Buffers(
    "buffers", cl::CommaSeparated,
    cl::desc("Declare RWStructuredBuffers of four lanes, in @Buffer0 and on"),
    cl::values(clEnumValN(ElementType::F32, "f32", ""),
               clEnumValN(ElementType::F16, "f16", ""),
               clEnumValN(ElementType::I16, "i16", ""),
               clEnumValN(ElementType::U16, "u16", "")));

static Interface declareBuffers() {
  Interface Shared;
  for (auto [Index, Element] : enumerate(Buffers)) {
    Resource &R = Shared.Resources.emplace_back();
    R.Name = R.Variable = "Buffer" + std::to_string(Index);
    R.Class = llvm::dxil::ResourceClass::UAV;
    R.Kind = llvm::dxil::ResourceKind::StructuredBuffer;
    R.Type.Kind = DataType::Vector;
    R.Type.Element = Element;
    R.Type.Count = 4;
    R.Type.SizeInIR = Element == ElementType::F32 ? 16 : 8;
  }
  return Shared;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  if (List) {
    for (StringRef Name : getStepNames())
      outs() << Name << '\n';
    return 0;
  }
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, Context);
  if (!M) {
    Problem.print(Argv[0], errs());
    return 1;
  }
  CompileOptions Opts;
  Opts.Output = Vulkan ? Format::SPIRV : Format::DXIL;
  Opts.Library = true;
  Opts.Native16Bit = Native;
  Opts.Portable = Portable;
  Interface Shared = declareBuffers();
  ExitOnError("error: ")(runSteps(StepNames, *M, Shared, Opts));
  M->print(outs(), nullptr);
  for (const Resource &R : Shared.Resources)
    if (R.Binding)
      outs() << "; " << R.Name << ": binding " << *R.Binding
             << (R.CounterBinding
                     ? ", counter " + std::to_string(*R.CounterBinding)
                     : "")
             << '\n';
  return verifyModule(*M, &errs());
}
