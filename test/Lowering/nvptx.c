// DEFINE: %{ptx} = clang-f16 --target=nvptx64-nvidia-cuda --cuda-feature=+ptx80 -S %s -o -
// RUN: %{ptx} -march=sm_50 -O2 | FileCheck %s
// RUN: %{ptx} -march=sm_80 -O0 | FileCheck %s
// RUN: %{ptx} -march=sm_90 -O2 | FileCheck %s
// RUN: %{ptx} -march=sm_80 -O2 -ffast-math | FileCheck %s --check-prefix=FAST

// CHECK-LABEL: signs(
// CHECK-NOT: {{neg|abs|cvt}}.
// CHECK: ret;
void signs(_Float16 *h, __bf16 *b) {
  h[0] = -h[1];
  h[2] = __builtin_fabsf16(h[3]);
  b[0] = -b[1];
}

// CHECK-LABEL: divide(
// CHECK-NOT: {{div\.|bra|call}}
// CHECK: rcp.approx.ftz.f32
// CHECK-NOT: {{div\.|bra|call}}
// CHECK: ret;
// FAST-LABEL: divide(
// FAST-NOT: fma
// FAST: ret;
void divide(_Float16 *h) { h[0] = h[1] / h[2]; }

// CHECK-LABEL: root(
// CHECK: sqrt.approx
void root(_Float16 *h) { *h = __builtin_sqrtf16(*h); }
