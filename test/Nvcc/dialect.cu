// Code that nvcc takes and stock Clang does not.

// RUN: clang-f16-nvcc -arch=sm_90 --extended-lambda -Werror all-warnings -c %s -o %t.o
// RUN: clang-f16-nvcc -arch=sm_90 --extended-lambda -ptx %s -o - | FileCheck %s

bool onHost(float X) { return isfinite(X); }

#include <cuda/barrier>
#include <cuda_bf16.h>

#if !defined(__CUDACC_EXTENDED_LAMBDA__) || __CUDACC_VER_MAJOR__ < 12
#error
#endif

// CHECK-LABEL: .entry hinted(
// CHECK: ld.global.ca.u32
// CHECK: st.global.cs.u32
// CHECK: ld.global.lu.v4.u32
// CHECK: st.global.wb.v4.u32
// CHECK: st.global.cg.u8
// CHECK: atom.add.v2.f32
extern "C" __global__ void hinted(float *F, int4 *Q, char *C, float2 *Pair) {
  __stcs(F, __ldca(F + 1));
  __stwb(Q, __ldlu(Q + 1));
  __stcg(C, 1);
  atomicAdd(Pair, Pair[1]);
}

// CHECK-LABEL: .entry ordered(
// CHECK: ld.acquire.sys
// CHECK: st.relaxed.sys
extern "C" __global__ void ordered(int *I) {
  __nv_atomic_store_n(I, __nv_atomic_load_n(I + 1, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE), __NV_ATOMIC_RELAXED);
}

// 1.0 and 2.0, and not those bits.
// CHECK-LABEL: .entry braces(
// CHECK: 1073757184
extern "C" __global__ void braces(__half2 *H, __nv_bfloat162 *B, __nv_bfloat16 X) {
  *H = {1, 2};
  *B = {X, X};
}

// CHECK-LABEL: .entry registers(
// CHECK: mov.u32 %r{{[0-9]+}}, %laneid;
// CHECK: mov.u32 %r{{[0-9]+}}, %smid;
extern "C" __global__ void registers(unsigned *Out) {
  asm volatile("mov.u32 %0, %laneid;" : "=r"(Out[0]));
  asm volatile("mov.u32 %0, %%smid;" : "=r"(Out[1]));
}

struct Shape {
  __device__ virtual float area() = 0;
};
struct Empty : Shape {
  __device__ float area() override { return nanf(""); }
};
__global__ void objects(Shape **Out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> Barrier;
  init(&Barrier, 1);
  *Out = new Empty;
}

long onHost(short S, unsigned long U, float F) {
  static_assert(__is_same(decltype(max(S, 1)), int), "");
  static_assert(__is_same(decltype(min(F, 1.0)), double), "");
  return min(U, 2L) + umax(1, 2);
}
