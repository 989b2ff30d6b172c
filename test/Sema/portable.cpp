// Under -ff16-portable each operation rounds, as it does in a constant.
// RUN: clang-f16 -cc1 -triple x86_64 -ff16-portable -emit-llvm -disable-llvm-passes %s -o - | FileCheck %s
// RUN: clang-f16++ -ff16-portable -fexcess-precision=fast -DMAIN %s -o %t && %t

// Code on wider types is the same as without the flag.
// RUN: echo 'double f(float A, double B) { return A * A + B * B / 3; }' > %t.c
// RUN: %stock -O2 -march=haswell --target=x86_64 -S %t.c -o %t.stock.s
// RUN: clang-f16 -O2 -march=haswell --target=x86_64 -S -ff16-portable %t.c -o - | diff - %t.stock.s

template <class T> constexpr T sum(T A, T B) { return A + B + B; }
template <class T> constexpr T ratio(T A) { return A * A / A; }

// CHECK-LABEL: define {{.*}}sumIDF16_
// CHECK-COUNT-2: fadd half
template _Float16 sum(_Float16, _Float16);
#ifndef MAIN
// CHECK-LABEL: define {{.*}}sumI{{DF16b|u6__bf16}}
// CHECK-COUNT-2: fadd bfloat
template __bf16 sum(__bf16, __bf16);
#endif

// CHECK-LABEL: define {{.*}}builtin
// CHECK: call half @llvm.sqrt.f16
// CHECK: fadd half
_Float16 builtin(_Float16 A) { return __builtin_sqrtf16(A) + A; }

#ifdef MAIN
int main() {
  volatile _Float16 Large = 2048, One = 1, Root = 300;
  constexpr _Float16 Sum = sum<_Float16>(2048, 1);
  static_assert(Sum == 2048);
  return sum(Large, One) != Sum || !__builtin_isinf(ratio(Root));
}
#endif
