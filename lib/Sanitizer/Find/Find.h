//===- Find.h - The operations that give a 16-bit value ---------*- C++ -*-===//
//
//   instruction  --readInstruction-->
//   intrinsic    --readIntrinsic---->  Operation
//   call         --readLibraryCall-->
//
// They read the IR as Clang wrote it. Each returns nothing for what is not its
// kind, and otherwise emits what a check needs after the instruction, where it
// leaves the builder.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SANITIZER_FIND_FIND_H
#define CLANG_F16_SANITIZER_FIND_FIND_H

#include "Names.h"

namespace f16::sanitizer {

struct Operation {
  Number Result;
  /// Its operands have as many lanes as the result.
  Formula Computes;
  /// Empty for the language's own types.
  llvm::StringRef TypeName = "";
  /// Where the source has its last operator, if not where the instruction is.
  llvm::DebugLoc Place = {};
};

/// A check for a lost value must compute the formula. So for it a function's
/// result is an operand, where the other checks look at the arguments.
enum class Functions { Followed, Operands };

// Expressions.cpp

/// Moves \p B to where the result of \p I is first there.
void moveAfter(llvm::IRBuilderBase &B, llvm::Instruction &I);

/// The formula of \p V, which is wider than 16 bits, within one expression of
/// the source.
Formula readExpression(llvm::IRBuilderBase &B, llvm::Value *V, Functions How);

std::optional<Operation> readInstruction(llvm::IRBuilderBase &B,
                                         llvm::Instruction &I, Functions How);

/// Gives \p Result a harmless value in the lanes where \p Computed is false.
void ignoreLanes(llvm::IRBuilderBase &B, Number &Result, llvm::Value *Computed);

// LibraryCalls.cpp

/// The operation of a function that gave \p Result for \p Args, or nothing if
/// those do not fit \p Form.
std::optional<Operation> applyShape(llvm::IRBuilderBase &B, const Shape &Form,
                                    Number Result,
                                    llvm::SmallVector<Number, 4> Args,
                                    Functions How);

std::optional<Operation> readLibraryCall(llvm::IRBuilderBase &B,
                                         llvm::CallBase &Call, Functions How);

// Intrinsics.cpp

/// For a target's own intrinsic, or one instruction of inline PTX.
std::optional<Operation> readIntrinsic(llvm::IRBuilderBase &B,
                                       llvm::CallBase &Call, Functions How);

// RunningSums.cpp

/// The operand of \p Op, the operation of \p I, that the rest is added to and
/// that the result then replaces.
std::optional<unsigned> findRunningSum(llvm::Instruction &I,
                                       const Operation &Op);

} // namespace f16::sanitizer

#endif
