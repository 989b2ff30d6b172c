//===- Jit.h - Running IR inside a test -------------------------*- C++ -*-===//

#ifndef CLANG_F16_UNITTESTS_SUPPORT_JIT_H
#define CLANG_F16_UNITTESTS_SUPPORT_JIT_H

#include "llvm/ADT/StringRef.h"
#include <memory>

namespace llvm {
class Module;
namespace orc {
class LLJIT;
} // namespace orc
} // namespace llvm

namespace f16::test {

/// A copy of a module, compiled for this CPU. Undefined symbols resolve to this
/// process's. Any failure ends the process with a message.
class Jit {
public:
  /// \p Optimize runs the stock -O2 pipeline first, vectorisers included.
  explicit Jit(const llvm::Module &M, bool Optimize = false);
  ~Jit();

  template <typename Signature> Signature *function(llvm::StringRef Name) {
    return reinterpret_cast<Signature *>(address(Name));
  }

private:
  void *address(llvm::StringRef Name);

  std::unique_ptr<llvm::orc::LLJIT> Engine;
};

} // namespace f16::test

#endif
