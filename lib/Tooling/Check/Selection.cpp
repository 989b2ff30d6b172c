//===- Selection.cpp - The entries that check's arguments name ------------===//

#include "Selection.h"
#include "../Subcommand.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace f16 {
namespace {

Expected<std::string> locateDatabase(StringRef Named, StringRef Folder) {
  if (!Named.empty())
    return findNamedDatabase(Named);
  for (const std::string &Start : {Folder.str(), absolutePath(".")})
    if (std::optional<std::string> Path = Database::findAbove(Start))
      return *Path;
  return explainDatabase("no compile_commands.json in '" + Folder +
                         "', in a folder above it, or in build/ there");
}

Expected<std::vector<Entry>> entriesBelow(const Database &All,
                                          StringRef Folder) {
  std::string Prefix = (Folder.rtrim('/') + "/").str();
  std::vector<Entry> Below;
  copy_if(All.entries(), std::back_inserter(Below), [&](const Entry &E) {
    return StringRef(canonicalPath(E.File)).starts_with(Prefix);
  });
  if (Below.empty())
    return createStringError("the database has no file in '" + Folder + "'");
  return Below;
}

} // namespace

Error Selection::addPath(const std::string &Path) {
  bool IsFolder = sys::fs::is_directory(Path);
  StringRef Folder = IsFolder ? StringRef(Path) : sys::path::parent_path(Path);
  Expected<const Settings &> Start = settingsFor(Folder, Call);
  if (!Start)
    return Start.takeError();
  Expected<const Database &> Found = open(Folder, *Start);
  if (!Found) {
    // A mistyped name must not stop the others.
    if (sys::fs::exists(Path) || !Start->Database.value_or("").empty())
      return Found.takeError();
    consumeError(Found.takeError());
    return add(Entry{Path, {}}, *Start);
  }
  if (!IsFolder)
    return add(Found->entriesFor(Path), *Start);
  Expected<std::vector<Entry>> Below =
      entriesBelow(*Found, canonicalPath(Path));
  return Below ? add(*Below, *Start) : Below.takeError();
}

Error Selection::addAll() {
  std::string Folder = absolutePath(".");
  Expected<const Settings &> Start = settingsFor(Folder, Call);
  if (!Start)
    return Start.takeError();
  Expected<const Database &> Found = open(Folder, *Start);
  return Found ? add(Found->entries(), *Start) : Found.takeError();
}

Error Selection::add(ArrayRef<Entry> Entries, const Settings &Start) {
  for (const Entry &Source : Entries) {
    // A database may reach the file by way of the build folder and `..`. A
    // generated file may lie outside the project, with no settings above it.
    Expected<const Settings &> Chosen =
        settingsFor(sys::path::parent_path(absolutePath(Source.File)), Start);
    if (!Chosen)
      return Chosen.takeError();
    Items.push_back({Source, &*Chosen});
  }
  return Error::success();
}

Expected<const Settings &> Selection::settingsFor(StringRef Folder,
                                                  const Settings &Otherwise) {
  std::string Path = Settings::findAbove(Folder);
  if (Path.empty())
    return Otherwise;
  if (auto Known = SettingsByFile.find(Path); Known != SettingsByFile.end())
    return Known->second;
  Expected<Settings> Loaded = Settings::load(Path);
  if (!Loaded)
    return Loaded.takeError();
  return SettingsByFile[Path] = Loaded->followedBy(Call);
}

Expected<const Database &> Selection::open(StringRef Folder,
                                           const Settings &Chosen) {
  Expected<std::string> Path =
      locateDatabase(Chosen.Database.value_or(""), Folder);
  if (!Path)
    return Path.takeError();
  if (auto Known = Databases.find(*Path); Known != Databases.end())
    return Known->second;
  Expected<Database> Loaded = Database::load(*Path);
  if (!Loaded)
    return explainDatabase(toString(Loaded.takeError()));
  if (Loaded->entries().empty())
    return explainDatabase("'" + *Path + "' has no entries");
  return Databases[*Path] = std::move(*Loaded);
}

} // namespace f16
