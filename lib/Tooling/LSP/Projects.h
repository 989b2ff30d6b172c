//===- Projects.h - The files that say how a buffer is read -----*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_LSP_PROJECTS_H
#define CLANG_F16_TOOLING_LSP_PROJECTS_H

#include "../Analysis/Baseline.h"
#include "../Settings/Settings.h"
#include "Stamp.h"
#include "llvm/ADT/FunctionExtras.h"

namespace f16 {

/// What holds for one source file.
struct Project {
  Settings Chosen;
  const Database &Commands;
  const Baseline &Known;
  /// Of the three files. One that is neither named nor found has no path.
  std::vector<Stamp> Stamps;
};

/// Reads each file again when it changes. One that breaks, as while it is
/// written, keeps its last good contents.
class Projects {
public:
  /// \p Call is the command line's settings. \p Complain is told once of each
  /// broken version of a file.
  Projects(Settings Call, llvm::unique_function<void(llvm::Error)> Complain)
      : Call(std::move(Call)), Complain(std::move(Complain)) {}

  /// Its references live as long as this, and a later call may renew what they
  /// refer to.
  Project find(llvm::StringRef File);

private:
  template <typename T>
  using Cache = std::map<std::string, std::pair<Stamp, T>>;
  template <typename T> const T &load(Cache<T> &Files, const Stamp &File);

  Settings Call;
  llvm::unique_function<void(llvm::Error)> Complain;
  Cache<Settings> SettingsFiles;
  Cache<Database> Databases;
  Cache<Baseline> Baselines;
};

} // namespace f16

#endif
