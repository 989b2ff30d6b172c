//===- GPUModel.h - GPU instructions as plain IR ----------------*- C++ -*-===//

#ifndef CLANG_F16_UNITTESTS_LOWERING_GPUMODEL_H
#define CLANG_F16_UNITTESTS_LOWERING_GPUMODEL_H

namespace llvm {
class Module;
} // namespace llvm

namespace f16::test {

/// A global int: how many ulps each approximate result is off by.
constexpr const char *ModelErrorName = "error";

/// Replaces the calls of NVPTX's and AMDGPU's intrinsics, and empty assembly.
/// Returns the largest error, in ulps, that any of them is documented to have.
int modelGPUInstructions(llvm::Module &M);

} // namespace f16::test

#endif
