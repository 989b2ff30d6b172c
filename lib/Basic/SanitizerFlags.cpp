//===- SanitizerFlags.cpp - Our names in -fsanitize= and its kin ----------===//

#include "SanitizerFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace f16::sanitizer;

namespace f16 {
namespace {

struct ListFlag {
  StringLiteral Name;
  CheckSet Request::*Field;
  bool Adds;
};

constexpr ListFlag ListFlags[] = {
    {"-fsanitize", &Request::Enabled, true},
    {"-fno-sanitize", &Request::Enabled, false},
    {"-fsanitize-recover", &Request::Halts, false},
    {"-fno-sanitize-recover", &Request::Halts, true},
    {"-fsanitize-trap", &Request::Traps, true},
    {"-fno-sanitize-trap", &Request::Traps, false},
};

const ListFlag *findListFlag(StringRef Name) {
  const auto *Found =
      find_if(ListFlags, [&](const ListFlag &F) { return F.Name == Name; });
  return Found == std::end(ListFlags) ? nullptr : Found;
}

bool isOurs(StringRef Name) { return checksNamed(Name, AllChecks); }

} // namespace

bool applySanitizerFlag(StringRef Arg, Request &To) {
  auto [Name, List] = Arg.split('=');
  const ListFlag *Flag = findListFlag(Name);
  if (!Flag)
    return false;
  // Only turning on tells the group from all of the checks.
  const bool TurnsOn = Flag->Field == &Request::Enabled && Flag->Adds;
  for (StringRef Item : split(Name == Arg ? "all" : List, ',')) {
    const CheckSet Named =
        Item == "all" && !TurnsOn
            ? AllChecks
            : checksNamed(Item, TurnsOn ? DefaultChecks : AllChecks);
    CheckSet &Field = To.*Flag->Field;
    Field = Flag->Adds ? Field | Named : Field & ~Named;
  }
  return !List.empty() && all_of(split(List, ','), isOurs);
}

const char *withoutOurSanitizers(const char *Arg) {
  auto [Name, List] = StringRef(Arg).split('=');
  if (!findListFlag(Name) || none_of(split(List, ','), isOurs))
    return Arg;
  SmallVector<StringRef> Items(split(List, ','));
  erase_if(Items, isOurs);
  static thread_local BumpPtrAllocator Texts;
  return StringSaver(Texts).save(Name + "=" + join(Items, ",")).data();
}

void appendSanitizerFlags(const Request &Wanted,
                          SmallVectorImpl<const char *> &Flags) {
  constexpr struct {
    const char *Enable, *Halt, *Trap;
  } Spellings[] = {
#define F16_SPELL(Id, Name)                                                    \
  {"-fsanitize=" Name, "-fno-sanitize-recover=" Name, "-fsanitize-trap=" Name},
      F16_SANITIZER_CHECKS(F16_SPELL)
#undef F16_SPELL
  };
  for (Check C : Checks) {
    if (!(Wanted.Enabled & only(C)))
      continue;
    Flags.push_back(Spellings[C].Enable);
    if (Wanted.Halts & only(C))
      Flags.push_back(Spellings[C].Halt);
    if (Wanted.Traps & only(C))
      Flags.push_back(Spellings[C].Trap);
  }
}

} // namespace f16
