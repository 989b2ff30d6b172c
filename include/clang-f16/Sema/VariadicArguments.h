//===- VariadicArguments.h - va_arg of 16-bit aggregates --------*- C++ -*-===//

#ifndef CLANG_F16_SEMA_VARIADICARGUMENTS_H
#define CLANG_F16_SEMA_VARIADICARGUMENTS_H

#include "clang/Sema/Ownership.h"

namespace clang {
class Sema;
} // namespace clang

namespace f16 {

/// Where Clang would not read all that the caller passed, replaces the va_arg
/// \p Stock by one of a type that travels alike, converted to the type asked
/// for. Otherwise returns \p Stock.
clang::ExprResult mendVAArg(clang::Sema &S, clang::ExprResult Stock);

} // namespace f16

#endif
