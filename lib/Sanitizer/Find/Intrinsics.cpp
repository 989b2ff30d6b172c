//===- Intrinsics.cpp - Operations in a target's own terms ----------------===//

#include "Find.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/VectorTypeUtils.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

struct Row {
  StringLiteral Prefix; ///< Of the name, after "llvm.".
  StringLiteral Operator;
  /// A letter for each leading argument: operand, unsigned operand, mask, or
  /// `-` for one that does not matter.
  StringLiteral Arguments;
  enum { Plain, FirstLane, Reversed } Lanes = Plain;
};

// The first that matches holds. Left out are those that only a function of the
// headers calls, if Names.cpp knows that function.
// clang-format off
constexpr Row Table[] = {
    {"x86.vcvtps2ph",                  "convert",  "o"},
    {"x86.vcvtneps2bf16",              "convert",  "o"},
    {"x86.avx512.mask.vcvtps2ph",      "convert",  "o--m"},
    {"x86.avx512.sitofp.round",        "convert",  "o"},
    {"x86.avx512.uitofp.round",        "convert",  "u"},
    {"x86.avx512bf16.cvtne2ps2bf16",   "convert",  "oo", Row::Reversed},
    {"x86.avx512bf16.cvtneps2bf16",    "convert",  "o"},
    {"x86.avx512bf16.mask.cvtneps2bf", "convert",  "o"},
    {"x86.avx10.mask.vcvt2ps2phx",     "convert",  "oo-m", Row::Reversed},
    {"x86.avx512fp16.mask.vcvtps2phx", "convert",  "o-m"},
    {"x86.avx512fp16.mask.vcvtpd2ph",  "convert",  "o-m"},
    {"x86.avx512fp16.mask.vcvtdq2ph",  "convert",  "o-m"},
    {"x86.avx512fp16.mask.vcvtqq2ph",  "convert",  "o-m"},
    {"x86.avx512fp16.mask.vcvtudq2ph", "convert",  "u-m"},
    {"x86.avx512fp16.mask.vcvtuqq2ph", "convert",  "u-m"},
    {"x86.avx512fp16.mask.vcvtss2sh",  "convert",  "-o-m", Row::FirstLane},
    {"x86.avx512fp16.mask.vcvtsd2sh",  "convert",  "-o-m", Row::FirstLane},
    {"x86.avx512fp16.vcvtsi",          "convert",  "-o",   Row::FirstLane},
    {"x86.avx512fp16.vcvtusi",         "convert",  "-u",   Row::FirstLane},
    {"x86.avx512fp16.add.ph",          "add",      "oo"},
    {"x86.avx512fp16.sub.ph",          "sub",      "oo"},
    {"x86.avx512fp16.mul.ph",          "mul",      "oo"},
    {"x86.avx512fp16.div.ph",          "div",      "oo"},
    {"x86.avx512fp16.sqrt.ph",         "sqrt",     "o"},
    {"x86.avx512fp16.vfmaddsub",       "fmaddsub", "ooo"},
    {"x86.avx512fp16.vfmadd",          "fma",      "ooo"},
    {"x86.avx512fp16.mask.scalef.ph",  "scalef",   "oo-m"},
    {"x86.avx512fp16.mask.scalef.sh",  "scalef",   "oo-m", Row::FirstLane},
    {"x86.avx512fp16.mask.add.sh",     "add",      "oo-m", Row::FirstLane},
    {"x86.avx512fp16.mask.sub.sh",     "sub",      "oo-m", Row::FirstLane},
    {"x86.avx512fp16.mask.mul.sh",     "mul",      "oo-m", Row::FirstLane},
    {"x86.avx512fp16.mask.div.sh",     "div",      "oo-m", Row::FirstLane},
    {"x86.avx512fp16.mask.sqrt.sh",    "sqrt",     "-o-m", Row::FirstLane},

    {"aarch64.neon.vcvtfp2hf", "convert",      "o"},
    {"aarch64.neon.fabd",      "abd",          "oo"},
    {"aarch64.sisd.fabd",      "abd",          "oo"},
    {"aarch64.neon.fmulx",     "mul",          "oo"},
    {"aarch64.neon.faddp",     "sum of pairs", "oo"},
    {"aarch64.neon.frecpe",    "rcp",          "o"},
    {"aarch64.neon.frecps",    "recps",        "oo"},
    {"aarch64.neon.frsqrte",   "rsqrt",        "o"},
    {"aarch64.neon.frsqrts",   "rsqrts",       "oo"},
    {"aarch64.neon.vcadd",     "sum of pairs", "oo"},
    {"aarch64.neon.vcmla",     "cmadd",        "ooo"},
    {"arm.neon.vcvtfp2hf",     "convert",      "o"},
    {"arm.neon.vcvtfp2bf",     "convert",      "o"},
    {"arm.neon.vcvtbfp2bf",    "convert",      "o"},
    {"arm.neon.vabds",         "abd",          "oo"},
    {"arm.neon.vpadd",         "sum of pairs", "oo"},
    {"arm.neon.vcadd",         "sum of pairs", "oo"},
    {"arm.neon.vrecpe",        "rcp",          "o"},
    {"arm.neon.vrecps",        "recps",        "oo"},
    {"arm.neon.vrsqrte",       "rsqrt",        "o"},
    {"arm.neon.vrsqrts",       "rsqrts",       "oo"},

    {"nvvm.f2f16",      "convert", "o"},
    {"nvvm.f2bf16",     "convert", "o"},
    {"nvvm.ff2f16x2",   "convert", "oo", Row::Reversed},
    {"nvvm.ff2bf16x2",  "convert", "oo", Row::Reversed},
    {"nvvm.fma.rn",     "fma",     "ooo"},
    {"nvvm.ex2.approx", "exp2",    "o"},
    {"amdgcn.rcp",      "rcp",     "o"},
    {"amdgcn.rsq",      "rsqrt",   "o"},
    {"amdgcn.sqrt",     "sqrt",    "o"},
    {"amdgcn.fdot2",    "dot",     "ooo"},
};
// clang-format on

std::optional<Operation> readRow(IRBuilderBase &B, IntrinsicInst &Call,
                                 Functions How) {
  // These conversions predate LLVM's half, and give integers.
  const bool GivesBits = Call.getType()->isIntOrIntVectorTy(16);
  if (!GivesBits && !numerics::Format::of(Call.getType()))
    return std::nullopt;
  const StringRef Name =
      Intrinsic::getBaseName(Call.getIntrinsicID()).substr(strlen("llvm."));
  const Row *R =
      find_if(Table, [&](const Row &R) { return Name.starts_with(R.Prefix); });
  if (R == std::end(Table) || (GivesBits && R->Operator != "convert"))
    return std::nullopt;

  moveAfter(B, Call);
  SmallVector<Number, 4> Args;
  for (auto [Role, Arg] : zip_first(R->Arguments, Call.args())) {
    if (Role == '-')
      continue;
    Args.push_back(Number::of(B, Arg));
    if (Role == 'u')
      Args.back().Kind = NumberKind::Unsigned;
  }
  return applyShape(B,
                    {findOperator(R->Operator), R->Arguments.contains('m'),
                     R->Lanes == Row::FirstLane, R->Lanes == Row::Reversed},
                    GivesBits ? Number{&Call, NumberKind::Half}
                              : Number::of(B, &Call),
                    Args, How);
}

/// \p V as the PTX type \p Name, such as "f16x2".
std::optional<Number> readRegister(IRBuilderBase &B, Value *V, StringRef Name) {
  if (Name == "f32" || Name == "f64")
    return V->getType()->isFloatingPointTy() ? std::optional(Number::of(B, V))
                                             : std::nullopt;
  Type *Bits = toVectorTy(B.getInt16Ty(), Name.consume_back("x2") ? 2 : 1);
  if ((Name != "f16" && Name != "bf16") ||
      !CastInst::isBitCastable(V->getType(), Bits))
    return std::nullopt;
  return Number{B.CreateBitCast(V, Bits),
                Name == "f16" ? NumberKind::Half : NumberKind::BFloat};
}

/// \p Text is such as "fma.rn.f16x2 $0, $1, $2, $3;".
std::optional<Operation> readPTX(IRBuilderBase &B, CallBase &Call,
                                 StringRef Text, Functions How) {
  Text = Text.trim(" \t\n{};");
  const StringRef Mnemonic = Text.take_until(isSpace);
  const StringRef Name = Mnemonic.split('.').first;
  const bool Converts = Name == "cvt";
  const Operator *Op = findOperator(Converts        ? "convert"
                                    : Name == "ex2" ? "exp2"
                                                    : Name);
  auto [Head, Source] = Mnemonic.rsplit('.');
  const StringRef Target = Converts ? Head.rsplit('.').second : Source;
  if (!Op || !Target.contains("f16") || Call.isTerminator())
    return std::nullopt;

  moveAfter(B, Call);
  SmallVector<Number, 4> Args;
  for (StringRef Operand : drop_begin(split(Text.drop_until(isSpace), ','))) {
    Operand = Operand.trim();
    unsigned Index = 0;
    if (!Operand.consume_front("$") || Operand.getAsInteger(10, Index))
      return std::nullopt;
    // The output's own value comes in as the last argument.
    if (!Index && cast<InlineAsm>(Call.getCalledOperand())
                      ->getConstraintString()
                      .ends_with(",0"))
      Index = Call.arg_size();
    std::optional<Number> Arg =
        Index && Index <= Call.arg_size()
            ? readRegister(B, Call.getArgOperand(Index - 1), Source)
            : std::nullopt;
    if (!Arg)
      return std::nullopt;
    Args.push_back(*Arg);
  }
  std::optional<Number> Result = readRegister(B, &Call, Target);
  if (!Result)
    return std::nullopt;
  return applyShape(B, {Op, false, false, /*IsReversed=*/Converts}, *Result,
                    Args, How);
}

} // namespace

std::optional<Operation> readIntrinsic(IRBuilderBase &B, CallBase &Call,
                                       Functions How) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call))
    return readRow(B, *Intrinsic, How);
  const auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand());
  if (Assembly && Call.getModule()->getTargetTriple().isNVPTX())
    return readPTX(B, Call, Assembly->getAsmString(), How);
  return std::nullopt;
}

} // namespace f16::sanitizer
