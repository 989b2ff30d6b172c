// Our types among NVIDIA's, whichever header comes first.

// REQUIRES: cuda, ptxas
// DEFINE: %{cuda} = clang-f16++ -O2 -Wall -Werror -Wno-f16 %s
// RUN: %{cuda} --offload-arch=sm_80 -c -o %t.o
// RUN: %{cuda} --offload-arch=sm_90 -include f16math.h --cuda-device-only -S -o - | FileCheck %s
// As PyTorch builds, and after -E.
// RUN: %{cuda} --offload-arch=sm_80 -fsyntax-only -D__CUDA_NO_HALF_CONVERSIONS__
// RUN: %{cuda} --offload-arch=sm_80 --cuda-device-only -E -o %t.cui
// RUN: clang-f16++ --offload-arch=sm_80 --cuda-device-only -fsyntax-only -w -x cuda-cpp-output -nogpuinc %t.cui

#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <f16math.h>

#define GIVES(Type, ...) static_assert(__is_same(decltype(__VA_ARGS__), Type), "")

extern "C" {

// CHECK-LABEL: .entry converts(
// CHECK-NOT: cvt.{{.*}}f16
// CHECK: ret;
__global__ void converts(__half *H, _Float16 *F, __nv_bfloat16 *N, __bf16 *B) {
  H[0] = F[0], F[1] = H[1], N[0] = B[0], B[1] = N[1];
  const __half Made = F[2];
  F[3] = Made * F[4], F[5] += Made, H[2] -= F[6];
  F[7] = __hadd(F[8], F[9]);
  B[2] = N[2] < B[3] ? B[4] : __bf16(__hmul(N[3], B[5]));
  GIVES(_Float16, H[0] / F[0]);
}

// CHECK-LABEL: .entry accesses(
// CHECK-DAG: ld.global.nc.b16
// CHECK-DAG: ld.global.cs.u16
// CHECK-DAG: shfl.sync.bfly
// CHECK-DAG: max.f16
// CHECK-DAG: atom{{.*}}add.noftz.f16
// CHECK-DAG: atom{{.*}}add.noftz.bf16
// CHECK-DAG: st.global.wt.u16
__global__ void accesses(_Float16 *F, __bf16 *B) {
  atomicAdd(F, max(__ldg(F + 1), __shfl_xor_sync(~0u, __ldcs(F + 2), 1)));
  atomicAdd_block(B, 2);
  __stwt(B + 1, __shfl_sync(~0u, B[2], 0, 16));
}

// CHECK-LABEL: .entry matrices(
// CHECK: wmma.load.a
// CHECK: wmma.mma
// CHECK: wmma.store.d
__global__ void matrices(_Float16 *F) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, _Float16, row_major> A;
  fragment<matrix_b, 16, 16, 16, __half, col_major> B;
  fragment<accumulator, 16, 16, 16, _Float16> C;
  load_matrix_sync(A, F, 16), load_matrix_sync(B, F + 256, 16);
  fill_fragment(C, F[0]);
  mma_sync(C, A, B, C);
  store_matrix_sync(F, C, 16, mem_row_major);
}
}

// These meant something before, and still mean that.
void unchanged(const _Float16 F, __half H) {
  using namespace std;
  GIVES(const _Float16 &, max(F, F));
  GIVES(const int &, min(1, 2));
#ifndef __CUDA_NO_HALF_CONVERSIONS__
  GIVES(__half, H * H);
#else
  static_assert(!__is_convertible(float, __half) && !__is_convertible(__half, float), "");
#endif
}
