//===- Outline.h - Sharing one expansion between operations -----*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_TUNING_OUTLINE_H
#define CLANG_F16_LOWERING_TUNING_OUTLINE_H

#include "../Lower.h"
#include "llvm/Analysis/LoopInfo.h"

namespace f16::lowering {

/// A module with more operations than this outside its loops calls shared
/// copies of them. So does a single loop with more.
constexpr unsigned MostInline = 128;

/// An elementary function with more calls than this is shared.
constexpr unsigned MostCopies = 8;

/// The same in loops. A call makes one a little slower, and -O3 asks for the
/// fastest.
inline unsigned mostCopiesInLoops(const Context &C) {
  return C.Level == llvm::OptimizationLevel::O3 ? 32 : MostCopies;
}

/// Whether \p Op is one of more than \p Most calls of an elementary function.
bool isCommonFunction(const Operation &Op, unsigned Most, Context &C);

/// Moves to the front of \p Work the operations in loops of a modest size, and
/// returns how many they are.
size_t partitionHot(llvm::MutableArrayRef<Operation> Work,
                    const llvm::LoopInfo &Loops);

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

} // namespace f16::lowering

#endif
