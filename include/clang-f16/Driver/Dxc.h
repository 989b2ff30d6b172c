//===- Dxc.h - Reading a dxc command line -----------------------*- C++ -*-===//

#ifndef CLANG_F16_DRIVER_DXC_H
#define CLANG_F16_DRIVER_DXC_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace f16 {

/// What follows "-cc1" in the job that \p Args ask for, with the input last.
/// \p Args are DXC's flags and one input, which need not exist.
llvm::Expected<std::vector<std::string>>
dxcFrontendArguments(llvm::ArrayRef<const char *> Args);

} // namespace f16

#endif
