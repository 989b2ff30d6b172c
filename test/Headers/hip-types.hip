// Our types among HIP's, and the mended functions of HIP 5.

// REQUIRES: hip
// RUN: clang-f16++ -O2 --offload-arch=gfx90a -Wall -Werror -Wno-f16 -c %s -o %t.o
// RUN: clang-f16++ -O2 --offload-arch=gfx90a -include f16math.h --cuda-device-only -S -emit-llvm -w %s -o - | FileCheck %s

#include <hip/hip_runtime.h>

#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include <f16math.h>

__global__ void mixes(__half *H, __half2 *Pair, _Float16 *F, hip_bfloat16 *V, __bf16 *B) {
  H[0] = F[0], F[1] = H[1] * F[2], V[0] = B[0], B[1] = V[1];
  atomicAdd(H, H[1]), atomicAdd(Pair, Pair[1]);
  atomicAdd(B, max(__shfl_down(B[2], 1), __ldg(B + 3)));
  // These compiled before.
  int Whole = V[2];
  V[3] = hip_bfloat16(Whole), F[3] = V[4] * 2.0f;
}

#define BITS(X) *Out = __half_as_ushort(X)
// CHECK-LABEL: define {{.*}} @rounds(
extern "C" __global__ void rounds(volatile long long *Out) {
  BITS(__float2half_rz(-1.0009f)); // CHECK: i64 48128,
  BITS(__float2half_rd(-1.0001f)); // CHECK-NEXT: i64 48129,
  BITS(__float2half_ru(1e-30f));   // CHECK-NEXT: i64 1,
  BITS(__float2half_rd(1e5f));     // CHECK-NEXT: i64 31743,
  BITS(__float2half_ru(65505.0f)); // CHECK-NEXT: i64 31744,
  BITS(__int2half_ru(2049));       // CHECK-NEXT: i64 26625,
  BITS(__ull2half_rz(~0ULL));      // CHECK-NEXT: i64 31743,
  *Out = __half2int_rn(2.5f);      // CHECK-NEXT: i64 2,
  *Out = __half2ll_rd(-2.25f);     // CHECK-NEXT: i64 -3,
  *Out = __half2uint_ru(-7.0f);    // CHECK-NEXT: i64 0,
  *Out = __half2short_rz(6e4f);    // CHECK-NEXT: i64 32767,
}
