//===- Projects.cpp - The files that say how a buffer is read -------------===//

#include "Projects.h"
#include "../Subcommand.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace f16 {

template <typename T>
const T &Projects::load(Cache<T> &Files, const Stamp &File) {
  auto &[Loaded, Contents] = Files[File.Path];
  if (Loaded == File)
    return Contents;
  Loaded = File;
  if (Expected<T> New = T::load(File.Path))
    Contents = std::move(*New);
  else if (std::is_same_v<T, Database>)
    Complain(explainDatabase(toString(New.takeError())));
  else
    Complain(New.takeError());
  return Contents;
}

Project Projects::find(StringRef File) {
  StringRef Folder = sys::path::parent_path(File);
  Stamp SettingsFile(Settings::findAbove(Folder));
  Settings Chosen = load(SettingsFiles, SettingsFile).followedBy(Call);
  std::string Named = Chosen.Database.value_or("");
  Stamp DatabaseFile((Named.empty()
                          ? Database::findAbove(Folder)
                          : expectedToOptional(findNamedDatabase(Named)))
                         .value_or(""));
  Stamp BaselineFile(Chosen.Baseline.value_or(""));
  return {std::move(Chosen),
          load(Databases, DatabaseFile),
          load(Baselines, BaselineFile),
          {SettingsFile, DatabaseFile, BaselineFile}};
}

} // namespace f16
