//===- Driver.h - The clang and dxc command lines ---------------*- C++ -*-===//

#ifndef CLANG_F16_DRIVER_DRIVER_H
#define CLANG_F16_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace f16 {

/// Registers LLVM's targets and our crash message. Call it once, first.
void initializeProcess();

// Each of these takes a command line that starts with the program's name, and
// returns the exit status.

/// Does what `clang` or `dxc` would, according to the name and --driver-mode.
int driverMain(llvm::ArrayRef<const char *> Argv);

/// Runs one front-end job. The first argument after the name is "-cc1".
int cc1Main(llvm::ArrayRef<const char *> Argv);

/// Does what `dxc` would. Response files are already expanded.
int dxcMain(llvm::ArrayRef<const char *> Argv);

} // namespace f16

#endif
