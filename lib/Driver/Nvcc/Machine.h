//===- Machine.h - What a CUDA build asks of this machine -------*- C++ -*-===//

#ifndef CLANG_F16_DRIVER_NVCC_MACHINE_H
#define CLANG_F16_DRIVER_NVCC_MACHINE_H

#include "clang-f16/Nvcc/ClangFlags.h"

namespace f16::nvcc {

/// The path of one of the toolkit's programs, or else its bare name.
std::string toolPath(const Toolkit &Kit, llvm::StringRef Name);

/// The -L flags of the toolkit's libraries.
Arguments libraryFlags(const Toolkit &Kit, const Command &C);

/// Our own C++ driver, which runs each of Clang's jobs.
std::string clangPath();

/// The plain architectures that the toolkit has, in order.
std::vector<unsigned> knownArchitectures(const Toolkit &Kit);

/// Gives \p C the targets that `native` or `all` stands for, or the default.
llvm::Error resolveTargets(Command &C, const Toolkit &Kit);

/// Makes \p C use the C++ library and the target of its -ccbin, if it has one.
llvm::Error adoptHostCompiler(Command &C);

} // namespace f16::nvcc

#endif
