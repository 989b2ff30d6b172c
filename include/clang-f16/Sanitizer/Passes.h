//===- Passes.h - The passes of -fsanitize=f16 ------------------*- C++ -*-===//
//
//   start of the pipeline   each operation gets a check, as a placeholder call
//   after inlining          the checks in loops get vector forms
//   end of the pipeline     they become tests of bits, and calls of the runtime
//
// The passes know of the source only debug locations, and Annotations.h.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SANITIZER_PASSES_H
#define CLANG_F16_SANITIZER_PASSES_H

#include "clang-f16/Basic/Sanitizers.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <functional>
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
class PassBuilder;
} // namespace llvm

namespace f16::sanitizer {

struct PassOptions {
  Request Wanted;
  /// The back end fuses multiplications whatever their flags say.
  bool FusesFreely = false;
  /// Compiles the file of Runtime/ that suits the module's target. Gives null
  /// once it has reported why it cannot.
  std::function<std::unique_ptr<llvm::Module>(llvm::LLVMContext &)> MakeRuntime;
};

/// Adds the passes to the default pipelines, around those that \p Lowering
/// adds: the first sees operations as they were written, and the last emits
/// nothing that needs lowering.
void registerPasses(llvm::PassBuilder &Builder, const PassOptions &Opts,
                    llvm::function_ref<void()> Lowering);

} // namespace f16::sanitizer

#endif
