//===- Runtime.cpp - Compiling the sanitizer's runtime --------------------===//
//
// Compiled beside each module, it has the ABI of any target, and a cross build
// needs no library of ours.
//
//===----------------------------------------------------------------------===//

#include "Sanitizer.h"
#include "clang-f16/Basic/Installation.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace f16 {
namespace {

/// Why \p Program can have no runtime, or nothing.
StringRef findObstacle(const CompilerInvocation &Program) {
  const TargetOptions &Target = Program.getTargetOpts();
  const llvm::Triple Triple(Target.Triple);
  if (Triple.isAMDGCN() &&
      Target.AMDGPUPrintfKindVal != TargetOptions::AMDGPUPrintfKind::Hostcall)
    return "it needs -mprintf-kind=hostcall";
  if (Triple.isSPIROrSPIRV() || Triple.isBPF() ||
      (Triple.isAMDGPU() && Triple.getOS() != llvm::Triple::AMDHSA))
    return "this target cannot print";
  return "";
}

/// Takes from \p Program what two functions must agree on to call each other.
void copyABI(const CompilerInvocation &Program, CompilerInvocation &Runtime) {
  Runtime.getTargetOpts() = Program.getTargetOpts();
  const CodeGenOptions &From = Program.getCodeGenOpts();
  CodeGenOptions &To = Runtime.getCodeGenOpts();
  To.FloatABI = From.FloatABI;
  To.SoftFloat = From.SoftFloat;
  To.LinkBitcodeFiles = From.LinkBitcodeFiles;
  Runtime.getLangOpts().BranchTargetEnforcement =
      Program.getLangOpts().BranchTargetEnforcement;
}

} // namespace

std::unique_ptr<llvm::Module>
compileSanitizerRuntime(const CompilerInvocation &Program,
                        llvm::LLVMContext &Context) {
  auto Fail = [&](const Twine &Why) {
    Context.emitError("-fsanitize=f16 cannot report here: " + Why +
                      "; -fsanitize-trap=f16 needs no runtime");
    return nullptr;
  };
  if (StringRef Why = findObstacle(Program); !Why.empty())
    return Fail(Why);

  const std::string &Triple = Program.getTargetOpts().Triple;
  const bool IsGPU = llvm::Triple(Triple).isGPU();
  const std::string Source =
      headerDirectory() + "/__f16/sanitizer/" + (IsGPU ? "device.c" : "host.c");
  // On a CPU it runs once for each place, so it is best compiled quickly. On a
  // GPU its registers count against every kernel.
  const char *const Args[] = {"-triple",
                              Triple.c_str(),
                              IsGPU ? "-Os" : "-O0",
                              IsGPU ? "-w" : "-funwind-tables=1",
                              "-w",
                              "-fno-builtin",
                              "-fno-caret-diagnostics",
                              Source.c_str()};

  TextDiagnosticBuffer Complaints;
  CompilerInstance CI;
  CI.createVirtualFileSystem(llvm::vfs::getRealFileSystem());
  CI.createDiagnostics(&Complaints, /*ShouldOwnClient=*/false);
  CompilerInvocation::CreateFromArgs(CI.getInvocation(), Args,
                                     CI.getDiagnostics());
  copyABI(Program, CI.getInvocation());
  EmitLLVMOnlyAction Action(&Context);
  CI.ExecuteAction(Action);
  if (Complaints.err_begin() != Complaints.err_end())
    return Fail(Complaints.err_begin()->second);
  return Action.takeModule();
}

} // namespace f16
