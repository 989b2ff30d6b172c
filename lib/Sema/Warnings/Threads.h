//===- Threads.h - What the threads of a kernel share -----------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SEMA_WARNINGS_THREADS_H
#define CLANG_F16_LIB_SEMA_WARNINGS_THREADS_H

#include "../Traversal.h"
#include "LocalValues.h"

namespace f16 {

/// Whether every block of a grid, or every thread of a block, comes to \p At
/// with the same \p Target, which is an object or an address.
bool isSharedByThreads(const Site &At, const clang::Expr *Target,
                       LocalValues &Locals);

} // namespace f16

#endif
