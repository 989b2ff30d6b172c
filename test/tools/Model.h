//===- Model.h - DXIL's operations on LLVM's constants ----------*- C++ -*-===//
//
// The model shares nothing with the DXIL writer: its numbers and operand orders
// come from the DXIL specification. Each value is a constant, so an undefined
// one is noticed when it reaches a branch or a resource.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_TEST_TOOLS_MODEL_H
#define CLANG_F16_TEST_TOOLS_MODEL_H

#include "Job.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/DXILABI.h"

namespace f16::test {

/// A call of a `dx.op` function. Operands are numbered from after the opcode.
struct Operation {
  const llvm::CallInst &Call;
  unsigned Code;
  llvm::SmallVector<llvm::Constant *, 16> Operands;

  bool has(unsigned I) const {
    return !llvm::isa<llvm::UndefValue>(Operands[I]);
  }
  unsigned width(unsigned I) const {
    return Operands[I]->getType()->getScalarSizeInBits();
  }
  /// These three fail if the operand is undefined.
  uint64_t bits(unsigned I) const;
  int64_t integer(unsigned I) const {
    return llvm::SignExtend64(bits(I), width(I));
  }
  double real(unsigned I) const { return decodeFloat(bits(I), width(I)); }

  /// The type of the result, or of its first lane.
  llvm::Type *laneType() const {
    return Call.getType()->isStructTy() ? Call.getType()->getContainedType(0)
                                        : Call.getType();
  }
  /// The result with these bits in its first lanes, and the rest undefined.
  llvm::Constant *result(llvm::ArrayRef<uint64_t> Lanes) const;
  llvm::Constant *realResult(double Value) const {
    return result(encodeFloat(Value, laneType()->getScalarSizeInBits()));
  }
};

/// A resource of the job, as the program's metadata declares it. A handle is an
/// index in a list of these.
struct View {
  Resource *Data, *Counter;
  llvm::dxil::ResourceKind Declared;
  unsigned Stride, RangeID;
};

/// Operand \p Index of \p Node, which is an integer.
uint64_t getNumber(const llvm::MDNode &Node, unsigned Index);
/// Where the value of \p Tag is in a list of tags and values; 0 if nowhere.
unsigned findTag(const llvm::MDNode *List, unsigned Tag);

/// Each of these gives the result of \p O, undefined if it has none, or null if
/// \p O is not of its family.
llvm::Constant *modelArithmetic(const Operation &O);
llvm::Constant *modelResources(const Operation &O, llvm::ArrayRef<View> Views);
llvm::Constant *modelSampling(const Operation &O, llvm::ArrayRef<View> Views);

/// The result of the wave operation \p O in \p Lane. \p Active has the same
/// call in each active lane, and null for the other lanes.
llvm::Constant *modelWave(const Operation &O, unsigned Lane,
                          llvm::ArrayRef<const Operation *> Active);

/// Whether operation \p Code compares the threads of a quad.
bool takesDerivatives(unsigned Code);
/// The result of such an operation in \p Lane of \p Quad, which is as Active.
llvm::Constant *modelDerivative(unsigned Lane,
                                llvm::ArrayRef<const Operation *> Quad,
                                llvm::ArrayRef<View> Views);

/// The coordinates of a texel, and then its layer.
using Position = std::array<int64_t, 4>;

/// Where a texel starts in \p R; past its end if there is no such texel.
uint64_t findTexel(const Resource &R, Position At, uint64_t Level);
/// A component of the texel at \p Offset, as the bits of a \p T.
uint64_t readComponent(const Resource &R, uint64_t Offset, unsigned Lane,
                       llvm::Type *T);

} // namespace f16::test

#endif
