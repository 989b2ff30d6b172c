// With no flags, and for several architectures.
// REQUIRES: cuda, ptxas
// RUN: clang-f16 -Werror -c %s -o %t.o
// RUN: clang-f16 -Werror -O2 --offload-arch=sm_75 --offload-arch=sm_90 -c %s -o %t.o
// RUN: clang-f16 -O2 --cuda-device-only -S %s -o - | FileCheck %s

#include <cuda_fp16.h>

// CHECK: rcp.approx.ftz.f32
__global__ void divide(_Float16 *x, __half *y) {
  x[0] = x[1] / x[2];
  y[0] = __hadd(y[1], y[2]);
}

void launch(_Float16 *x, __half *y) { divide<<<1, 1>>>(x, y); }
