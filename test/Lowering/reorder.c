// A pragma's permission to reorder a sum holds, under -ff16-portable too. Clang would warn of a
// loop that it cannot vectorise.
// DEFINE: %{compile} = clang-f16 -O2 -fopenmp-simd -Werror -c %s -o %t.o -Rpass=loop-vectorize -Xclang -verify
// RUN: %{compile} --target=x86_64-linux-gnu
// RUN: %{compile} --target=x86_64-linux-gnu -march=x86-64-v3 -ff16-portable
// RUN: %{compile} --target=arm64-apple-macos14
// RUN: %{compile} --target=aarch64-linux-gnu -ff16-portable
// RUN: %{compile} --target=riscv64-linux-gnu -march=rv64gcv

#define SIMD(name, T, op)                                                      \
  T name(T *a, int n) {                                                        \
    T s = 1;                                                                   \
    _Pragma("omp simd reduction(+ : s)") for (int i = 0; i < n; i++) s op a[i];\
    return s;                                                                  \
  }
SIMD(halves, _Float16, +=) // expected-remark {{vectorized loop}}
SIMD(bfloats, __bf16, +=)  // expected-remark {{vectorized loop}}

_Float16 reassociated(_Float16 *a, int n) {
#pragma clang fp reassociate(on)
  _Float16 s = 0;
  for (int i = 0; i < n; i++) // expected-remark {{vectorized loop}}
    s += a[i];
  return s;
}
