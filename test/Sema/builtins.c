// The __builtin_*f16 functions become intrinsics on half, whatever the target.
// DEFINE: %{cc1} = clang-f16 -cc1 -fmath-errno -Wall -Werror -emit-llvm -disable-llvm-passes -o - %s
// RUN: %{cc1} -triple x86_64 | FileCheck %s
// RUN: %{cc1} -triple aarch64 -x c++ | FileCheck %s
// RUN: %{cc1} -triple powerpc64le -ff16-emulate | FileCheck %s

void f(_Float16 X, _Float16 *S, _Float16 *C) {
  // CHECK: call { half, half } @llvm.sincos.f16(half
  __builtin_sincosf16(X, S, C);
  // CHECK: call half @llvm.exp.f16(half
  *S = __builtin_expf16(X);
  // CHECK: call half @llvm.fma.f16(half
  *C = __builtin_fmaf16(X, X, X);
}
