//===- Retype.h - Carrying 16-bit floats in other types ---------*- C++ -*-===//
//
// Back ends that lack a type move it through float, which quiets NaNs and calls
// helpers, or cannot move it at all.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_RETYPE_H
#define CLANG_F16_LOWERING_RETYPE_H

#include "Target.h"
#include "llvm/IR/IRBuilder.h"

namespace f16::lowering {

/// Replaces half and bfloat wherever they occur in a type.
class TypeMap {
public:
  TypeMap(llvm::Type *ForHalf, llvm::Type *ForBFloat)
      : ForHalf(ForHalf), ForBFloat(ForBFloat) {}
  llvm::Type *operator()(llvm::Type *T) const;

private:
  llvm::Type *ForHalf, *ForBFloat;
};

/// \p V as \p To, a type that differs only in its 16-bit parts.
llvm::Value *reinterpret(llvm::IRBuilderBase &Builder, llvm::Value *V,
                         llvm::Type *To);

/// Emits the move \p I on integers, and returns its value in the old type. The
/// incoming values of a phi are left to completePhi().
llvm::Value *retypeMove(llvm::IRBuilderBase &Builder, llvm::Instruction &I);

/// Mends the incoming values of a phi that retypeMove() made.
void completePhi(llvm::PHINode &Phi);

} // namespace f16::lowering

#endif
