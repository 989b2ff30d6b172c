//===- Translate.h - Any compiler's command as Clang's ----------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_COMMANDS_TRANSLATE_H
#define CLANG_F16_TOOLING_COMMANDS_TRANSLATE_H

#include "Database.h"
#include "clang/Driver/Types.h"

namespace f16 {

/// A command for Clang's driver that only reads an entry's file.
struct Translation {
  /// Empty if the file is in a language that we do not check.
  std::vector<std::string> Args;
  /// The command was written for another compiler, so Clang's objections to its
  /// flags are no fault of the user's.
  bool Foreign = false;
  /// Args are for the front end already, as a shader's are.
  bool SkipsDriver = false;
};

/// The user's additions to a command, on either side of its own flags. They are
/// Clang's flags, whatever the compiler.
struct ExtraFlags {
  std::vector<std::string> Before, After;
};

/// Reads the response files that the command names, and nothing else.
llvm::Expected<Translation> translate(const Entry &Source,
                                      const ExtraFlags &Extra = {});

/// The language that \p Command compiles, without regard to response files.
clang::driver::types::ID
sourceLanguage(const clang::tooling::CompileCommand &Command);

} // namespace f16

#endif
