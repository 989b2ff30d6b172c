//===- Database.h - Finding and reading compile_commands.json ---*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_COMMANDS_DATABASE_H
#define CLANG_F16_TOOLING_COMMANDS_DATABASE_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace f16 {

/// A file to check, and the command to check it by.
struct Entry {
  /// An absolute path. It differs from Command.Filename when the file borrows
  /// the command of another, as a header does.
  std::string File;
  /// As the build recorded it, but with an absolute Directory and Filename.
  clang::tooling::CompileCommand Command;
};

class Database {
public:
  /// The database in \p Directory or in its build folder.
  static std::optional<std::string> findIn(llvm::StringRef Directory);
  /// The nearest database in or above the absolute path \p Directory.
  static std::optional<std::string> findAbove(llvm::StringRef Directory);

  /// Reads the file at the absolute \p Path. An error names it and the cause.
  static llvm::Expected<Database> load(llvm::StringRef Path);

  llvm::ArrayRef<Entry> entries() const { return Entries; }

  /// The entries of the file at the absolute \p Path. One without any gets the
  /// command of a source near it or, failing that, a default for its language.
  /// \p LanguageId is an editor's name for that language, or empty.
  std::vector<Entry> entriesFor(llvm::StringRef Path,
                                llvm::StringRef LanguageId = "") const;

private:
  std::vector<Entry> Entries;
  std::vector<std::string> CanonicalPaths; ///< One for each entry.
};

/// The one name of the file at \p Path: absolute, and with links resolved.
std::string canonicalPath(llvm::StringRef Path);

/// Whether \p Path's extension is none that a source file has.
bool isHeader(llvm::StringRef Path);

} // namespace f16

#endif
