//===- Dxc.h - Reading a dxc command line -----------------------*- C++ -*-===//

#ifndef CLANG_F16_HLSL_DXC_H
#define CLANG_F16_HLSL_DXC_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace f16 {

/// What follows "-cc1" in the job that \p Args ask for, with the input last.
/// \p Args are DXC's flags and one input, which need not exist.
llvm::Expected<std::vector<std::string>>
dxcFrontendArguments(llvm::ArrayRef<const char *> Args);

/// The same for a job that only reads \p File. \p Args may be meant for DXC
/// itself, so flags that we lack are dropped, and so are all inputs.
llvm::Expected<std::vector<std::string>>
dxcCheckArguments(llvm::ArrayRef<const char *> Args, llvm::StringRef File);

void printDxcFlags(llvm::raw_ostream &OS);

} // namespace f16

#endif
