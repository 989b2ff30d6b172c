//===- File.cpp - Finding and reading .clang-f16 --------------------------===//

#include "../Subcommand.h"
#include "../UserFile.h"
#include "Settings.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;

namespace f16 {
namespace {

constexpr StringLiteral FileName = ".clang-f16";
constexpr unsigned Version = 1;
/// This also bounds the nesting, through which the YAML reader recurses.
constexpr size_t MaxFileBytes = 16 << 10;
/// Stands for the file's folder, as in Clang's configuration files.
constexpr StringLiteral FolderToken = "<CFGDIR>";

/// The file as it is written.
struct Keys {
  std::string Database, Baseline;
  bool OnlyF16 = false;
  std::vector<std::string> Warnings, ExtraArgs, ExtraArgsBefore;

  StringRef LastKey = "Version"; ///< The one being read.
  std::string Fault;             ///< The first that the reader met.
};

} // namespace
} // namespace f16

template <> struct llvm::yaml::MappingTraits<f16::Keys> {
  static void mapping(IO &In, f16::Keys &Result) {
    // First, since it explains why a later version's keys are unknown.
    unsigned Stored = f16::Version;
    In.mapRequired("Version", Stored);
    if (Stored != f16::Version)
      return In.setError("this clang-f16 reads settings of version " +
                         Twine(f16::Version) + ", not " + Twine(Stored));
    auto Read = [&](const char *Key, auto &Value) {
      Result.LastKey = Key;
      In.mapOptional(Key, Value);
    };
    Read("Database", Result.Database);
    Read("Baseline", Result.Baseline);
    Read("OnlyF16", Result.OnlyF16);
    Read("Warnings", Result.Warnings);
    Read("ExtraArgs", Result.ExtraArgs);
    Read("ExtraArgsBefore", Result.ExtraArgsBefore);
  }
};

namespace f16 {
namespace {

std::string describe(const SMDiagnostic &Fault, StringRef Key) {
  constexpr size_t MaxQuotedBytes = 80;
  // The reader's words for these two mislead, and it places a missing value on
  // the next line.
  if (Fault.getMessage() == "not a sequence")
    return formatv("'{0}' takes a list, as in [a, b]", Key);
  if (Fault.getMessage() == "unexpected scalar")
    return formatv("a value of '{0}' is missing or nested", Key);
  return formatv("line {0}: {1}\n  {2}", Fault.getLineNo(), Fault.getMessage(),
                 Fault.getLineContents().take_front(MaxQuotedBytes));
}

Expected<Keys> readKeys(StringRef Text) {
  auto KeepFirst = [](const SMDiagnostic &Fault, void *Context) {
    if (auto &Read = *static_cast<Keys *>(Context); Read.Fault.empty())
      Read.Fault = describe(Fault, Read.LastKey);
  };
  Keys Result;
  yaml::Input In(Text, /*Ctxt=*/nullptr, KeepFirst, &Result);
  In >> Result;
  if (!Result.Fault.empty())
    return createStringError(Result.Fault);
  if (In.error())
    return createStringError("it is empty, and needs at least 'Version: 1'");
  if ((In.nextDocument() && In.setCurrentDocument()) || In.error())
    return createStringError("it holds more than one YAML document");
  return Result;
}

std::vector<std::string> expandFolder(std::vector<std::string> Flags,
                                      StringRef Folder) {
  for (std::string &Flag : Flags)
    Flag = join(split(Flag, FolderToken), Folder);
  return Flags;
}

Expected<Settings> interpret(const Keys &Written, StringRef Folder) {
  auto Resolve = [&](StringRef Path) -> std::string {
    SmallString<256> Whole(Path);
    sys::path::make_absolute(Folder, Whole);
    return Path.empty() ? "" : absolutePath(Whole);
  };
  Settings Result{Resolve(Written.Database),
                  Resolve(Written.Baseline),
                  Written.OnlyF16,
                  {}};
  if (Error Failure =
          Result.addBefore(expandFolder(Written.ExtraArgsBefore, Folder)))
    return Failure;
  if (Error Failure = Result.addAfter(expandFolder(Written.ExtraArgs, Folder)))
    return Failure;
  if (Error Failure = Result.addWarnings(Written.Warnings))
    return Failure;
  return Result;
}

} // namespace

std::string Settings::findAbove(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    SmallString<256> Path(Folder);
    sys::path::append(Path, FileName);
    if (sys::fs::is_regular_file(Path))
      return Path.str().str();
  }
  return "";
}

Expected<Settings> Settings::load(StringRef Path) {
  Expected<std::string> Text = readUserFile(Path, MaxFileBytes);
  if (!Text)
    return Text.takeError();
  Expected<Keys> Written = readKeys(*Text);
  Expected<Settings> Result =
      Written ? interpret(*Written, sys::path::parent_path(Path))
              : Written.takeError();
  if (!Result)
    return createFileError(Path, Result.takeError());
  return Result;
}

} // namespace f16
