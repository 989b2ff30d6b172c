//===- Finding.cpp - Diagnostics that outlive their compilation -----------===//

#include "Finding.h"
#include "../Commands/Database.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace f16 {

Finding makeFailure(StringRef File, StringRef SideName, const Twine &Cause) {
  Finding F;
  F.Where.File = canonicalPath(File);
  F.Message = Cause.str();
  if (!SideName.empty())
    F.Message += (" when reading for " + SideName).str();
  F.Text = F.Where.File + ": error: " + F.Message + "\n";
  return F;
}

uint64_t hashText(StringRef Text) { return xxh3_64bits(Text); }

void FindingSet::add(Finding F, uint64_t Rank) {
  auto [Place, IsNew] =
      Findings.try_emplace({F.Where.File, F.Where.Begin.Offset, F.Message});
  auto &[Kept, KeptRank] = Place->second;
  if (IsNew || std::pair(!F.IsError, Rank) < std::pair(!Kept.IsError, KeptRank))
    Place->second = {std::move(F), Rank};
}

std::vector<Finding> FindingSet::take() {
  std::vector<Finding> Result;
  for (auto &[Kept, Rank] : make_second_range(Findings))
    Result.push_back(std::move(Kept));
  Findings.clear();
  return Result;
}

} // namespace f16
