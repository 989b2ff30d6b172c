//===- Nvcc.h - nvcc's flags as Clang's -------------------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_COMMANDS_NVCC_H
#define CLANG_F16_TOOLING_COMMANDS_NVCC_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace f16 {

/// A row of NvccFlags.def.
struct NvccFlag {
  enum ArityKind { None, One, List };
  enum ActionKind {
    Drop,        ///< It has no bearing on what the source means.
    Respell,     ///< Gives Clang's flag, followed by the value if there is one.
    RespellIf,   ///< Gives Clang's flag if the value is When.
    Target,      ///< The value names an architecture.
    HostFlags,   ///< The value holds flags for the host compiler.
    OptionsFile, ///< The value names a file of more flags.
  };

  llvm::StringRef Long, Short; ///< Without their dashes.
  ArityKind Arity;
  ActionKind Action = Drop;
  llvm::StringRef Clang = "";
  llvm::StringRef When = "";
};

llvm::ArrayRef<NvccFlag> nvccFlags();

/// The flags that make Clang read a file as \p Program, an nvcc, does with
/// \p Args in \p Directory. Inputs and the host compiler's flags pass through.
llvm::Expected<std::vector<std::string>>
respellNvcc(llvm::StringRef Program, llvm::ArrayRef<std::string> Args,
            llvm::StringRef Directory);

} // namespace f16

#endif
