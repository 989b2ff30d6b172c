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
    In.mapOptional("Database", Result.Database);
    In.mapOptional("Baseline", Result.Baseline);
    In.mapOptional("OnlyF16", Result.OnlyF16);
    In.mapOptional("Warnings", Result.Warnings);
    In.mapOptional("ExtraArgs", Result.ExtraArgs);
    In.mapOptional("ExtraArgsBefore", Result.ExtraArgsBefore);
  }
};

namespace f16 {
namespace {

void keepFirstFault(const SMDiagnostic &Fault, void *Context) {
  constexpr size_t MaxQuotedBytes = 80;
  StringRef Cause = Fault.getMessage() == "not a sequence"
                        ? "expected a list, as in [a, b]"
                        : Fault.getMessage();
  if (auto &First = *static_cast<std::string *>(Context); First.empty())
    First = formatv("line {0}: {1}\n  {2}", Fault.getLineNo(), Cause,
                    Fault.getLineContents().take_front(MaxQuotedBytes));
}

Expected<Keys> readKeys(StringRef Text) {
  std::string Fault;
  yaml::Input In(Text, /*Ctxt=*/nullptr, keepFirstFault, &Fault);
  Keys Result;
  In >> Result;
  if (Fault.empty() && In.error())
    Fault = "it is empty, and needs at least 'Version: 1'";
  if (Fault.empty() && In.nextDocument() && In.setCurrentDocument())
    Fault = "it holds more than one YAML document";
  if (!Fault.empty())
    return createStringError(Fault);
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
