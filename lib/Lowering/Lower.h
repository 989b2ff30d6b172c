//===- Lower.h - Lowering the operations of a function ----------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_LOWER_H
#define CLANG_F16_LOWERING_LOWER_H

#include "Target.h"

namespace f16::lowering {

/// The operations in \p F that \p T is not trusted with, each after those that
/// give it its operands.
llvm::SmallVector<Operation> findUntrusted(llvm::Function &F, const Target &T);

/// Replaces \p Work, which is in that order and all in one function.
void lower(llvm::ArrayRef<Operation> Work, const Target &T);

/// Removes the conversions between types that lowering has left unused.
void removeDeadCasts(llvm::Function &F);

/// Tunes what lowering has left in \p F. Returns whether it changed.
bool untieScalarLoads(llvm::Function &F, const Target &T);

/// Divides the blocks of \p F that have very many operations, in a way that
/// only a back end should see. Returns whether there were any.
bool splitLongBlocks(llvm::Function &F, const Target &T);

/// Turns operations into calls of one local function for each kind, so that a
/// module with thousands of them compiles quickly.
class Outliner {
public:
  /// Returns false, and changes nothing, if the expansion is short or a call
  /// cannot stand there.
  bool outline(const Operation &Op, const Target &T);

private:
  llvm::Function *helperFor(const Operation &Op, const Target &T);

  struct Helper {
    llvm::unique_value Model; ///< A detached copy of the first operation.
    llvm::AttributeSet Attributes;
    llvm::Function *Body; ///< Null if it is not worth a call.
  };
  std::map<std::tuple<const Target *, unsigned, llvm::Type *>,
           std::vector<Helper>>
      Helpers;
};

/// Does what must precede the optimiser. Returns whether \p M changed.
bool prepare(llvm::Module &M, Targets &Known);

} // namespace f16::lowering

#endif
