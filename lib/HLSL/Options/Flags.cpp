//===- Flags.cpp - Splitting a dxc command line into flags ----------------===//

#include "Flags.h"
#include "clang-f16/HLSL/Dxc.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace llvm::opt;

namespace f16::dxc {
namespace {

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "DxcFlags.inc"
#undef OPTTABLE_PREFIXES_TABLE_CODE
#undef OPTTABLE_STR_TABLE_CODE

constexpr OptTable::Info Rows[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "DxcFlags.inc"
#undef OPTION
};

struct FlagTable : GenericOptTable {
  FlagTable() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Rows) {}
};

const OptTable &getTable() {
  static const FlagTable Table;
  return Table;
}

/// Reads the flag or input at \p Index, and moves past it. Null if a value is
/// missing.
std::unique_ptr<Arg> parseOne(const InputArgList &Line, unsigned &Index) {
  unsigned First = Index;
  const char *Text = Line.getArgString(First);
  auto Make = [&](ID Kind) {
    return std::make_unique<Arg>(getTable().getOption(Kind), Text, First, Text);
  };
  // A slash begins a flag, unless it begins the path of a file.
  bool Slash = *Text == '/';
  if (Slash && sys::fs::is_regular_file(Text)) {
    ++Index;
    return Make(OPT_INPUT);
  }
  std::unique_ptr<Arg> Read = getTable().ParseOneArg(Line, Index);
  if (Slash && Read && Read->getOption().matches(OPT_INPUT) &&
      StringRef(Text).find_first_of("/.", 1) == StringRef::npos)
    return Make(OPT_UNKNOWN);
  return Read;
}

} // namespace

Expected<InputArgList> parse(ArrayRef<const char *> Args) {
  InputArgList Line(Args.begin(), Args.end());
  for (unsigned Index = 0; Index < Args.size();) {
    StringRef Text = Args[Index];
    // A build script's unset variable leaves one of these.
    if (Text.empty())
      ++Index;
    else if (std::unique_ptr<Arg> Read = parseOne(Line, Index))
      Line.append(Read.release());
    else
      return createStringError("'" + Text + "' is missing a value");
  }
  return Line;
}

} // namespace f16::dxc

void f16::printDxcHelp(raw_ostream &OS) {
  dxc::getTable().printHelp(OS, "clang-f16-dxc -T <profile> [options] <input>",
                            "Compiles HLSL. An option may begin with - or /.",
                            /*ShowHidden=*/false, /*ShowAllAliases=*/true);
  OS << "  -ff16-portable          Round f32tof16 in SPIR-V as Direct3D does\n";
}
