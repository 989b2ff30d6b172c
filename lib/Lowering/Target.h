//===- Target.h - What a back end is trusted with ---------------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_TARGET_H
#define CLANG_F16_LOWERING_TARGET_H

#include "Operation.h"
#include "clang-f16/Lowering/Passes.h"
#include "clang-f16/Numerics/Machine.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"
#include <map>

namespace f16::lowering {

enum class Family {
  X86,
  AArch64,
  ARM,
  RISCV,
  LoongArch,
  SystemZ,
  Hexagon,
  NVPTX,
  AMDGPU,
  SPIRV,
  Other
};

/// One processor in one floating-point mode.
class Target {
public:
  Target(const llvm::Triple &Triple, const LoweringOptions::Processor &CPU,
         bool FlushesFloat, const LoweringOptions &Opts);

  /// Whether the back end is left to do \p Op.
  bool trusts(const Operation &Op) const;
  /// Whether it does all of \p Kinds natively and correctly.
  bool trusts(op::Set Kinds, Format Fmt, bool Strict = false) const;
  /// Whether the calling convention knows \p Fmt.
  bool abiHas(Format Fmt) const;
  const LoweringOptions &options() const { return Opts; }

  bool is(Family F) const { return Kind == F; }
  bool isGPU() const {
    return is(Family::NVPTX) || is(Family::AMDGPU) || is(Family::SPIRV);
  }
  /// A subtarget feature. On NVPTX, "sm_N" holds from N upward.
  bool has(llvm::StringRef Feature) const;

  /// Subnormal floats may be read or written as zero, by the function's own
  /// mode or by one that the process may have been put in.
  bool flushesFloat() const { return FlushesFloat; }
  bool isPortable() const { return Opts.Portable; }
  /// Each float operation is an instruction that rounds to float.
  bool hasPlainFloat() const;
  bool hasFloatFMA() const;
  /// What the formulas for \p Fmt may count on.
  numerics::Machine machine(Format Fmt, bool Strict = false) const;
  /// The back end selects the instructions of \p F without optimising.
  bool usesFastISel(const llvm::Function &F) const {
    return Opts.Unoptimised || F.hasOptNone();
  }
  /// The back end makes any quotient of floats an approximate instruction.
  bool approximatesDivision() const;
  /// The back end takes a callbr.
  bool hasAsmGoto() const { return HasAsmGoto; }

  /// This target, for code that the vectoriser has yet to see. Code
  /// \p ForBaseline must also suit plain x86-64, with no call of libm.
  Target beforeVectoriser(bool ForBaseline) const;
  /// Scalar conversions of halves are left to LateConversions.h.
  bool convertsLater() const { return ConvertsLater; }

private:
  void readTable();
  bool mistrusts(const Operation &Op) const;

  struct Trust {
    op::Set Exact = 0;
    op::Set Approximate = 0;
    op::Set Named = 0;
  };

  const LoweringOptions &Opts;
  Family Kind;
  bool FlushesFloat;
  bool HasAsmGoto;
  bool ConvertsLater = false;
  bool ForBaseline = false;
  llvm::StringSet<> Features;
  unsigned SM = 0;
  Trust Trusted[2]; ///< By Format::isHalf().
};

/// Finds each function's target from its attributes.
class Targets {
public:
  explicit Targets(LoweringOptions Opts) : Opts(std::move(Opts)) {}

  const Target &of(const llvm::Function &F);
  /// The target that decides how the functions of \p M call each other.
  const Target &of(const llvm::Module &M);
  const LoweringOptions &options() const { return Opts; }

private:
  const Target &get(const llvm::Triple &Triple,
                    const LoweringOptions::Processor &CPU, bool FlushesFloat);

  LoweringOptions Opts;
  std::map<std::tuple<std::string, std::string, std::string, bool>, Target>
      Known;
};

} // namespace f16::lowering

#endif
