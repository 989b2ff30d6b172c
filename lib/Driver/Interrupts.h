//===- Interrupts.h - Leaving no files behind on a signal -------*- C++ -*-===//

#ifndef CLANG_F16_DRIVER_INTERRUPTS_H
#define CLANG_F16_DRIVER_INTERRUPTS_H

namespace clang {
class CompilerInstance;
namespace driver {
class Compilation;
} // namespace driver
} // namespace clang

namespace f16 {

/// Makes a signal remove the temporary files of \p C, and the output of a tool
/// that it cuts short. Clang's driver leaves both. This sets the callback that
/// \p C runs after each job.
void cleanUpOnSignal(clang::driver::Compilation &C);

/// Makes a signal remove every output that \p CI has not finished. Clang spares
/// precompiled headers and modules, for the sake of libclang's hosts.
void cleanUpOnSignal(clang::CompilerInstance &CI);

/// Makes a crash that follows an error in \p CI end the program as that error
/// would. Clang's HLSL goes on to use types that it has just refused.
void stopAtCrashAfterError(clang::CompilerInstance &CI);

} // namespace f16

#endif
