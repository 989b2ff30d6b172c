//===- Toolkit.h - Extending CUDA's and HIP's headers -----------*- C++ -*-===//
//
// lib/Headers/__f16/gpu says what is added. A header can neither act when
// another is included later, nor give a finished class more members.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SEMA_TOOLKIT_H
#define CLANG_F16_SEMA_TOOLKIT_H

#include <memory>

namespace clang {
class ASTConsumer;
class Preprocessor;
} // namespace clang

namespace f16 {

/// Makes \p PP include <__f16/gpu/toolkit.h> after each header that it extends.
void followToolkitHeaders(clang::Preprocessor &PP);

/// A consumer that moves the member functions of each class whose name begins
/// with `__f16_more_members` into its base. It must come before code
/// generation.
std::unique_ptr<clang::ASTConsumer> createMemberMover();

} // namespace f16

#endif
