// The overloads take the two types and leave every other call as it was,
// whichever header comes first.

// RUN: clang-f16++ -fsyntax-only -include f16math.h -include math.h %s
// RUN: clang-f16++ -fsyntax-only -std=c++23 -include cmath %s
// RUN: clang-f16++ -fsyntax-only -ff16-emulate --target=wasm32 -nostdlibinc -DBARE %s
// RUN: not clang-f16++ -fsyntax-only --target=wasm32 -nostdlibinc -DBARE %s 2>&1 | FileCheck %s
// CHECK: error: "this target has neither _Float16 nor __bf16; use -ff16-emulate"

extern "C" {
#include <f16math.h>
}

#define GIVES(Type, ...) static_assert(__is_same(decltype(__VA_ARGS__), Type))

extern const _Float16 H;
extern __bf16 B;
GIVES(_Float16, exp(H));
GIVES(_Float16, std::pow(H, H));
GIVES(_Float16, std::ldexp(H, 1L));
GIVES(__bf16, std::fma(B, B, B));
GIVES(__bf16, fabs(B));
GIVES(void, sincos(B, &B, &B));

GIVES(bool, isnan(H));
GIVES(long, std::lround(B));
GIVES(_Float16, std::abs(H));
GIVES(_Float16, logbf16(H));
GIVES(__bf16, logbf16(B));
GIVES(__bf16, logbf16(2.0f));

// A program that has its own keeps it.
template <class T> char rsqrt(T);
template <class T> char hypot(const T &, const T &);
GIVES(char, rsqrt(H));
GIVES(char, hypot(B, B));

#ifndef BARE
GIVES(double, exp(1));
GIVES(double, std::pow(2, 3));
GIVES(float, std::sqrt(2.0f));
GIVES(long double, std::fmax(1.0L, 2));
#endif
