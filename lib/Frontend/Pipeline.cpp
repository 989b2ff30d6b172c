//===- Pipeline.cpp - Our passes in Clang's pipeline ----------------------===//

#include "clang-f16/Frontend/Pipeline.h"
#include "Sanitizer/Sanitizer.h"
#include "clang-f16/Lowering/Passes.h"
#include "clang-f16/Sanitizer/Passes.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/IR/Module.h"

using namespace clang;

void f16::addLoweringPasses(CompilerInvocation &Invocation,
                            const Options &Opts) {
  LoweringOptions Lowering;
  Lowering.Portable = Opts.Portable;
  Lowering.MayFlush = Opts.MayFlush;
  Lowering.ReordersFreely = Invocation.getLangOpts().AllowFPReassoc;
  Lowering.Dispatches = Opts.Dispatch && !Invocation.getLangOpts().Freestanding;
  Lowering.Vectorises = Invocation.getCodeGenOpts().VectorizeLoop;
  Lowering.UnrollsAsNvcc = Opts.ForNvcc;
  Lowering.Unoptimised = Invocation.getCodeGenOpts().OptimizationLevel == 0;
  Lowering.PreparesLTO = Invocation.getCodeGenOpts().PrepareForLTO;
  Lowering.OnlyEmulated = !Opts.Lowering;
  Lowering.OnlyOwnFunctions = !Opts.Lowering && !Opts.Emulate && !Opts.Portable;
  Lowering.EmitsMachineCode =
      llvm::is_contained({frontend::EmitAssembly, frontend::EmitObj},
                         Invocation.getFrontendOpts().ProgramAction);
  // The target's features are complete only once compilation has begun.
  Invocation.getCodeGenOpts().PassBuilderCallbacks.push_back(
      [Lowering, Opts, &Invocation](llvm::PassBuilder &Builder) mutable {
        const TargetOptions &Target = Invocation.getTargetOpts();
        Lowering.Default = {Target.CPU, llvm::join(Target.Features, ",")};
        Lowering.FusesFreely =
            Invocation.getLangOpts().getDefaultFPContractMode() ==
            LangOptions::FPM_Fast;
        auto Lower = [&] { registerLoweringPasses(Builder, Lowering); };
        if (!Opts.Sanitize.Enabled)
          return Lower();
        sanitizer::registerPasses(Builder,
                                  {Opts.Sanitize, Lowering.FusesFreely,
                                   [&Invocation](llvm::LLVMContext &Context) {
                                     return compileSanitizerRuntime(Invocation,
                                                                    Context);
                                   }},
                                  Lower);
      });
}
