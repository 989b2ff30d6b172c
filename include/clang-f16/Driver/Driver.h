//===- Driver.h - The clang, dxc and nvcc command lines ---------*- C++ -*-===//

#ifndef CLANG_F16_DRIVER_DRIVER_H
#define CLANG_F16_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace f16 {

/// Sets up the handling of crashes and signals. Call it once, first.
void initializeProcess();

/// Registers all of LLVM's back ends. A shader needs no such call.
void initializeTargets();

// Each of these takes a command line that starts with the program's name, and
// returns the exit status.

/// Does what `clang`, `dxc` or `nvcc` would, by the name and --driver-mode.
int driverMain(llvm::ArrayRef<const char *> Argv);

/// Runs one front-end job. The first argument after the name is "-cc1".
int cc1Main(llvm::ArrayRef<const char *> Argv);

/// Does what `nvcc` would. Response files are already expanded.
int nvccMain(llvm::ArrayRef<const char *> Argv);

/// Does what `dxc` would. Response files are already expanded.
int dxcMain(llvm::ArrayRef<const char *> Argv);

/// The same for a program that has only the shader compiler. It hands any other
/// job to the clang-f16 beside it.
int shadersOnlyMain(llvm::ArrayRef<const char *> Argv);

} // namespace f16

#endif
