//===- Operation.h - What an instruction does to 16-bit floats --*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_OPERATION_H
#define CLANG_F16_LOWERING_OPERATION_H

#include "clang-f16/Numerics/Format.h"
#include "llvm/IR/FMF.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Intrinsics.h"

namespace f16::lowering {

using numerics::BFloat;
using numerics::Format;
using numerics::Half;

/// The columns of the table of trust, one bit each.
namespace op {
enum Kind : uint32_t {
  Other = 0,           ///< What no target is trusted with.
  Move = 1 << 0,       ///< Loads, stores, phis, shuffles and the like.
  Select = 1 << 1,     ///< Apart, since some back ends select in float.
  Sign = 1 << 2,       ///< Negation, fabs and copysign.
  FoldedSign = 1 << 3, ///< A negation or fabs that only feeds arithmetic.
  Widen = 1 << 4,      ///< To float or double.
  Narrow = 1 << 5,     ///< From float.
  NarrowDouble = 1 << 6,
  IntCast = 1 << 7,  ///< To and from 8 to 32 bits.
  LongCast = 1 << 8, ///< To and from 64 bits.
  Add = 1 << 9,
  Mul = 1 << 10,
  Div = 1 << 11,
  Sqrt = 1 << 12,
  FMA = 1 << 13,
  Compare = 1 << 14,
  MinNum = 1 << 15,  ///< minnum and maxnum.
  Minimum = 1 << 16, ///< minimum and maximum.
  Round = 1 << 17,   ///< To an integral value.
  Reduce = 1 << 18,
  Atomic = 1 << 19,       ///< Atomic arithmetic.
  ExpLogSin = 1 << 20,    ///< The exponentials, the logarithms, sin and cos.
  Elementary = 1 << 21,   ///< The other elementary functions.
  AtomicVector = 1 << 22, ///< An atomic move of a vector.
};
using Set = uint32_t;
} // namespace op

/// A constrained intrinsic appears as the operation that it constrains.
struct Operation {
  llvm::Instruction *Inst;
  op::Kind Kind;
  /// Of the result, if that is 16 bits wide, or else of an operand.
  Format Fmt;
  unsigned Opcode;
  llvm::Intrinsic::ID Function; ///< Or one of OwnFunctions.h.

  llvm::Value *argument(unsigned Index) const {
    return Inst->getOperand(Index);
  }
  llvm::FastMathFlags flags() const;
  /// Whether its flags allow a result that is not correctly rounded.
  bool mayApproximate() const;
  bool isStrict() const;
  /// Whether it comes from an intrinsic that names one instruction.
  bool isNamed() const;
  void setNamed() const;
  bool isMove() const {
    return Kind & (op::Move | op::Select | op::AtomicVector);
  }
  /// A name for users, such as "fdiv" or "sqrt".
  llvm::StringRef name() const;
};

/// Nothing if \p I has no 16-bit float, or only hands one to something else:
/// a bitcast, a call, a return or a target's own intrinsic.
std::optional<Operation> classify(llvm::Instruction &I);

/// Marks a call that only stands in the optimiser's way; see Guards.h.
constexpr llvm::StringLiteral GuardAttribute = "f16-guard";
bool isGuard(const llvm::Instruction &I);

/// Whether any instruction of \p F takes or gives a 16-bit float, or is a
/// guard.
bool has16BitValues(const llvm::Function &F);

/// Whether \p V is an fpext of bfloats.
bool isBFloatWidening(const llvm::Value *V);

/// Whether the int-to-float conversion \p Cast may give a value beyond half's
/// range.
bool mayOverflowHalf(const llvm::Instruction &Cast);

/// Whether \p T is or holds a value of \p Fmt.
bool holds(const llvm::Type *T, Format Fmt);
inline bool holds16Bits(const llvm::Type *T) {
  return holds(T, Half) || holds(T, BFloat);
}

} // namespace f16::lowering

#endif
