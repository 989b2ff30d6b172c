//===- Targets.cpp - -arch, -code and -gencode ----------------------------===//

#include "Reader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace f16::nvcc {
namespace {

/// Reads \p Text if it is \p Prefix and a name such as 90a.
std::optional<Architecture> readName(StringRef Text, StringRef Prefix) {
  Architecture Name;
  if (!Text.consume_front(Prefix) || Text.consumeInteger(10, Name.Number) ||
      Name.Number >= 1000 || !is_contained({"", "a", "f"}, Text))
    return std::nullopt;
  Name.Suffix = Text.empty() ? '\0' : Text.front();
  return Name;
}

Target &targetFor(Command &C, Architecture Virtual, bool IsFallback = false) {
  auto Known =
      find_if(C.Targets, [&](auto &T) { return T.Virtual == Virtual; });
  if (Known == C.Targets.end())
    return C.Targets.emplace_back(Target{Virtual, {}, false, IsFallback});
  Known->IsFallback &= IsFallback;
  return *Known;
}

void addReal(Target &T, Architecture Real) {
  if (!is_contained(T.Real, Real))
    T.Real.push_back(Real);
}

void addCodes(Reader &R, StringRef Arch, ArrayRef<StringRef> Codes) {
  const std::optional<Architecture> Virtual = readName(Arch, "compute_");
  if (!Virtual)
    return R.refuse("needs a virtual architecture, such as compute_80");
  Target &T = targetFor(R, *Virtual);
  if (Codes.empty())
    R.refuse("names no code");
  for (StringRef Code : Codes) {
    if (Code == Arch)
      T.KeepsPTX = true;
    else if (Code.starts_with("lto_"))
      R.refuse("asks for NVVM's link-time optimisation, which Clang lacks");
    else if (auto Real = readName(Code, "sm_");
             Real && Real->Number >= Virtual->Number)
      addReal(T, *Real);
    else
      R.refuse("asks for '" + Code + "', which " + Arch + " cannot give");
  }
}

/// What -arch alone asks for. Returns false if \p Text names no architecture.
bool addShorthandTarget(Command &C, StringRef Text) {
  const std::optional<Architecture> Real = readName(Text, "sm_");
  const std::optional<Architecture> Name =
      Real ? Real : readName(Text, "compute_");
  if (!Name)
    return false;
  Target &T = targetFor(C, *Name);
  T.KeepsPTX = true;
  if (Real)
    addReal(T, *Real);
  if (Real && Real->Suffix)
    targetFor(C, {Real->Number}, /*IsFallback=*/true).KeepsPTX = true;
  return true;
}

} // namespace

std::string Architecture::name() const {
  return utostr(Number) + (Suffix ? std::string(1, Suffix) : "");
}

// As in arch=compute_80,code=[sm_80,compute_80], with brackets or quotes.
void addGeneratedCode(Reader &R, StringRef Text) {
  SmallVector<StringRef> Words, Codes;
  SplitString(Text, Words, ",[]\"'\\ ");
  StringRef Arch;
  for (StringRef Word : Words) {
    if (Word.consume_front("arch="))
      Arch = Word;
    else if (!Word.consume_front("code=") || !Word.empty())
      Codes.push_back(Word);
  }
  addCodes(R, Arch, Codes);
}

void addOffloadTarget(Reader &R, StringRef Text) {
  if (Text == "native") {
    R.TargetSet = Text;
  } else if (const std::optional<Architecture> Name = readName(Text, "sm_")) {
    Target &T = targetFor(R, *Name);
    T.KeepsPTX = true;
    addReal(T, *Name);
  } else {
    R.refuse("names no NVIDIA GPU");
  }
}

void finishTargets(Reader &R) {
  R.Spelling = "-arch=" + R.Arch;
  if (!R.Codes.empty()) {
    R.Spelling += " -code=" + join(R.Codes, ",");
    addCodes(R, R.Arch, to_vector_of<StringRef>(R.Codes));
  } else if (is_contained({"native", "all", "all-major"}, R.Arch)) {
    R.TargetSet = R.Arch;
  } else if (!R.Arch.empty() && !addShorthandTarget(R, R.Arch)) {
    R.refuse("names no architecture");
  }
}

} // namespace f16::nvcc
