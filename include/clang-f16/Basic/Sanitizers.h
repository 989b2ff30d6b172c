//===- Sanitizers.h - The checks of -fsanitize=f16 --------------*- C++ -*-===//

#ifndef CLANG_F16_BASIC_SANITIZERS_H
#define CLANG_F16_BASIC_SANITIZERS_H

#include "llvm/ADT/StringRef.h"

namespace f16::sanitizer {

/// DO(enumerator, name) for each check.
#define F16_SANITIZER_CHECKS(DO)                                               \
  DO(Overflow, "f16-overflow")                                                 \
  DO(NaN, "f16-nan")                                                           \
  DO(Underflow, "f16-underflow") DO(Absorption, "f16-absorption")

enum Check : unsigned {
#define F16_ENUMERATOR(Id, Name) Id,
  F16_SANITIZER_CHECKS(F16_ENUMERATOR)
#undef F16_ENUMERATOR
};

constexpr llvm::StringLiteral CheckNames[] = {
#define F16_NAME(Id, Name) Name,
    F16_SANITIZER_CHECKS(F16_NAME)
#undef F16_NAME
};

constexpr Check Checks[] = {Overflow, NaN, Underflow, Absorption};
constexpr unsigned NumChecks = std::size(Checks);

using CheckSet = unsigned;
constexpr CheckSet only(Check C) { return 1U << C; }
constexpr CheckSet AllChecks = (1U << NumChecks) - 1;
/// What -fsanitize=f16 turns on.
constexpr CheckSet DefaultChecks = only(Overflow) | only(NaN);

/// The checks that \p Name stands for, which are none if it is not ours. The
/// name "f16" stands for \p Group.
inline CheckSet checksNamed(llvm::StringRef Name, CheckSet Group) {
  for (Check C : Checks)
    if (Name == CheckNames[C])
      return only(C);
  return Name == "f16" ? Group : 0;
}

/// What the command line asks for.
struct Request {
  CheckSet Enabled = 0;
  CheckSet Halts = 0; ///< -fno-sanitize-recover=
  CheckSet Traps = 0; ///< -fsanitize-trap=
};

} // namespace f16::sanitizer

#endif
