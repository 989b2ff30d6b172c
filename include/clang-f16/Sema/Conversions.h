//===- Conversions.h - Casts that Clang cannot generate ---------*- C++ -*-===//

#ifndef CLANG_F16_SEMA_CONVERSIONS_H
#define CLANG_F16_SEMA_CONVERSIONS_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace f16 {

/// A consumer that sends each conversion of a vector or matrix from one 16-bit
/// format to the other through float, which is exact. Clang would emit an
/// invalid instruction for it. It must come before code generation.
std::unique_ptr<clang::ASTConsumer> createConversionMender();

} // namespace f16

#endif
