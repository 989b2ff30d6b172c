//===- Flags.h - The settings on the command line ---------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_SETTINGS_FLAGS_H
#define CLANG_F16_TOOLING_SETTINGS_FLAGS_H

#include "Settings.h"
#include "llvm/Support/CommandLine.h"

namespace f16 {

/// A flag for each key of .clang-f16.
class SettingsFlags {
public:
  explicit SettingsFlags(llvm::cl::OptionCategory &Category);

  /// What the flags ask for, once the command line is parsed.
  llvm::Expected<Settings> get() const;

private:
  llvm::cl::opt<std::string> Database, Baseline;
  llvm::cl::opt<bool> OnlyF16;
  llvm::cl::list<std::string> Warnings, ExtraArgs, ExtraArgsBefore;
};

} // namespace f16

#endif
