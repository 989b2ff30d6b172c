//===- Flags.h - Splitting a dxc command line into flags --------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_OPTIONS_FLAGS_H
#define CLANG_F16_LIB_HLSL_OPTIONS_FLAGS_H

#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/Error.h"

namespace f16::dxc {

enum ID {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "DxcFlags.inc"
#undef OPTION
};

/// Marks a flag that readJob takes. The lower bits are LLVM's.
constexpr unsigned ForJob = 1 << 4;

/// The flags of Flags.td in \p Args, whose strings must outlive the result. The
/// only error is a flag without its value.
llvm::Expected<llvm::opt::InputArgList>
parse(llvm::ArrayRef<const char *> Args);

} // namespace f16::dxc

#endif
