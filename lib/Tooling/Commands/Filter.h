//===- Filter.h - The flags that bear on what a source means ----*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_COMMANDS_FILTER_H
#define CLANG_F16_TOOLING_COMMANDS_FILTER_H

#include "llvm/Option/ArgList.h"

namespace f16 {

/// Pointers into \p Words.
llvm::SmallVector<const char *> cStrings(llvm::ArrayRef<std::string> Words);

/// Reads \p Words, which must outlive the result, as Clang's driver does. A
/// last flag that lacks its value is left out, and goes to \p Unfinished.
llvm::opt::InputArgList parseFlags(llvm::ArrayRef<std::string> Words,
                                   std::string *Unfinished = nullptr);

/// Those of \p Args that are harmless and bear on the source, for Clang's
/// driver. \p Foreign is as in Translation.
std::vector<std::string> filterForDriver(const llvm::opt::ArgList &Args,
                                         bool Foreign);

/// Those of \p Args that mean the same to DXC.
std::vector<std::string> filterForDxc(const llvm::opt::ArgList &Args);

} // namespace f16

#endif
