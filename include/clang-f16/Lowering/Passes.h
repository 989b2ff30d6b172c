//===- Passes.h - The lowering of 16-bit operations -------------*- C++ -*-===//
//
//   start of the pipeline   f16-prepare      what must precede the optimiser
//   after inlining          f16-retarget     a second version for AVX2
//   before the vectoriser   f16-lower-loops  loops, so that they vectorise
//   end of the pipeline     f16-lower        all the rest, and signatures
//
// Each is a list of steps, which also run by their own names; see Passes.cpp.
// A module with no 16-bit floats is left exactly as it is.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_PASSES_H
#define CLANG_F16_LOWERING_PASSES_H

#include <optional>
#include <string>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace f16 {

struct LoweringOptions {
  /// Every operation rounds once, and none is fused with another.
  bool Portable = false;
  /// The back end fuses multiplications whatever their flags say.
  bool FusesFreely = false;
  /// The command line allows all arithmetic to be reassociated.
  bool ReordersFreely = false;
  /// The process may flush subnormal floats, though no function says so.
  bool MayFlush = false;
  /// Plain x86-64 loops may get a second version, chosen at run time.
  bool Dispatches = false;
  /// Loops are vectorised without a pragma's asking.
  bool Vectorises = true;
  /// `#pragma unroll` means what it does to nvcc, in any function.
  bool UnrollsAsNvcc = false;
  /// The back end runs at -O0, even on functions that are not optnone.
  bool Unoptimised = false;
  /// A linker will optimise the module again.
  bool PreparesLTO = false;
  /// Lower only the types that the target's ABI lacks.
  bool OnlyEmulated = false;
  /// Lower only the functions of <f16math.h> that LLVM does not know.
  bool OnlyOwnFunctions = false;
  /// The back end runs next. IR that is handed on gets no instructions in
  /// assembly, which its readers could neither fold nor retarget.
  bool EmitsMachineCode = false;

  struct Processor {
    std::string Name;
    std::string Features; ///< As in the attribute "target-features".
  };
  /// What the command line selects. Without it, the module's first function
  /// decides.
  std::optional<Processor> Default;
};

/// Adds the passes to the default pipelines, and gives `opt` their names.
void registerLoweringPasses(llvm::PassBuilder &Builder,
                            const LoweringOptions &Opts);

} // namespace f16

#endif
