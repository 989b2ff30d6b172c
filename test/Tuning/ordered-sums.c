// Sums that must stay in order are vectorised around if their terms cost enough, as those of halves
// do without F16C. They keep every bit.
// DEFINE: %{flags} = -DLOOPS -O2 -Rpass=loop-vectorize -DNAME=fast -c %s -o %t.o
// RUN: clang-f16 -O0 -DLOOPS -DNAME=plain -c %s -o %t.plain.o
// RUN: clang-f16 %{flags} -fno-f16-dispatch -Xclang -verify=all,soft
// RUN: clang-f16 %s %t.plain.o %t.o -o %t && %t
// RUN: clang-f16 %{flags} -Xclang -verify=all
// RUN: clang-f16 %s %t.plain.o %t.o -o %t && %t
// RUN: clang-f16 -O0 -march=native -DLOOPS -DNAME=plain -c %s -o %t.plain.o
// RUN: clang-f16 %{flags} -march=native
// RUN: clang-f16 %s %t.plain.o %t.o -o %t && %t

typedef _Float16 H;
enum { Sums = 9 };

#ifdef LOOPS

#define SUM(type, first, term)                                                 \
  {                                                                            \
    type s = first;                                                            \
    for (int i = 0; i < n; ++i)                                                \
      s += term;                                                               \
    *out++ = s;                                                                \
  }

void NAME(double *out, const H *h, const __bf16 *b, const float *f, int n) {
  SUM(float, 0, h[i])                   // soft-remark {{vectorized}}
  SUM(float, 1, (float)h[i] * h[i + 1]) // soft-remark {{vectorized}}
  SUM(float, 0, h[i] * f[i])            // soft-remark {{vectorized}}
  SUM(H, -0.0, h[i])                    // soft-remark {{vectorized}}
  SUM(H, -0.0, h[i] * h[i + 1])         // soft-remark {{vectorized}}
  SUM(double, 0, b[i])
  SUM(__bf16, h[0], b[i])
  SUM(float, 0, __builtin_elementwise_exp(h[i]))     // all-remark {{vectorized}}
  SUM(__bf16, 0, __builtin_elementwise_tanh(b[i]))   // all-remark {{vectorized}}
}

#else

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void Loops(double *, const H *, const __bf16 *, const float *, int);
Loops plain, fast;

int main(void) {
  for (int round = 0; round < 4000; ++round) {
    H h[101];
    __bf16 b[101];
    float f[101];
    // From sums that vanish to sums that overflow.
    double scale = 0x1p-26 * (1ll << round % 43);
    for (int i = 0; i <= 100; ++i)
      h[i] = b[i] = f[i] = (drand48() * 2 - 1) * scale;
    double want[Sums], got[Sums];
    plain(want, h, b, f, round % 101);
    fast(got, h, b, f, round % 101);
    for (int i = 0; i < Sums; ++i)
      if (memcmp(want + i, got + i, 8) && (want[i] == want[i] || got[i] == got[i]))
        return printf("sum %d: %a, not %a\n", i, got[i], want[i]) > 0;
  }
}

#endif
