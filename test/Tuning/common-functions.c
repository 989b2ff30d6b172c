// An elementary function with more than eight calls in a module is emitted once for each width.
// test/Targets runs such code.

// DEFINE: %{ir} = clang-f16 --target=x86_64-linux-gnu -fno-f16-dispatch -S -emit-llvm %s -o -
// RUN: %{ir} -O2 | FileCheck %s --check-prefixes=CHECK,SHARED --implicit-check-not=f16.function
// RUN: %{ir} -O2 -flto=thin | FileCheck %s --check-prefixes=CHECK,SHARED --implicit-check-not=f16.function
// RUN: %{ir} -O3 | FileCheck %s --check-prefixes=CHECK,INLINE

// At -O3, loops share it past 32 calls.
// RUN: %{ir} -O3 -DMORE=22 | FileCheck %s --check-prefixes=CHECK,INLINE
// RUN: %{ir} -O3 -DMORE=23 | FileCheck %s --check-prefixes=CHECK,SHARED --implicit-check-not=f16.function

// A loop that is vectorised for registers of any length, keeps its copy.
// RUN: %{ir} -O2 --target=aarch64-linux-gnu -march=armv8-a+sve | FileCheck %s --check-prefixes=CHECK,INLINE

// RUN: %{ir} -O2 --target=nvptx64 | not grep 'call.*@f16'
// RUN: %{ir} -O2 -Rpass=f16-lowering 2>&1 | FileCheck %s --check-prefix=REMARK

#include <f16math.h>

// CHECK-LABEL: @often(
// SHARED:      call fastcc <8 x i16> @f16.exp
// SHARED:      call fastcc i16 @f16.exp
// INLINE-NOT:  @f16.
// CHECK:       {{^[}]}}
void often(_Float16 *x, int n) {
  for (int i = 0; i < n; ++i)
    // REMARK: common-functions.c:[[@LINE+1]]:{{.*}} lowered exp on _Float16 (long expansions here are shared)
    x[i] = __builtin_elementwise_exp(x[i]);
}

// CHECK-LABEL: @seldom(
// CHECK-NOT:   @f16.
// CHECK:       {{^[}]}}
void seldom(_Float16 *x, __bf16 *y, int n) {
  for (int i = 0; i < n; ++i)
    x[i] = logf16(x[i]), y[i] = expbf16(y[i]);
}

// CHECK-LABEL:   @outside_loops(
// CHECK-COUNT-9: call fastcc i16 @f16.exp
// CHECK:         ret half
_Float16 outside_loops(_Float16 x) {
  return expf16(expf16(expf16(expf16(expf16(expf16(expf16(expf16(expf16(x)))))))));
}

#ifdef MORE
void more(volatile _Float16 *x) {
#pragma unroll
  for (int i = 0; i < MORE; ++i)
    *x = expf16(*x);
}
#endif
