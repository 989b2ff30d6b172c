//===- Names.cpp - From a library's name to an operator -------------------===//

#include "Names.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

/// \p Name is such as "512_mask_add_ph".
Shape parseX86(StringRef Name) {
  Shape Found;
  Name = Name.split('_').second;
  if (Name.starts_with("mask")) {
    Found.IsMasked = true;
    Name = Name.split('_').second;
  }
  auto [Core, Type] = Name.split('_');
  if (!is_contained({"ph", "sh", "pbh"}, Type))
    return {};
  Found.OnlyFirstLane = Type == "sh";
  Found.IsReversed = Core.ends_with("2ps");
  // Without a mask, the body tells more: whether integers have a sign.
  const bool Converts = Core.starts_with("cvt") && Found.IsMasked &&
                        (Core.ends_with("ps") || Core.ends_with("pd"));
  Found.Op = findOperator(Converts ? "convert" : Core);
  return Found;
}

/// \p Name is such as "addq".
const Operator *parseNEON(StringRef Name) {
  Name.consume_back("q") || Name.consume_back("h");
  return findOperator(StringSwitch<StringRef>(Name)
                          .Case("fma", "mla")
                          .Case("fms", "mls")
                          .Cases({"add", "sub", "mul", "div"}, Name)
                          .Default(""));
}

const Operator *parseOther(StringRef Name, NumberKind Result) {
  if (!is16Bits(Result)) {
    Name.consume_front("nv_");
    const Operator *Exact = findOperator(Name);
    return Exact || !Name.ends_with("f") ? Exact
                                         : findOperator(Name.drop_back());
  }
  if (Name.contains("2half") || Name.contains("2bfloat16") ||
      Name == "F32ToBf16")
    return findOperator("convert");
  if (Name.consume_back(Result == NumberKind::Half ? "f16" : "bf16") &&
      Name.consume_back("_") && Name.consume_front("v"))
    return parseNEON(Name);
  for (StringRef Mode : {"_rn", "_sat", "_relu"})
    Name.consume_back(Mode);
  for (StringRef Prefix : {"", "h", "h2", "p", "ocml_"}) {
    StringRef Core = Name;
    if (!Core.consume_front(Prefix))
      continue;
    if (const Operator *Op = findOperator(Core))
      return Op;
    if (Prefix == "h" && Core.consume_back("2"))
      return findOperator(Core);
  }
  return nullptr;
}

} // namespace

std::optional<Shape> parseFunctionName(StringRef Name, NumberKind Result) {
  Name = Name.ltrim('_');
  const Shape Found =
      Name.starts_with("mm") ? parseX86(Name) : Shape{parseOther(Name, Result)};
  return Found.Op ? std::optional(Found) : std::nullopt;
}

} // namespace f16::sanitizer
