// What HIP 5's headers expect of an older Clang links, with the right scope.
// REQUIRES: hip
// RUN: clang-f16++ -O0 --offload-arch=gfx90a -c %s -o %t.o
// RUN: clang-f16++ -O2 --offload-arch=gfx90a --cuda-device-only -S -emit-llvm %s -o - | FileCheck %s

#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>

__global__ void kernel(unsigned *p) {
  // CHECK: fence syncscope("workgroup") release
  // CHECK-NEXT: @llvm.amdgcn.s.barrier
  // CHECK-NEXT: fence syncscope("workgroup") acquire
  __syncthreads();
  p[0] = atomicInc(p + 1, 5); // CHECK: atomicrmw uinc_wrap {{.*}} i32 5 syncscope("agent") monotonic
  __threadfence();            // CHECK: fence syncscope("agent") seq_cst
  p[2] = atomicDec(p + 1, 6); // CHECK: atomicrmw udec_wrap {{.*}} i32 6 syncscope("agent") monotonic
  __threadfence_system();     // CHECK: fence seq_cst
  p[3] = __syncthreads_count(p[4]);
  cooperative_groups::this_thread_block().sync();
}
