//===- Baselines.cpp - The baselines of one run of check ------------------===//

#include "Baselines.h"
#include "../UserFile.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace f16 {

Expected<Baselines> Baselines::load(ArrayRef<Selection::Item> Items,
                                    bool Writing) {
  Baselines Result;
  for (const Selection::Item &Item : Items)
    if (std::string Path = Item.Chosen->Baseline.value_or(""); !Path.empty())
      Result.ByPath.try_emplace(Path);
  if (Writing && Result.ByPath.empty())
    return createStringError("--write-baseline needs a file; name it with "
                             "--baseline or in .clang-f16");
  if (Writing && Result.ByPath.size() > 1)
    return createStringError("these files have several baselines, such as '" +
                             Result.ByPath.begin()->first + "' and '" +
                             Result.ByPath.rbegin()->first +
                             "'; write one at a time");

  for (auto &[Path, Known] : Result.ByPath) {
    if (sys::fs::exists(Path)) {
      // For writing too, or a slip would replace some other file.
      if (Error Failure = Baseline::load(Path).moveInto(Known))
        return Failure;
    } else if (!Writing) {
      return refuseFile(Path, "no such baseline; --write-baseline makes it");
    } else if (!sys::fs::is_directory(sys::path::parent_path(Path))) {
      return refuseFile(Path, "its folder does not exist");
    }
  }
  return Result;
}

Error Baselines::write(const BatchResult &Work, bool IsWhole) {
  F16_ASSERT(ByPath.size() == 1, "they were not loaded for writing");
  auto &[Path, Known] = *ByPath.begin();
  // An error may hide warnings that are still there. So may a partial run, in a
  // header that other files include too.
  if (none_of(Work.Findings, [](const Finding &F) { return F.Name.empty(); })) {
    std::set<std::string> Read;
    for (const std::string &File : Work.Checked)
      Read.insert(canonicalPath(File));
    Known.forget(
        [&](const std::string &File) { return IsWhole || Read.count(File); });
  }
  Known.learn(Work.Findings);
  return Known.save(Path);
}

size_t Baselines::removeKnown(std::vector<Finding> &Findings) const {
  size_t Removed = 0;
  for (const Baseline &Known : make_second_range(ByPath))
    Removed += Known.removeKnown(Findings);
  return Removed;
}

} // namespace f16
