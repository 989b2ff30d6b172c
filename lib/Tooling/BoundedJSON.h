//===- BoundedJSON.h - Parsing JSON from outside ----------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_BOUNDEDJSON_H
#define CLANG_F16_TOOLING_BOUNDEDJSON_H

#include "llvm/Support/JSON.h"

namespace f16 {

constexpr unsigned MaxJSONDepth = 100;

/// json::parse, but text nested deeper than MaxJSONDepth is an error where it
/// would overflow the stack.
llvm::Expected<llvm::json::Value> parseBoundedJSON(llvm::StringRef Text);

} // namespace f16

#endif
