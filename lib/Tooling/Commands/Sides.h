//===- Sides.h - The front-end jobs of an entry -----------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_COMMANDS_SIDES_H
#define CLANG_F16_TOOLING_COMMANDS_SIDES_H

#include "../Records.h"
#include "../Settings/Settings.h"

namespace f16 {

/// One reading of a file: for the host, or for one GPU architecture.
struct Side {
  std::string File;
  std::string Directory;
  std::string Name;              ///< "host", "sm_80"; empty if it is alone.
  std::vector<std::string> Args; ///< What follows -cc1.
  bool Foreign = false;          ///< As in Translation.
  bool OnlyF16 = false; ///< Reports our warnings alone, past any errors.

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.File, Self.Directory, Self.Name, Self.Args,
                    Self.Foreign, Self.OnlyF16);
  }
};

struct Plan {
  /// Empty after an error, and for a language that we do not check.
  std::vector<Side> Sides;
  std::vector<std::string> Errors;

  bool isSkipped() const { return Sides.empty() && Errors.empty(); }

  template <typename T> static auto fields(T &Self) {
    return std::tie(Self.Sides, Self.Errors);
  }
};

/// Asks Clang's driver what it would run for \p Source, and runs none of it.
/// This changes the working directory, so it belongs in a ProcessPool.
Plan planSides(const Entry &Source, const Settings &Chosen);

/// Whether the diagnostic \p ID rejects a flag that Clang can do without.
bool rejectsFlag(unsigned ID);

} // namespace f16

#endif
