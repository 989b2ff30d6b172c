//===- Flags.cpp - Splitting a dxc command line into flags ----------------===//

#include "Flags.h"
#include "Job.h"
#include "clang-f16/Basic/Options.h"
#include "clang-f16/HLSL/Dxc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace f16::dxc {
namespace {

/// Where a flag's value is: nowhere, joined to it, joined or in the next
/// argument, or in the next two.
enum Form { Plain, Joined, Valued, Pair };

struct FlagInfo {
  Flag Id;
  StringLiteral Name;
  Form Kind;
  StringLiteral Value, CC1, Help;
};

constexpr FlagInfo Table[] = {
#define FLAG(Id, Name, Form, Value, CC1, Help)                                 \
  {Flag::Id, Name, Form, Value, CC1, Help},
#include "Flags.def"
};

/// The first row that fits \p Text, which has lost its prefix.
const FlagInfo *findFlag(StringRef Text) {
  const FlagInfo *Found = find_if(Table, [&](const FlagInfo &Row) {
    return Row.Kind == Plain || Row.Kind == Pair ? Text == Row.Name
                                                 : Text.starts_with(Row.Name);
  });
  return Found == std::end(Table) ? nullptr : Found;
}

void record(const FlagInfo &Row, const std::string &Value, CommandLine &Line) {
  Line.Values[Row.Id] = Value;
  if (Row.Id == Flag::Frontend)
    Line.CC1.push_back(Value);
  if (Row.CC1.empty())
    return;
  for (StringRef Part : split(Row.CC1, ' '))
    Line.CC1.emplace_back(Part == "@" ? StringRef(hlsl::ShaderJobFlag) : Part);
  Line.CC1.back() += Value;
}

} // namespace

Expected<CommandLine> parse(ArrayRef<const char *> Args) {
  CommandLine Line;
  while (!Args.empty()) {
    StringRef Arg = Args.consume_front();
    if (Arg.starts_with("--driver-mode="))
      continue;
    if (Options().parse(Arg)) {
      Line.CC1.emplace_back(Arg);
      continue;
    }

    // A slash begins a flag, unless it begins the path of a file.
    bool Dash = Arg.starts_with("-") && Arg != "-";
    bool Slash = Arg.starts_with("/") && !sys::fs::is_regular_file(Arg);
    const FlagInfo *Row = Dash || Slash ? findFlag(Arg.drop_front()) : nullptr;
    if (!Row) {
      bool IsFlag =
          Dash || (Slash && Arg.drop_front().find_first_of("/.") == Arg.npos);
      (IsFlag ? Line.UnknownFlags : Line.Inputs).emplace_back(Arg);
      continue;
    }

    StringRef Value = Arg.drop_front(1 + Row->Name.size());
    size_t Following =
        Row->Kind == Pair ? 2 : Row->Kind == Valued && Value.empty();
    if (Args.size() < Following)
      return createStringError("'" + Arg + "' needs " + Row->Value);
    record(*Row,
           Following
               ? join(SmallVector<StringRef>(Args.take_front(Following)), ",")
               : Value.str(),
           Line);
    Args = Args.drop_front(Following);
  }
  return Line;
}

} // namespace f16::dxc

void f16::printDxcFlags(raw_ostream &OS) {
  for (const dxc::FlagInfo &Row : dxc::Table)
    OS << formatv(
        "  -{0,-30} {1}\n",
        (Row.Name + (Row.Kind == dxc::Joined ? "" : " ") + Row.Value).str(),
        Row.Help);
}
