//===- Annotations.h - What the front end tells the sanitizer ---*- C++ -*-===//
//
// These facts are kept in the IR, so they survive -save-temps.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SANITIZER_ANNOTATIONS_H
#define CLANG_F16_SANITIZER_ANNOTATIONS_H

#include "clang-f16/Basic/Sanitizers.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class Function;
} // namespace llvm

namespace f16::sanitizer {

enum class NumberKind { Half, BFloat, Float, Signed, Unsigned };

constexpr bool is16Bits(NumberKind Kind) {
  return Kind == NumberKind::Half || Kind == NumberKind::BFloat;
}

/// The layout in memory of a value, however the ABI passes it.
struct NumberType {
  NumberKind Kind;
  unsigned Bits;
  unsigned Lanes;
};

/// A function that is one operation to its users, such as __hmul or a class's
/// operator. It is checked where it is called, so its body may be anything.
struct LibraryOperation {
  /// The function's own, or else one that isOperationName() takes.
  llvm::StringRef Name;
  /// Of a lane of the result, for reports.
  llvm::StringRef TypeName;
  NumberType Result;
  /// With `this`. A pointer or a reference has the type of what it points to.
  llvm::SmallVector<NumberType, 3> Parameters;

  enum Effect : unsigned {
    Returns,
    Sets,    ///< Its first parameter, as a constructor does.
    Updates, ///< Its first parameter, which is an operand too.
    Fetches, ///< The same, atomically, and returns the old value.
  } Does = Returns;
};

/// Whether a library's function of this name, whose result is of \p Kind, is
/// an operation that is known.
bool isOperationName(llvm::StringRef Name, NumberKind Kind);

void setOperation(llvm::Function &F, const LibraryOperation &Op);
std::optional<LibraryOperation> getOperation(const llvm::Function &F);

/// What fails in a library's code is reported at the line that called it.
void setLibraryCode(llvm::Function &F);
bool isLibraryCode(const llvm::Function &F);

/// Turns checks off in \p F, and in the library code that it calls.
void setDisabled(llvm::Function &F, CheckSet Disabled);
CheckSet getDisabled(const llvm::Function &F);

} // namespace f16::sanitizer

#endif
