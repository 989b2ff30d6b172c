//===- Database.cpp - Finding and reading compile_commands.json -----------===//

#include "Database.h"
#include "../BoundedJSON.h"
#include "../UserFile.h"
#include "Translate.h"
#include "clang-f16/HLSL/SourceFiles.h"
#include "clang/Driver/Types.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;
namespace types = clang::driver::types;

namespace f16 {
namespace {

/// How many of the nearest sources are read to find one that includes a header.
constexpr size_t SourcesSearched = 256;

std::string resolve(StringRef Base, StringRef Path) {
  SmallString<256> Result(Path);
  sys::path::make_absolute(Base, Result);
  sys::path::remove_dots(Result);
  return Result.str().str();
}

/// The language that a file's name or an editor implies, or TY_INVALID where
/// several are possible, as for a .h file.
types::ID impliedLanguage(StringRef Path, StringRef LanguageId) {
  return StringSwitch<types::ID>(sys::path::extension(Path))
      .Cases({".cu", ".cuh"}, types::TY_CUDA)
      .Case(".hip", types::TY_HIP)
      .Cases({".hlsl", ".hlsli"}, types::TY_HLSL)
      .Case(".c", types::TY_C)
      .Default(StringSwitch<types::ID>(LanguageId)
                   .Cases({"cuda", "cuda-cpp"}, types::TY_CUDA)
                   .Case("hip", types::TY_HIP)
                   .Case("hlsl", types::TY_HLSL)
                   .Default(types::isCXX(types::lookupTypeForExtension(
                                sys::path::extension(Path).substr(1)))
                                ? types::TY_CXX
                                : types::TY_INVALID));
}

/// Whether a command for the language \p Source suits a file in \p Wanted.
bool suits(types::ID Source, types::ID Wanted) {
  switch (Wanted) {
  case types::TY_INVALID:
    return types::isDerivedFromC(Source) || Source == types::TY_HLSL;
  case types::TY_CUDA:
    return types::isCuda(Source) || types::isHIP(Source);
  case types::TY_CXX:
    return types::isCXX(Source);
  default:
    return Source == Wanted;
  }
}

size_t sharedFolders(StringRef A, StringRef B) {
  return std::count(A.begin(),
                    std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first,
                    '/');
}

bool seemsToInclude(StringRef Source, StringRef Header) {
  auto Text = hlsl::decodeSource(MemoryBuffer::getFile(Source));
  return Text &&
         any_of(ArrayRef({"\"{0}\"", "/{0}\"", "\\{0}\"", "<{0}>", "/{0}>"}),
                [&](const char *Form) {
                  return (*Text)->getBuffer().contains(
                      formatv(Form, sys::path::filename(Header)).str());
                });
}

Entry defaultEntry(StringRef Path, types::ID Language) {
  std::vector<std::string> Command;
  if (Language == types::TY_HLSL)
    Command = {"dxc", "-T", "lib_6_6", "-enable-16bit-types", "-fguess-stage"};
  else
    Command = {"clang", "-x",
               types::getTypeName(Language == types::TY_INVALID ? types::TY_CXX
                                                                : Language)};
  Command.push_back(Path.str());
  // An editor may hold a file whose folder is not made yet.
  StringRef Directory = sys::path::parent_path(Path);
  return {
      Path.str(),
      {sys::fs::is_directory(Directory) ? Directory : "/", Path, Command, ""}};
}

/// libTooling refuses a key that it does not know, and reads null as a word.
void dropUnusedKeys(json::Value &Document) {
  json::Array *All = Document.getAsArray();
  if (!All)
    return;
  for (json::Value &Item : *All) {
    json::Object *Fields = Item.getAsObject();
    if (!Fields)
      continue;
    json::Object Kept;
    for (StringRef Key : {"directory", "file", "command", "arguments"})
      if (json::Value *Value = Fields->get(Key); Value && !Value->getAsNull())
        Kept[Key] = std::move(*Value);
    *Fields = std::move(Kept);
  }
}

/// Ninja records a custom command, such as a shader's, as `cd DIR && A && B`.
/// This keeps A.
void unchain(tooling::CompileCommand &Command) {
  ArrayRef<std::string> Line = Command.CommandLine;
  if (Line.size() > 3 && Line[0] == "cd" && Line[2] == "&&") {
    Command.Directory = resolve(Command.Directory, Line[1]);
    Line = Line.drop_front(3);
  }
  Command.CommandLine =
      Line.take_until([](StringRef Word) { return Word == "&&"; }).vec();
}

} // namespace

std::optional<std::string> Database::findIn(StringRef Directory) {
  for (StringRef Name :
       {"compile_commands.json", "build/compile_commands.json"})
    if (std::string Path = resolve(Directory, Name); sys::fs::exists(Path))
      return Path;
  return std::nullopt;
}

std::optional<std::string> Database::findAbove(StringRef Directory) {
  for (; !Directory.empty(); Directory = sys::path::parent_path(Directory))
    if (std::optional<std::string> Path = findIn(Directory))
      return Path;
  return std::nullopt;
}

Expected<Database> Database::load(StringRef Path) {
  Expected<std::string> Text = readUserFile(Path);
  if (!Text)
    return Text.takeError();

  // libTooling reads YAML: it takes a truncated file for a shorter one, and
  // garbles escaped surrogate pairs. So it gets JSON that we have rewritten.
  Expected<json::Value> Parsed = parseBoundedJSON(*Text);
  if (!Parsed)
    return refuseFile(Path, "not valid JSON: " + toString(Parsed.takeError()));
  dropUnusedKeys(*Parsed);
  std::string Cause;
  auto Commands = tooling::JSONCompilationDatabase::loadFromBuffer(
      formatv("{0:1}", *Parsed).str(), Cause,
      tooling::JSONCommandLineSyntax::Gnu);
  if (!Commands)
    return refuseFile(Path, "not a compilation database: " + Cause);

  Database Result;
  for (tooling::CompileCommand &Command : Commands->getAllCompileCommands()) {
    // Ninja lists its phony targets too.
    if (all_of(Command.CommandLine, std::mem_fn(&std::string::empty)))
      continue;
    Command.Directory =
        resolve(sys::path::parent_path(Path), Command.Directory);
    Command.Filename = resolve(Command.Directory, Command.Filename);
    unchain(Command);
    Result.CanonicalPaths.push_back(canonicalPath(Command.Filename));
    Result.Entries.push_back({Command.Filename, Command});
  }
  return Result;
}

std::vector<Entry> Database::entriesFor(StringRef Path,
                                        StringRef LanguageId) const {
  std::string Canonical = canonicalPath(Path);
  std::vector<Entry> Own;
  for (auto [Candidate, Name] : zip(Entries, CanonicalPaths))
    if (Name == Canonical)
      Own.push_back(Candidate);
  if (!Own.empty())
    return Own;

  // libTooling's own inference knows neither nvcc's flags nor .hlsli files.
  types::ID Wanted = impliedLanguage(Path, LanguageId);
  std::vector<std::pair<size_t, const Entry *>> Near;
  for (auto [Candidate, Name] : zip(Entries, CanonicalPaths)) {
    types::ID Language = sourceLanguage(Candidate.Command);
    if (!suits(Language, Wanted))
      continue;
    // The same name counts most, then the folder, then the very language.
    bool SameStem = sys::path::stem(Name) == sys::path::stem(Path);
    Near.emplace_back(SameStem * 1024 + sharedFolders(Name, Canonical) * 2 +
                          (Language == Wanted),
                      &Candidate);
  }
  if (Near.empty())
    return {defaultEntry(Path, Wanted)};
  sort(Near, [](auto &A, auto &B) {
    return std::tie(B.first, A.second) < std::tie(A.first, B.second);
  });
  if (isHeader(Path))
    for (auto [Score, Source] : ArrayRef(Near).take_front(SourcesSearched))
      if (seemsToInclude(Source->File, Path))
        return {{Path.str(), Source->Command}};
  return {{Path.str(), Near.front().second->Command}};
}

std::string canonicalPath(StringRef Path) {
  SmallString<256> Result;
  if (sys::fs::real_path(Path, Result)) {
    Result = Path;
    consumeError(errorCodeToError(sys::fs::make_absolute(Result)));
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  }
  return Result.str().str();
}

bool isHeader(StringRef Path) {
  return !is_contained({".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".cppm",
                        ".m", ".mm", ".cu", ".hip", ".hlsl"},
                       sys::path::extension(Path));
}

} // namespace f16
