//===- Machine.h - What a formula may count on ------------------*- C++ -*-===//

#ifndef CLANG_F16_NUMERICS_MACHINE_H
#define CLANG_F16_NUMERICS_MACHINE_H

#include "llvm/IR/FMF.h"
#include "llvm/IR/IRBuilder.h"

namespace f16::numerics {

/// Whose approximate instructions a GPU sequence is built from.
enum class GPU { None, NVPTX, AMDGPU, OpenCL };

/// Facts about a processor and its mode, for one format. They choose between
/// formulas that give the same values. The defaults describe a CPU that has
/// IEEE float and double, and nothing for 16 bits.
struct Machine {
  /// fpext to float, and fptrunc from float or double, are right as they are.
  bool Widens = false, Narrows = false, NarrowsDouble = false;

  /// Subnormal floats may be read or written as zero.
  bool FlushesFloat = false;
  /// They may be so in vector instructions, whatever the mode.
  bool VectorsFlushFloat = false;
  /// Each float operation is an instruction that rounds to float.
  bool HasPlainFloat = true;
  /// Float operations are x87's, which keep excess precision.
  bool HasX87 = false;
  /// These are instructions on float: fma; floor and its relatives; minnum.
  bool HasFMA = false, HasRounding = false, HasMinNum = false;
  /// The back end would multiply two widened floats in one instruction.
  bool HasWideningProduct = false;
  /// Float arithmetic makes only NaNs whose low 16 bits are clear, unless an
  /// operand is another kind. Rounding such a NaN to bfloat leaves it a NaN.
  bool HasShortNaNs = false;

  GPU Kind = GPU::None;
  /// NVPTX has tanh.approx.
  bool HasTanh = false;
  /// AMDGPU has div_fixup on halves; an fma as fast as its mad; a frexp that is
  /// right for infinity.
  bool HasHalfFixUp = false, HasFastFMA = false, HasFrexp = false;
  /// Assembly may turn AMDGPU's flushing off for a few instructions.
  bool CanSuspendFlushing = false;

  /// If set, these stand in for the conversions of a scalar half: from its bits
  /// to a float, and back.
  llvm::Value *(*WidenHalf)(llvm::IRBuilderBase &, llvm::Value *) = nullptr;
  llvm::Value *(*NarrowToHalf)(llvm::IRBuilderBase &, llvm::Value *,
                               llvm::FastMathFlags) = nullptr;

  bool isGPU() const { return Kind != GPU::None; }
};

} // namespace f16::numerics

#endif
