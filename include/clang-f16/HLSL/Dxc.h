//===- Dxc.h - Reading a dxc command line -----------------------*- C++ -*-===//

#ifndef CLANG_F16_HLSL_DXC_H
#define CLANG_F16_HLSL_DXC_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace f16 {

/// What a dxc command line asks for.
struct DxcCommand {
  enum Request { Run, PrintJob, PrintHelp, PrintVersion };
  Request Kind = Run;
  /// What follows "-cc1" in the job, with the input last.
  std::vector<std::string> CC1;
  /// Whether the job may do anything but write a shader's binary or listing.
  bool UsesAllOfClang = false;
  /// What the flags ask for in vain, if anything. -WX leaves it a warning.
  std::string Warning;
};

/// \p Args are DXC's flags and one input, which need not exist.
llvm::Expected<DxcCommand> readDxcCommand(llvm::ArrayRef<const char *> Args);

/// What follows "-cc1" in a job that only reads \p File. \p Args may be meant
/// for DXC itself, so flags that we lack are dropped, and so are all inputs.
llvm::Expected<std::vector<std::string>>
dxcCheckArguments(llvm::ArrayRef<const char *> Args, llvm::StringRef File);

void printDxcHelp(llvm::raw_ostream &OS);

} // namespace f16

#endif
