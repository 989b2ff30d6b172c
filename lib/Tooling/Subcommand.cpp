//===- Subcommand.cpp - The command lines of check and lsp ----------------===//

#include "Subcommand.h"
#include "Commands/Database.h"
#include "clang-f16/Basic/Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace f16 {

OwnOptions::OwnOptions() : cl::OptionCategory("Options") {
  auto &Registered = cl::getRegisteredOptions();
  for (cl::Option *Option : to_vector(make_second_range(Registered)))
    if (!is_contained({"help", "h", "version"}, Option->ArgStr))
      Option->removeArgument();
}

bool parseArguments(StringRef Command, StringRef Overview,
                    ArrayRef<const char *> Args) {
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "clang-f16 version " << version() << '\n'; });

  std::string Name = ("clang-f16 " + Command).str();
  SmallVector<const char *> Argv = {Name.c_str()};
  append_range(Argv, Args);
  return cl::ParseCommandLineOptions(Argv.size(), Argv.data(), Overview,
                                     &errs());
}

int wrongCall(Error Failure) {
  WithColor::error(errs(), "clang-f16") << toString(std::move(Failure)) << '\n';
  return WrongCallStatus;
}

Expected<std::string> findNamedDatabase(StringRef Argument) {
  std::string Path = absolutePath(Argument);
  if (sys::fs::is_regular_file(Path))
    return Path;
  if (!sys::fs::exists(Path))
    return explainDatabase("no compile_commands.json: '" + Path +
                           "' does not exist");
  if (std::optional<std::string> Found = Database::findIn(Path))
    return *Found;
  return explainDatabase("no compile_commands.json in '" + Path +
                         "' or in build/ there");
}

Error explainDatabase(const Twine &Problem) {
  return createStringError(
      Problem + "\nTo make one, run `cmake -B build "
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON` or, for another build "
                "system, `bear -- make`. Name its folder with -p.");
}

std::string absolutePath(StringRef Path) {
  SmallString<256> Result(Path);
  consumeError(errorCodeToError(sys::fs::make_absolute(Result)));
  sys::path::remove_dots(Result);
  // Only the file system knows where `..` leads after a link.
  if (is_contained(make_range(sys::path::begin(Result), sys::path::end(Result)),
                   ".."))
    return canonicalPath(Result);
  return Result.str().str();
}

} // namespace f16
