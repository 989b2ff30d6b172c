//===- Passes.cpp - The way in for -fpass-plugin, opt and lld -------------===//

#include "clang-f16/Lowering/Passes.h"
#include "clang-f16/Basic/Installation.h"
#include "llvm/Plugins/PassPlugin.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  static const std::string Version(f16::version());
  return {LLVM_PLUGIN_API_VERSION, "clang-f16", Version.c_str(),
          [](llvm::PassBuilder &Builder) {
            f16::registerLoweringPasses(Builder, {});
          }};
}
