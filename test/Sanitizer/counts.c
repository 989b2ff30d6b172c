// Vector code counts what scalar code does, among infinities and NaNs that are
// only passing by.
// REQUIRES: qemu-x86_64
// DEFINE: %{build} = clang-f16 -fsanitize=f16 -Werror %s -o %t
// DEFINE: %{counts} = qemu-x86_64 -cpu max %t 2>&1 | grep SUMMARY | sort
// RUN: %{build} -O0 && %{counts} > %t.scalar
// RUN: FileCheck %s < %t.scalar
// RUN: %{build} -O3 && %{counts} | diff - %t.scalar
// RUN: %{build} -O3 -march=x86-64-v3 -Rpass=loop-vectorize -fno-caret-diagnostics 2>&1 | FileCheck %s --check-prefix=VECTOR
// RUN: %{counts} | diff - %t.scalar
// VECTOR-COUNT-7: vectorized loop

#define KERNEL(Name, T) __attribute__((noinline)) void Name(T *restrict O, const T *A, const T *B, T S, int N)
enum { Count = 1020 };

KERNEL(pairs, _Float16) {
  for (long I = 0; I < N; I += 2) {
    O[I] = A[I] * B[I] - A[I + 1] * B[I + 1];
    O[I + 1] = A[I + 1] * B[I] * S;
  }
}

KERNEL(quads, _Float16) {
  for (long I = 0; I < N; I += 4) {
    O[I] = A[I + 3] * B[I];
    O[I + 1] = A[I + 2] - B[I + 3];
    O[I + 2] = A[I] / B[I + 1];
    O[I + 3] = A[I + 1] + B[I + 2];
  }
}

KERNEL(half_interleaved, _Float16) {
  for (long I = 0; I < N / 2; ++I) {
    O[2 * I] = A[2 * I + 1] * B[I];
    O[2 * I + 1] = A[2 * I] / B[I];
  }
}

KERNEL(masked, _Float16) {
  for (long I = 0; I < N; ++I)
    O[I] = A[I] < B[I] ? (_Float16)(A[I] * B[I]) : S;
}

KERNEL(integers, _Float16) {
  for (long I = 0; I < N; ++I)
    O[I] = (float)S * ((const signed char *)A)[I];
}

// 146 lanes divide 1 by 0, in 3 calls with a finite S. As many divide 0 by 0, in
// 4 calls where S is no NaN.
KERNEL(regular, _Float16) {
  // CHECK-DAG: f16-overflow {{.*}}counts.c:[[@LINE+3]]:{{[0-9]+}}, 438 times
  // CHECK-DAG: f16-nan {{.*}}counts.c:[[@LINE+2]]:{{[0-9]+}}, 584 times
  for (long I = 0; I < N; ++I)
    O[I] = A[I] / B[I] + S;
}

KERNEL(brain, __bf16) {
  for (long I = 0; I < N; I += 2) {
    O[I] = A[I + 1] / B[I];
    O[I + 1] = A[I] * B[I + 1];
  }
}

_Float16 A[Count], B[Count], O[Count], Above[Count], Below[Count];
__bf16 X[Count], Y[Count], Z[Count];

int main(void) {
  const float Inf = __builtin_inff(), NaN = __builtin_nanf("");
  const float Values[] = {0, 1, -2, 300, -60000, 60000, Inf, -Inf, NaN};
  const float Ratios[][2] = {{1, 0}, {0, 0}, {1, 2}, {NaN, 0}, {Inf, 1}, {1, Inf}, {0, NaN}};
  const float Scales[] = {0, 1, 1000, Inf, NaN};
  unsigned Seed = 1;
  for (int I = 0; I < Count; ++I) {
    Seed = Seed * 1103515245 + 12345;
    A[I] = Values[(Seed >> 8) % 9], X[I] = Values[(Seed >> 10) % 9];
    B[I] = Values[(Seed >> 20) % 9], Y[I] = Values[(Seed >> 22) % 9];
    Above[I] = Ratios[I % 7][0];
    Below[I] = Ratios[I % 7][1];
  }
  for (int I = 0; I < 5; ++I) {
    pairs(O, A, B, Scales[I], Count);
    quads(O, A, B, Scales[I], Count);
    half_interleaved(O, A, B, Scales[I], Count);
    masked(O, A, B, Scales[I], Count);
    integers(O, A, B, Scales[I], Count);
    regular(O, Above, Below, Scales[I], Count);
    brain(Z, X, Y, Scales[I], Count);
  }
}
