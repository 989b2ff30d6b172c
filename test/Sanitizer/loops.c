// Loops stay vectorised, give the same bits, and count exactly.
// REQUIRES: qemu-x86_64
// DEFINE: %{build} = clang-f16 -O3 -fopenmp-simd -Werror -fno-caret-diagnostics %s
// DEFINE: %{same} = qemu-x86_64 -cpu max %t.plain > %t.bits && qemu-x86_64 -cpu max %t 2> %t.log | diff - %t.bits
// RUN: %{build} -march=x86-64-v3 -o %t.plain
// RUN: %{build} -march=x86-64-v3 -fsanitize=f16 -Rpass=loop-vectorize -o %t 2>&1 | FileCheck %s --check-prefix=VECTOR
// RUN: %expect qemu-x86_64 -cpu max %t | FileCheck %s && %{same}
// RUN: %{build} -o %t.plain && %{build} -fsanitize=f16 -o %t && %{same}
// RUN: %expect qemu-x86_64 -cpu max %t | FileCheck %s
// RUN: %expect qemu-x86_64 -cpu qemu64 %t | FileCheck %s
// RUN: %{build} -march=x86-64-v3 -ffp-contract=fast -o %t.plain
// RUN: %{build} -march=x86-64-v3 -ffp-contract=fast -fsanitize=f16 -o %t && %{same}
#include <f16math.h>
#include <stdio.h>

#define KERNEL(Name) __attribute__((noinline)) void Name(_Float16 *restrict O, const _Float16 *A, const _Float16 *B, size_t N)
enum { Count = 1003 };

KERNEL(cubes) {
  // VECTOR-DAG: loops.c:[[@LINE+2]]:{{.*}} vectorized loop
  // CHECK: SUMMARY: F16Sanitizer: f16-overflow {{.*}}loops.c:[[@LINE+2]]:{{[0-9]+}}, 962 times
  for (size_t I = 0; I < N; ++I)
    O[I] = A[I] * A[I] * A[I]; // <- 41 * 41 * 41 = 68921 overflows
}

KERNEL(skipping) {
  // VECTOR-DAG: loops.c:[[@LINE+2]]:{{.*}} vectorized loop
  // CHECK: SUMMARY: F16Sanitizer: f16-overflow {{.*}}loops.c:[[@LINE+2]]:{{[0-9]+}}, 8 times
  for (size_t I = 0; I < N; ++I)
    O[I] = A[I] < 20 ? expf16(A[I]) : 0; // <- exp(12) overflows
}

KERNEL(pairs) {
  // VECTOR-DAG: loops.c:[[@LINE+2]]:{{.*}} vectorized loop
  // CHECK: SUMMARY: F16Sanitizer: f16-overflow {{.*}}loops.c:[[@LINE+3]]:{{[0-9]+}}, 373 times
  for (size_t I = 0; I < N - 1; I += 2) {
    O[I] = A[I] * B[I] - A[I + 1] * B[I + 1];
    O[I + 1] = A[I] * A[I + 1] + B[I]; // <- 256 * 257 +
  }
}

KERNEL(dot) {
  float Sum = 0;
#pragma omp simd reduction(+ : Sum)
  for (size_t I = 0; I < N; ++I)
    Sum += (float)(_Float16)(A[I] * B[I]) / 3;
  __builtin_memcpy(O, &Sum, sizeof Sum);
}

KERNEL(total) {
  _Float16 Sum = 0;
  // CHECK: SUMMARY: F16Sanitizer: f16-overflow {{.*}}loops.c:[[@LINE+3]]:{{[0-9]+}}, 1 time
#pragma omp simd reduction(+ : Sum)
  for (size_t I = 0; I < N; ++I)
    Sum += A[I]; // <- this loop's sum overflows
  *O = Sum;
}

// Only a fused product leaves anything.
KERNEL(fused) {
  const float Third = B[1] / 3.0f, Product = Third * Third;
  O[0] = A[2] * A[3];
  O[1] = (Product - (float)((double)Third * Third)) * 1e12f;
}

_Float16 A[Count], B[Count], O[Count];

int main(void) {
  for (int I = 0; I < Count; ++I)
    A[I] = I, B[I] = (float)(I * 37 % 101 - 50) / 7;
  __typeof(dot) *const Kernels[] = {cubes, skipping, pairs, dot, total, fused};
  for (int K = 0; K < 6; ++K) {
    Kernels[K](O, A, B, Count);
    for (int I = 0; I < Count; ++I)
      printf("%a ", (double)O[I]);
    puts("");
    fflush(stdout);
  }
}
