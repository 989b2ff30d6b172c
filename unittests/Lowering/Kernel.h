//===- Kernel.h - Running what the passes emit for a target -----*- C++ -*-===//
//
//   IR -> the passes, for the target -> models of GPU instructions
//      -> the passes, for plain x86-64 -> JIT
//
// So an operation that the target is trusted with counts as exact.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_UNITTESTS_LOWERING_KERNEL_H
#define CLANG_F16_UNITTESTS_LOWERING_KERNEL_H

#include "Support/Jit.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace f16::test {

struct Machine {
  const char *Triple, *CPU;
  bool FlushesFloat = false;
};

/// One for each way in which the expansions differ.
llvm::ArrayRef<Machine> machines();

struct Formula {
  /// Of the result %r, and of the arguments %a, %b and %c, between spaces.
  std::string Types;
  /// Instructions, in which `[float]` is a float or a vector of them, and
  /// `(1.5)` is a constant `[T]`.
  std::string Text;
  std::string Declarations = {};
};

/// A call of a function of OwnFunctions.h.
Formula ownFunction(llvm::StringRef Name, unsigned Arguments);

class Kernel {
public:
  struct Options {
    unsigned Lanes = 1;
    bool Optimize = false;
  };
  /// \p Type is what `T` stands for in \p F.
  Kernel(const Machine &M, llvm::StringRef Type, const Formula &F,
         Options Opts);

  /// The errors to try, in ulps: both ends of what the approximate instructions
  /// that it uses are documented to have, and all between.
  llvm::SmallVector<int> errors() const;

  /// \p Count is a multiple of the lanes.
  void run(int Error, size_t Count, void *Results, const void *A,
           const void *B = nullptr, const void *C = nullptr) const;

private:
  std::optional<Jit> Code;
  void (*Entry)(void *, const void *, const void *, const void *, size_t);
  int *ErrorSetting = nullptr;
  int LargestError = 0;
  bool Flushes;
};

} // namespace f16::test

#endif
