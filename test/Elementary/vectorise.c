// Every function vectorises for both types, even with only SSE2.

// DEFINE: %{remarks} = clang-f16 --target=x86_64-linux-gnu -S -o /dev/null -Rpass=loop-vectorize -fno-f16-dispatch %s
// RUN: %{remarks} -O2 -DEVERY 2>&1 | grep -c 'remark: vectorized loop' | grep -x 80
// RUN: %{remarks} -O2 -DEVERY -ff16-dispatch 2>&1 | grep -c 'remark: vectorized loop' | grep -x 80
// RUN: %{remarks} -O3 2>&1 | FileCheck %s

// RUN: clang-f16 -O3 %s -o %t && %t

#include <f16math.h>

#define LOOP(Type, Name, ...)                                                  \
  void Name##Loop(Type *restrict X, Type *Y, long N) {                         \
    for (long I = 0; I < N; ++I)                                               \
      X[I] = Name(__VA_ARGS__);                                                \
  }
#define BOTH(Name, ...)                                                        \
  LOOP(_Float16, Name##f16, __VA_ARGS__) LOOP(__bf16, Name##bf16, __VA_ARGS__)

#ifdef EVERY
BOTH(exp, X[I]) BOTH(exp2, X[I]) BOTH(exp10, X[I])
BOTH(log, X[I]) BOTH(log2, X[I]) BOTH(log10, X[I])
BOTH(sin, X[I]) BOTH(cos, X[I]) BOTH(tan, X[I])
BOTH(asin, X[I]) BOTH(acos, X[I]) BOTH(atan, X[I])
BOTH(sinh, X[I]) BOTH(cosh, X[I]) BOTH(tanh, X[I])
BOTH(expm1, X[I]) BOTH(exp2m1, X[I]) BOTH(exp10m1, X[I])
BOTH(log1p, X[I]) BOTH(log2p1, X[I]) BOTH(log10p1, X[I])
BOTH(sinpi, X[I]) BOTH(cospi, X[I]) BOTH(tanpi, X[I])
BOTH(asinpi, X[I]) BOTH(acospi, X[I]) BOTH(atanpi, X[I])
BOTH(asinh, X[I]) BOTH(acosh, X[I]) BOTH(atanh, X[I])
BOTH(erf, X[I]) BOTH(erfc, X[I]) BOTH(cbrt, X[I])
BOTH(tgamma, X[I]) BOTH(lgamma, X[I]) BOTH(rsqrt, X[I])
BOTH(pow, X[I], Y[I]) BOTH(atan2, X[I], Y[I])
BOTH(hypot, X[I], Y[I]) BOTH(atan2pi, X[I], Y[I])
#else

// A long loop is interleaved too, unless its author has chosen.
void interleaved(_Float16 *X, long N) {
  // CHECK: :[[@LINE+1]]:{{.*}} width: 8, interleaved count: 2
  for (long I = 0; I < N; ++I)
    X[I] = expf16(X[I]);
}

// A short one is neither interleaved nor unrolled into scalars.
void brief(_Float16 *X) {
  // CHECK: :[[@LINE+1]]:{{.*}} width: 8, interleaved count: 1
  for (long I = 0; I < 8; ++I)
    X[I] = expf16(X[I]);
}

void chosen(_Float16 *X, long N) {
#pragma clang loop interleave(disable)
  // CHECK: :[[@LINE+1]]:{{.*}} width: 8, interleaved count: 1
  for (long I = 0; I < N; ++I)
    X[I] = expf16(X[I]);
}

// One vector at a time is safe here, and two are not.
__attribute__((noinline)) void recurrence(_Float16 *X, long N) {
  for (long I = 0; I < N; ++I)
    X[I + 8] = cosf16(X[I]);
}

int main(void) {
  static _Float16 X[264];
  recurrence(X, 256);
  for (volatile int I = 0; I < 256; ++I)
    if (X[I + 8] != cosf16(X[I]))
      return 1;
}
#endif
