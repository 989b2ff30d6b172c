//===- UserFile.h - Files that people edit ----------------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_USERFILE_H
#define CLANG_F16_TOOLING_USERFILE_H

#include "llvm/Support/Error.h"
#include <string>

namespace f16 {

/// The UTF-8 text at \p Path, without its byte-order mark. A file of more than
/// \p MaxBytes is refused unread. An error names the file and the cause.
llvm::Expected<std::string> readUserFile(llvm::StringRef Path,
                                         uint64_t MaxBytes = UINT64_MAX);

/// Writes \p Text to \p Path in one step. A file that was there lends its
/// owner and permissions, and stays as it was after an error.
llvm::Error replaceFile(const std::string &Path, llvm::StringRef Text);

/// The error that the file at \p Path cannot be used, because of \p Cause.
llvm::Error refuseFile(llvm::StringRef Path, const llvm::Twine &Cause);

} // namespace f16

#endif
