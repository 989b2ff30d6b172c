//===- Options.h - The -f flags that clang-f16 adds -------------*- C++ -*-===//

#ifndef CLANG_F16_BASIC_OPTIONS_H
#define CLANG_F16_BASIC_OPTIONS_H

#include "clang-f16/Basic/Sanitizers.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace f16 {

struct Options {
  bool Emulate = false;  ///< -ff16-emulate
  bool Portable = false; ///< -ff16-portable
  bool Lowering = true;  ///< -fno-f16-lowering clears it.
  bool Dispatch = true;  ///< -fno-f16-dispatch clears it.
  bool StdFloat = false; ///< -ff16-stdfloat
  bool MayFlush = false; ///< -mdaz-ftz, which Clang tells only the linker.
  bool ForNvcc = false;  ///< This is a device job of clang-f16-nvcc.
  /// The NVIDIA architecture stands for its family, as in sm_100f.
  bool GPUFamily = false;
  sanitizer::Request Sanitize;

  /// Applies \p Arg and returns true if it is one of our flags. Of a list such
  /// as -fsanitize=f16,address it applies our part, and returns false.
  bool parse(llvm::StringRef Arg);

  /// The flags that turn default options into these. They are string literals.
  llvm::SmallVector<const char *, 4> flags() const;
};

/// Takes our flags out of a driver or cc1 command line; the last one wins.
/// A flag that is another's value, as in `-Xclang -ff16-emulate`, stays. A
/// list of sanitizers loses our names, and its new text is never freed.
Options extractOptions(llvm::SmallVectorImpl<const char *> &Args);

/// Our \p Flag as an argument that Clang's driver accepts after -Xarch_host or
/// the like, and that reaches extractOptions() in those jobs alone.
std::string disguiseForOneSide(llvm::StringRef Flag);

/// Lists our flags in the layout of `clang --help`.
void printOptionHelp(llvm::raw_ostream &OS);

} // namespace f16

#endif
