// Code that keeps NVIDIA's types.
// REQUIRES: cuda, ptxas
// DEFINE: %{ptx} = clang-f16 -O2 --cuda-device-only -S %s
// RUN: %{ptx} --offload-arch=sm_80 -o %t.80.ptx
// RUN: FileCheck %s --check-prefixes=CHECK,IEEE,SM80 < %t.80.ptx
// RUN: ptxas -arch=sm_80 %t.80.ptx -o %t.cubin
// RUN: %{ptx} --offload-arch=sm_90 -fgpu-flush-denormals-to-zero -o %t.90.ptx
// RUN: FileCheck %s --check-prefixes=CHECK,SM90 --implicit-check-not='ftz.{{b?}}f16' < %t.90.ptx
// RUN: ptxas -arch=sm_90 %t.90.ptx -o %t.cubin

#include <cuda_bf16.h>
#include <cuda_fp16.h>

extern "C" {

// CHECK-LABEL: .entry folds(
// CHECK-NOT: {{cvt|add|mul}}.{{.*}}f16
// CHECK: {{17920|0x4600}}
__global__ void folds(__half *H) {
  *H = (__half(1.0f) + __half(2)) * __float2half(2.0f);
}

// CHECK-LABEL: .entry pairs(
// CHECK: add.f16x2
// CHECK-NOT: add.f16
__global__ void pairs(__half2 *H) {
  const __half2 A = H[1], B = H[2];
  H[0] = __half2(A.x + B.x, A.y + B.y);
}

// CHECK-LABEL: .entry divides(
// CHECK-NOT: {{bra|div\.}}
// CHECK: ret;
__global__ void divides(__half *H, __half2 *Pair) {
  H[0] = H[1] / H[2];
  Pair[0] = Pair[1] / Pair[2];
}

// CHECK-LABEL: .entry divides_bfloats(
// IEEE-NOT: {{bra|div\.}}
// SM90: div.approx.f32
// CHECK: ret;
__global__ void divides_bfloats(__nv_bfloat16 *B) { B[0] = B[1] / B[2]; }

// CHECK-LABEL: .entry through_float(
// CHECK-NOT: {{bra|div\.|sqrt\.rn}}
// CHECK: ret;
__global__ void through_float(__half *H) {
  H[0] = float(H[1]) / float(H[2]);
  H[3] = __fsqrt_rn(H[4]);
}

// What rounds twice in the source is not fused.
// CHECK-LABEL: .entry rounds(
// CHECK: mul.rn.f16
// CHECK: add.rn.f16
// SM80-COUNT-2: fma.rn.bf16
// SM90: mul.rn.bf16
// SM90: add.rn.bf16
__global__ void rounds(__half *H, __nv_bfloat16 *B) {
  H[0] = __hadd_rn(__hmul_rn(H[1], H[2]), H[3]);
  B[0] = __hadd_rn(__hmul_rn(B[1], B[2]), B[3]);
}

// CHECK-LABEL: .entry rounds_through_float(
// CHECK: mul{{(.ftz)?}}.f32
// CHECK: cvt.rn.f16.f32
// CHECK: add{{(.ftz)?}}.f32
__global__ void rounds_through_float(__half *H) {
  const __half Product = float(H[1]) * float(H[2]);
  H[0] = float(Product) + float(H[3]);
}

// Flushing floats costs our own type nothing.
// CHECK-LABEL: .entry own_type(
// CHECK-NOT: cvt.f32
// CHECK: sub.f16
__global__ void own_type(_Float16 *H) { H[0] = H[1] - H[2]; }
}
