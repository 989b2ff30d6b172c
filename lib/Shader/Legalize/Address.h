//===- Address.h - Pointers as sums of indices ------------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_LEGALIZE_ADDRESS_H
#define CLANG_F16_LIB_SHADER_LEGALIZE_ADDRESS_H

#include "llvm/IR/IRBuilder.h"

namespace f16::shader {

/// Constant + the sum of Terms, each a value times a scale.
struct Linear {
  int64_t Constant = 0;
  llvm::SmallVector<std::pair<llvm::Value *, int64_t>, 2> Terms = {};

  bool isConstant() const { return Terms.empty(); }
  bool isZero() const { return isConstant() && !Constant; }
  void add(const Linear &Other, int64_t Scale);
  /// Removes the whole multiples of \p Stride, and returns how many they are.
  Linear take(uint64_t Stride);
  /// The value as an i32.
  llvm::Value *emit(llvm::IRBuilderBase &B) const;
};

struct Address {
  llvm::Value *Root;
  /// In bytes. A constant index past its array's end is kept as a term, so the
  /// constant part always tells which member is meant.
  Linear Offset;

  llvm::Value *emit(llvm::IRBuilderBase &B) const;
};

Address getAddress(llvm::Value *Pointer, const llvm::DataLayout &Layout);

/// The address that \p I loads, stores or updates atomically; else null.
llvm::Value *getAccessedPointer(llvm::Instruction &I);
llvm::Type *getAccessedType(llvm::Instruction &I);

/// The type of the alloca or global \p Root; null for anything else.
llvm::Type *getVariableType(const llvm::Value *Root);

/// An array or vector, as the number of elements, their type and their stride.
struct Sequence {
  uint64_t Count;
  llvm::Type *Element;
  uint64_t Stride;
};
std::optional<Sequence> getSequence(llvm::Type *T,
                                    const llvm::DataLayout &Layout);

/// Whether Clang made \p T to fill a gap in a struct.
bool isPadding(const llvm::Type *T);

} // namespace f16::shader

#endif
