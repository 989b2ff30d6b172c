//===- ResponseFiles.h - Arguments kept in files ----------------*- C++ -*-===//

#ifndef CLANG_F16_BASIC_RESPONSEFILES_H
#define CLANG_F16_BASIC_RESPONSEFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace f16 {

/// \p Args with each @FILE replaced by its contents. Relative names start from
/// \p Directory, and a missing file is an error.
llvm::Expected<std::vector<std::string>>
expandResponseFiles(llvm::ArrayRef<std::string> Args,
                    llvm::StringRef Directory);

} // namespace f16

#endif
