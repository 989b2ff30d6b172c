// REQUIRES: hip
// RUN: clang-f16++ -O2 --offload-arch=gfx90a --offload-arch=gfx1010 %s -o %t -lamdhip64
// RUN: clang-f16++ -O2 --offload-arch=gfx90a --cuda-device-only -S %s -o - | FileCheck %s

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

// CHECK: v_div_fixup_f16
__global__ void divide(_Float16 *x, __half *y) {
  x[0] = x[1] / x[2];
  y[0] = __hadd(y[1], y[2]);
}

int main() { divide<<<1, 1>>>(nullptr, nullptr); }
