//===- Selection.h - The entries that check's arguments name ----*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_CHECK_SELECTION_H
#define CLANG_F16_TOOLING_CHECK_SELECTION_H

#include "../Settings/Settings.h"
#include <map>

namespace f16 {

/// Finds entries and their settings, and reads each file of either kind once.
class Selection {
public:
  struct Item {
    Entry Source;
    const Settings *Chosen; ///< Lives as long as the selection.
  };

  /// \p Call is the command line's settings, which override any file's.
  explicit Selection(Settings Call) : Call(std::move(Call)) {}

  /// Adds the file at the absolute \p Path, or the entries below that folder.
  llvm::Error addPath(const std::string &Path);
  /// Adds the whole database of the working directory.
  llvm::Error addAll();

  llvm::ArrayRef<Item> items() const { return Items; }

private:
  /// \p Start is the settings where the search for \p Entries began.
  llvm::Error add(llvm::ArrayRef<Entry> Entries, const Settings &Start);
  /// Those of the nearest file, or \p Otherwise.
  llvm::Expected<const Settings &> settingsFor(llvm::StringRef Folder,
                                               const Settings &Otherwise);
  llvm::Expected<const Database &> open(llvm::StringRef Folder,
                                        const Settings &Chosen);

  Settings Call;
  std::vector<Item> Items;
  std::map<std::string, Database> Databases;
  std::map<std::string, Settings> SettingsByFile;
};

} // namespace f16

#endif
