// Loops of each shape are vectorised, and call nothing.
// RUN: clang-f16 -O2 -fno-math-errno -Rpass=loop-vectorize -Xclang -verify -c %s -o %t.o
// RUN: llvm-nm -u %t.o | not grep .
// RUN: clang-f16 -O2 -fno-math-errno -Rpass=loop-vectorize -Xclang -verify -c %s -o %t.o \
// RUN:   -march=x86-64-v3
// RUN: llvm-nm -u %t.o | not grep .

typedef _Float16 H;
#define LOOP(name, Out, In, body)                                              \
  void name(Out *restrict o, const In *a, const In *b) {                       \
    for (int i = 0; i < 1024; ++i)                                             \
      body;                                                                    \
  }

// expected-remark@+1 {{vectorized loop}}
LOOP(axpy, H, H, o[i] += a[i] * b[i])
// expected-remark@+1 {{vectorized loop}}
LOOP(from_double, H, double, o[i] = a[i])
// expected-remark@+1 {{vectorized loop}}
LOOP(mixed, __bf16, H, o[i] = (float)a[i] / b[i])
// expected-remark@+1 {{vectorized loop}}
LOOP(branch, H, H, o[i] = a[i] > 0 ? a[i] : a[i] * (H)0.01)
// expected-remark@+1 {{vectorized loop}}
LOOP(strided, H, H, o[i] = a[2 * i] + a[2 * i + 1])
// expected-remark@+1 {{vectorized loop}}
LOOP(fused, H, H, o[i] = __builtin_fmaf16(a[i], b[i], o[i]))
// expected-remark@+1 {{vectorized loop}}
LOOP(root, H, H, o[i] = __builtin_floorf16(__builtin_sqrtf16(a[i])))
// expected-remark@+1 {{vectorized loop}}
LOOP(larger, H, H, o[i] = __builtin_fmaxf16(a[i], b[i]))
