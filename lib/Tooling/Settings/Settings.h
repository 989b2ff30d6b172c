//===- Settings.h - What .clang-f16 and the flags ask for -------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_SETTINGS_SETTINGS_H
#define CLANG_F16_TOOLING_SETTINGS_SETTINGS_H

#include "../Commands/Translate.h"

namespace f16 {

/// The choices that check and lsp share. What is unset is left to the settings
/// before these. A path is absolute, or empty for the default.
struct Settings {
  std::optional<std::string> Database, Baseline;
  std::optional<bool> OnlyF16;
  ExtraFlags Extra;

  /// The nearest .clang-f16 in or above the absolute \p Folder, or "".
  static std::string findAbove(llvm::StringRef Folder);
  /// Reads the file at the absolute \p Path. An error names it and the cause.
  static llvm::Expected<Settings> load(llvm::StringRef Path);

  /// Each appends to Extra, or says which flag is wrong. Left to Clang, that
  /// would pass in silence in another compiler's command.
  llvm::Error addBefore(llvm::ArrayRef<std::string> Flags);
  llvm::Error addAfter(llvm::ArrayRef<std::string> Flags);
  llvm::Error addWarnings(llvm::ArrayRef<std::string> Flags);

  /// These settings, overridden and extended by \p Later.
  Settings followedBy(const Settings &Later) const;
};

} // namespace f16

#endif
