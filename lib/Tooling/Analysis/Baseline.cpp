//===- Baseline.cpp - Warnings that a project already knows of ------------===//

#include "Baseline.h"
#include "../BoundedJSON.h"
#include "../Commands/Database.h"
#include "../UserFile.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>

using namespace llvm;
namespace fs = std::filesystem;

namespace f16 {
namespace {

constexpr int Version = 1;
constexpr uint64_t MaxFileBytes = 64 << 20;

std::string withoutSpace(std::string Text) {
  erase_if(Text, isSpace);
  return Text;
}

/// Paths start here, so that the baseline holds in any checkout.
fs::path folderOf(StringRef Path) {
  return fs::path(canonicalPath(Path)).parent_path();
}

/// A file that shares only the root with \p Folder, such as a library's header
/// in /opt, does not move with the checkout.
fs::path spell(const fs::path &File, const fs::path &Folder) {
  bool IsApart =
      Folder.has_relative_path() && File.has_relative_path() &&
      *File.relative_path().begin() != *Folder.relative_path().begin();
  return IsApart ? File : File.lexically_relative(Folder);
}

Error checkKeys(const json::Object &Fields, ArrayRef<StringRef> Known) {
  for (StringRef Key : make_first_range(Fields))
    if (!is_contained(Known, Key))
      return createStringError("unknown key '" + Key + "'");
  return Error::success();
}

Expected<const json::Array &> findRecords(const json::Value &Document) {
  const json::Object *Top = Document.getAsObject();
  std::optional<int64_t> Stored =
      Top ? Top->getInteger("version") : std::nullopt;
  if (Stored && Stored != Version)
    return createStringError("this clang-f16 reads baselines of version " +
                             Twine(Version) + ", not " + Twine(*Stored));
  const json::Array *Items = Stored ? Top->getArray("findings") : nullptr;
  if (!Items)
    return createStringError("not a baseline: it needs a number 'version' and "
                             "an array 'findings'");
  if (Error Failure = checkKeys(*Top, {"version", "findings"}))
    return Failure;
  return *Items;
}

/// Fills in the fields of \p F that a record holds, with the path as written.
Error readRecord(const json::Value &Item, Finding &F) {
  json::Path::Root Root("finding");
  json::ObjectMapper Fields(Item, Root);
  if (!Fields || !Fields.map("file", F.Where.File) ||
      !Fields.map("name", F.Name) || !Fields.map("text", F.Source.Line) ||
      !Fields.mapOptional("above", F.Source.Above))
    return Root.getError();
  return checkKeys(*Item.getAsObject(), {"file", "name", "text", "above"});
}

/// The records of one key that no finding has taken.
struct Unused {
  explicit Unused(ArrayRef<Excerpt> All) : Total(All.size()) {
    for (const Excerpt &Record : All)
      ++ByLineAbove[withoutSpace(Record.Above)];
  }

  bool take(const Excerpt &Source, bool NeedsLineAbove) {
    size_t &Alike = ByLineAbove[withoutSpace(Source.Above)];
    if (Total == 0 || (NeedsLineAbove && Alike == 0))
      return false;
    Alike -= Alike != 0;
    --Total;
    return true;
  }

  size_t Total;
  std::map<std::string, size_t> ByLineAbove;
};

} // namespace

Expected<Baseline> Baseline::load(StringRef Path) {
  Expected<std::string> Text = readUserFile(Path, MaxFileBytes);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Parsed = parseBoundedJSON(*Text);
  if (!Parsed)
    return refuseFile(Path, "not valid JSON: " + toString(Parsed.takeError()));
  Expected<const json::Array &> Items = findRecords(*Parsed);
  if (!Items)
    return createFileError(Path, Items.takeError());

  Baseline Result;
  fs::path Folder = folderOf(Path);
  std::map<std::string, std::string> Resolved;
  for (auto [Index, Item] : enumerate(*Items)) {
    Finding F;
    if (Error Failure = readRecord(Item, F))
      return refuseFile(Path, "finding " + Twine(Index + 1) + ": " +
                                  toString(std::move(Failure)));
    std::string &File = Resolved[F.Where.File];
    if (File.empty())
      File = canonicalPath((Folder / F.Where.File).string());
    F.Where.File = File;
    Result.Records[keyOf(F)].push_back(F.Source);
  }
  return Result;
}

Error Baseline::save(StringRef Path) const {
  fs::path Folder = folderOf(Path);
  std::string Text;
  raw_string_ostream Stream(Text);
  json::OStream Out(Stream, /*IndentSize=*/2);
  // In the order of the keys, so that moving a line leaves the file as it is.
  Out.object([&] {
    Out.attribute("version", Version);
    Out.attributeArray("findings", [&] {
      for (const auto &Group : Records)
        for (const Excerpt &Record : Group.second)
          Out.object([&] {
            const auto &[File, Name, Line] = Group.first;
            Out.attribute("file", spell(File, Folder).string());
            Out.attribute("name", Name);
            Out.attribute("text", Record.Line);
            Out.attribute("above", Record.Above);
          });
    });
  });
  Text += '\n';
  if (Text.size() > MaxFileBytes)
    return refuseFile(Path, "it would be larger than " + Twine(MaxFileBytes) +
                                " bytes");
  if (Error Failure = replaceFile(canonicalPath(Path), Text))
    return refuseFile(Path, "not written: " + toString(std::move(Failure)));
  return Error::success();
}

void Baseline::learn(std::vector<Finding> Findings) {
  removeKnown(Findings);
  for (const Finding &F : Findings)
    if (!F.Name.empty())
      Records[keyOf(F)].push_back(F.Source);
}

void Baseline::forget(function_ref<bool(const std::string &)> IsStale) {
  for (auto Group = Records.begin(); Group != Records.end();)
    Group = IsStale(std::get<0>(Group->first)) ? Records.erase(Group)
                                               : std::next(Group);
}

size_t Baseline::removeKnown(std::vector<Finding> &Findings) const {
  std::map<const Key *, Unused> Left;
  size_t Before = Findings.size();
  // First those that kept the line above, so that a new copy of a known line is
  // the one reported.
  for (bool NeedsLineAbove : {true, false})
    erase_if(Findings, [&](const Finding &F) {
      auto Group = Records.find(keyOf(F));
      return !F.Name.empty() && Group != Records.end() &&
             Left.try_emplace(&Group->first, Group->second)
                 .first->second.take(F.Source, NeedsLineAbove);
    });
  return Before - Findings.size();
}

Baseline::Key Baseline::keyOf(const Finding &F) {
  return {F.Where.File, F.Name, withoutSpace(F.Source.Line)};
}

} // namespace f16
