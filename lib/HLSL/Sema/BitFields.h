//===- BitFields.h - Which bit-fields share a word --------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_SEMA_BITFIELDS_H
#define CLANG_F16_LIB_HLSL_SEMA_BITFIELDS_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace f16::hlsl {

/// Lays bit-fields out as DXC does: each lies in a whole word of its own size,
/// and with \p Vulkan, one of its own signedness too.
std::unique_ptr<clang::ASTConsumer> createBitFieldConsumer(bool Vulkan);

} // namespace f16::hlsl

#endif
