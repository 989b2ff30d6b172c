//===- Fix.cpp - Applying fix-its to files --------------------------------===//

#include "Fix.h"
#include "../UserFile.h"
#include "clang/Tooling/Core/Replacement.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include <set>

using namespace llvm;
using clang::tooling::Replacement;

namespace f16 {
namespace {

/// The accepted fixes of one file.
struct Changes {
  clang::tooling::Replacements Edits;
  std::set<uint64_t> Hashes; ///< Of the contents that the edits were made for.
  std::vector<const Finding *> Findings;

  /// Takes all of the edits of \p F, or none.
  void add(const Finding &F) {
    clang::tooling::Replacements Merged = Edits;
    for (const Edit &E : F.Fix) {
      uint64_t Begin = E.Where.Begin.Offset;
      Replacement R(E.Where.File, Begin, E.Where.End.Offset - Begin, E.Text);
      if (!is_contained(Edits, R) && errorToBool(Merged.add(R)))
        return;
    }
    Edits = std::move(Merged);
    Hashes.insert(F.Fix.front().FileHash);
    Findings.push_back(&F);
  }
};

Error apply(const std::string &Path, const Changes &C) {
  auto Old = MemoryBuffer::getFile(Path);
  if (!Old)
    return errorCodeToError(Old.getError());
  if (StringRef Text = (*Old)->getBuffer();
      hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return createStringError("it is in UTF-16; save it as UTF-8");
  if (C.Hashes != std::set{hashText((*Old)->getBuffer())})
    return createStringError("it changed during the check");
  Expected<std::string> New =
      applyAllReplacements((*Old)->getBuffer(), C.Edits);
  return New ? replaceFile(Path, *New) : New.takeError();
}

} // namespace

FixResult applyFixes(ArrayRef<Finding> Findings) {
  std::map<std::string, Changes> Files;
  for (const Finding &F : Findings)
    if (StringRef(F.Name).starts_with("f16-") && !F.Fix.empty())
      Files[F.Fix.front().Where.File].add(F);

  FixResult Result;
  for (const auto &[Path, C] : Files) {
    if (C.Findings.empty())
      continue;
    if (Error Failure = apply(Path, C))
      Result.Failures.push_back(
          makeFailure(Path, "", "not fixed: " + toString(std::move(Failure))));
    else
      append_range(Result.Fixed, C.Findings);
  }
  return Result;
}

} // namespace f16
