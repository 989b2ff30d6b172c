//===- Flags.cpp - The settings on the command line -----------------------===//

#include "Flags.h"
#include "../Subcommand.h"

using namespace llvm;

namespace f16 {
namespace {

std::optional<std::string> pathOf(const cl::opt<std::string> &Flag) {
  if (!Flag.getNumOccurrences())
    return std::nullopt;
  return Flag.empty() ? "" : absolutePath(Flag);
}

} // namespace

SettingsFlags::SettingsFlags(cl::OptionCategory &Category)
    : Database(
          "p",
          cl::desc("The folder of compile_commands.json (default: search)"),
          cl::value_desc("dir"), cl::cat(Category)),
      Baseline("baseline", cl::desc("Leave out the warnings that it records"),
               cl::value_desc("file"), cl::cat(Category)),
      OnlyF16("only-f16",
              cl::desc("Report only the f16 warnings, and read on past errors"),
              cl::cat(Category)),
      Warnings("W", cl::desc("As in Clang: -Wno-f16-divergence, -Werror=f16"),
               cl::value_desc("warning"), cl::Prefix, cl::cat(Category)),
      ExtraArgs("extra-arg",
                cl::desc("Add a flag of Clang's after each command's own"),
                cl::value_desc("flag"), cl::cat(Category)),
      ExtraArgsBefore(
          "extra-arg-before",
          cl::desc("Add a flag of Clang's before each command's own"),
          cl::value_desc("flag"), cl::cat(Category)) {}

Expected<Settings> SettingsFlags::get() const {
  Settings Result{pathOf(Database), pathOf(Baseline), std::nullopt, {}};
  if (OnlyF16.getNumOccurrences())
    Result.OnlyF16 = OnlyF16.getValue();
  if (Error Failure = Result.addBefore(ExtraArgsBefore))
    return Failure;
  if (Error Failure = Result.addAfter(ExtraArgs))
    return Failure;
  for (const std::string &Name : Warnings)
    if (Error Failure = Result.addWarnings("-W" + Name))
      return Failure;
  return Result;
}

} // namespace f16
