//===- Reader.h - The state of reading a command line -----------*- C++ -*-===//

#ifndef CLANG_F16_NVCC_READER_H
#define CLANG_F16_NVCC_READER_H

#include "clang-f16/Nvcc/Command.h"
#include <functional>

namespace f16::nvcc {

/// A command, and the flags whose meaning waits for the rest of the line.
struct Reader : Command {
  std::string Language, Arch;
  Arguments Codes;
  /// From -Xcompiler.
  Arguments HostWords;
  bool Forwards = false, FastMath = false, OptimisesDebugging = false;
  bool WantsDeviceLink = false, HasLineInfo = false;
  std::string Flushes, ExactDivision, ExactRoot, Fuses;
  /// The flag in hand, as it was written.
  std::string Spelling;

  void refuse(const llvm::Twine &Why) {
    Refusals.push_back(("'" + Spelling + "' " + Why).str());
  }
};

struct Flag {
  enum ArityKind { None, One, List };
  using Action = std::function<void(Reader &, llvm::StringRef Value)>;

  llvm::StringRef Long, Short; ///< Without their dashes.
  ArityKind Arity;
  /// Is called for each item of a list. Null for the options file.
  Action Apply;
};

/// Every flag of nvcc.
llvm::ArrayRef<Flag> flags();

// Targets.cpp

/// Adds the value of a -gencode.
void addGeneratedCode(Reader &R, llvm::StringRef Text);
/// Adds the value of Clang's --offload-arch, with its PTX.
void addOffloadTarget(Reader &R, llvm::StringRef Text);
/// Adds what -arch and -code ask for.
void finishTargets(Reader &R);

} // namespace f16::nvcc

#endif
