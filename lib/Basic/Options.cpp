//===- Options.cpp - The -f flags that clang-f16 adds ---------------------===//

#include "clang-f16/Basic/Options.h"
#include "SanitizerFlags.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace f16 {
namespace {

struct Flag {
  bool Options::*Field;
  const char *On;
  const char *Off;
  /// Describes the spelling that is not the default. Null for a flag that only
  /// the driver passes, to its jobs.
  const char *Help;
};

constexpr Flag Flags[] = {
    {&Options::Emulate, "-ff16-emulate", "-fno-f16-emulate",
     "Provide _Float16 and __bf16 on a target whose ABI lacks them"},
    {&Options::Portable, "-ff16-portable", "-fno-f16-portable",
     "Give the same 16-bit results on every target"},
    {&Options::Lowering, "-ff16-lowering", "-fno-f16-lowering",
     "Leave 16-bit operations to the stock back end"},
    {&Options::Dispatch, "-ff16-dispatch", "-fno-f16-dispatch",
     "Keep 16-bit loops for plain x86-64 to one version"},
    {&Options::StdFloat, "-ff16-stdfloat", "-fno-f16-stdfloat",
     "Predefine C++23's feature macros for the two types"},
    {&Options::MayFlush, "-ff16-daz-ftz", "-fno-f16-daz-ftz", nullptr},
    {&Options::ForNvcc, "-ff16-for-nvcc", "-fno-f16-for-nvcc", nullptr},
    {&Options::GPUFamily, "-ff16-gpu-family", "-fno-f16-gpu-family", nullptr},
};

const char *nonDefaultSpelling(const Flag &F) {
  return Options().*F.Field ? F.Off : F.On;
}

/// No plugin has this name. Its arguments are our flags.
constexpr StringLiteral SidePlugin = "f16_side";

/// Whether the argument after \p Arg belongs to it.
bool takesValue(StringRef Arg) {
  return (Arg.starts_with("-X") && Arg != "-X" && !Arg.contains('=')) ||
         Arg == "-o" || Arg == "-mllvm" || Arg.starts_with("-plugin-arg-");
}

} // namespace

bool Options::parse(StringRef Arg) {
  for (const Flag &F : Flags)
    if (Arg == F.On || Arg == F.Off) {
      this->*F.Field = Arg == F.On;
      return true;
    }
  return applySanitizerFlag(Arg, Sanitize);
}

SmallVector<const char *, 4> Options::flags() const {
  SmallVector<const char *, 4> Result;
  for (const Flag &F : Flags)
    if (this->*F.Field != Options().*F.Field)
      Result.push_back(nonDefaultSpelling(F));
  appendSanitizerFlags(Sanitize, Result);
  return Result;
}

Options extractOptions(SmallVectorImpl<const char *> &Args) {
  Options Result;
  SmallVector<const char *, 0> Rest;
  bool IsValue = false;
  for (const char *Arg : Args) {
    if (StringRef Name = Arg;
        !IsValue && Name.consume_front("-plugin-arg-") && Name == SidePlugin)
      continue;
    if (IsValue)
      Rest.push_back(Arg);
    else if (!Result.parse(Arg))
      Rest.push_back(withoutOurSanitizers(Arg));
    IsValue = !IsValue && takesValue(Arg);
  }
  Args.assign(Rest);
  return Result;
}

// The driver refuses -Xclang there.
std::string disguiseForOneSide(StringRef Flag) {
  return ("-fplugin-arg-" + SidePlugin + "-" + Flag).str();
}

void printOptionHelp(raw_ostream &OS) {
  for (const Flag &F : Flags)
    if (F.Help)
      OS << "  " << left_justify(nonDefaultSpelling(F), 24) << F.Help << '\n';
  OS << "  -fsanitize=f16          Report where a 16-bit value overflows or "
        "becomes a NaN\n"
        "  -fsanitize=f16-<name>   Enable one check: overflow, nan, underflow "
        "or absorption\n";
}

} // namespace f16
