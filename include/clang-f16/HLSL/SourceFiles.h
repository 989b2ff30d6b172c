//===- SourceFiles.h - Shaders as Windows saves them ------------*- C++ -*-===//

#ifndef CLANG_F16_HLSL_SOURCEFILES_H
#define CLANG_F16_HLSL_SOURCEFILES_H

#include "llvm/Support/MemoryBuffer.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace f16::hlsl {

using SourceText = llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>;

/// \p Stored as UTF-8 if it is UTF-16 with a byte-order mark, or else as it is.
SourceText decodeSource(SourceText Stored);

/// Has \p CI read files as DXC does: decoded, and with a backslash parting
/// folders too. This must come before its first file.
void useSourceFiles(clang::CompilerInstance &CI);

} // namespace f16::hlsl

#endif
