//===- Passes.cpp - The way in for -fpass-plugin, opt and lld -------------===//

#include "clang-f16/Lowering/Passes.h"
#include "clang-f16/Basic/Installation.h"
#include "llvm/Plugins/PassPlugin.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "clang-f16", f16::version(),
          [](llvm::PassBuilder &Builder) {
            f16::registerLoweringPasses(Builder, {});
          }};
}
