//===- ClangFlags.h - Making Clang read a file as nvcc does -----*- C++ -*-===//

#ifndef CLANG_F16_NVCC_CLANGFLAGS_H
#define CLANG_F16_NVCC_CLANGFLAGS_H

#include "clang-f16/Nvcc/Command.h"

namespace f16::nvcc {

struct Toolkit {
  std::string Root;
  unsigned Major = 0, Minor = 0, Build = 0;

  /// Reads the version from files, and runs nothing.
  static Toolkit at(llvm::StringRef Root);
};

/// The toolkit and nvcc's macros. They precede the command's own flags.
Arguments environmentFlags(const Command &C, const std::optional<Toolkit> &Kit);

/// The toolkit's headers, which C and C++ files get too. They follow the
/// command's own flags.
Arguments headerFlags(const Toolkit &Kit);

/// The value of -x for \p Source.
const char *languageName(const Input &Source);

/// Selects \p T for a device job. Clang has no name for a family, so it reads
/// the source as for the plain architecture.
std::string architectureFlag(const Target &T);
/// The macros of \p T's own features, for that job.
Arguments featureMacros(const Target &T);

/// One Clang command for all sides of \p C, with its sources and no phase.
Arguments wholeCommand(const Command &C, const std::optional<Toolkit> &Kit);

} // namespace f16::nvcc

#endif
