//===- Subcommand.h - The command lines of check and lsp --------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_SUBCOMMAND_H
#define CLANG_F16_TOOLING_SUBCOMMAND_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace f16 {

constexpr int WrongCallStatus = 2;

/// The category of a command's options. Making it unregisters the thousands
/// that the libraries bring, whose names, such as -W, ours may then take.
struct OwnOptions : llvm::cl::OptionCategory {
  OwnOptions();
};

/// Parses \p Args into the OwnOptions of \p Command.
/// Prints the help and exits if it is asked for. Returns false, after a
/// message, if \p Args are wrong.
bool parseArguments(llvm::StringRef Command, llvm::StringRef Overview,
                    llvm::ArrayRef<const char *> Args);

/// Prints \p Failure and returns WrongCallStatus.
int wrongCall(llvm::Error Failure);

/// The absolute path of the database that `-p` names by \p Argument.
llvm::Expected<std::string> findNamedDatabase(llvm::StringRef Argument);

/// \p Problem with a database, followed by how to make one.
llvm::Error explainDatabase(const llvm::Twine &Problem);

/// \p Path from the root, with its links left as they are.
std::string absolutePath(llvm::StringRef Path);

} // namespace f16

#endif
