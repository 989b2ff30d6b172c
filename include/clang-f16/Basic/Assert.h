//===- Assert.h - The project's assertions ----------------------*- C++ -*-===//
//
// <cassert> is of no use here: Clang's headers need NDEBUG to agree with the
// packaged libraries. These stay on in every build, since a compiler that stops
// is better than one that emits a wrong bit. So a condition must be cheap.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_BASIC_ASSERT_H
#define CLANG_F16_BASIC_ASSERT_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace f16 {

[[noreturn, gnu::cold, gnu::noinline]] inline void
assertionFailed(const char *File, unsigned Line, const char *Invariant) {
  llvm::reportFatalInternalError(llvm::Twine("clang-f16 assertion failed at ") +
                                 File + ":" + llvm::Twine(Line) + ": " +
                                 Invariant);
}

} // namespace f16

/// Stops with a crash report unless \p Condition holds. \p Invariant says in
/// words what should have been true.
#define F16_ASSERT(Condition, Invariant)                                       \
  (LLVM_LIKELY(Condition)                                                      \
       ? void()                                                                \
       : ::f16::assertionFailed(__FILE_NAME__, __LINE__, Invariant))

#endif
