//===- Toolchain.h - Defaults for the installed CUDA and HIP ----*- C++ -*-===//

#ifndef CLANG_F16_FRONTEND_TOOLCHAIN_H
#define CLANG_F16_FRONTEND_TOOLCHAIN_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <string>
#include <vector>

namespace f16 {

/// What a clang command line lacks to work with the installed toolkits.
///
/// Clang hashes the driver's arguments into a CUDA or HIP object, so these hold
/// only what stock Clang would fail without. The rest goes straight to cc1.
struct ToolchainDefaults {
  std::vector<std::string> DriverArgs;
  std::vector<std::string> CC1Args;
  /// The CUDA toolkit is newer than Clang knows, and these defaults cover it.
  bool CoversNewCuda = false;
};

/// \p Args is a driver command line, with the program's name first.
ToolchainDefaults findToolchainDefaults(llvm::ArrayRef<const char *> Args);

/// The folder of the CUDA toolkit that Clang uses when none is named, if any.
std::optional<std::string> findDefaultCudaToolkit();

/// Inserts all of the defaults into \p Command, after the program's name.
void addToolchainDefaults(std::vector<std::string> &Command);

} // namespace f16

#endif
