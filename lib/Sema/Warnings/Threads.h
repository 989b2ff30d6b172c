//===- Threads.h - What the threads of a kernel share -----------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SEMA_WARNINGS_THREADS_H
#define CLANG_F16_LIB_SEMA_WARNINGS_THREADS_H

#include "Warnings.h"

namespace f16 {

/// Whether the target of \p Sum, which is at \p At, gets a term from every
/// block of a grid or from every thread of a block.
bool isSharedByThreads(const Site &At, const AtomicSum &Sum, WarningContext &C);

} // namespace f16

#endif
