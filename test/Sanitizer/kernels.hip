// REQUIRES: hip
// DEFINE: %{device} = clang-f16 -fsanitize=f16 --cuda-device-only %s
// RUN: %{device} -O2 --offload-arch=gfx90a -S -emit-llvm -o - | FileCheck %s --implicit-check-not=amdgpu-no-hostcall-ptr
// RUN: %{device} -O2 --offload-arch=gfx906 --offload-arch=gfx1030 -c -o %t
// RUN: %{device} -O0 --offload-arch=gfx90a -c -o %t
// RUN: not %{device} --offload-arch=gfx90a -mprintf-kind=buffered -c -o %t 2>&1 | grep 'needs -mprintf-kind=hostcall'

// CHECK-DAG: c"kernel 'scale'\00"
// CHECK-DAG: kernels.hip\00"
// CHECK-DAG: runtime error: %g * %g = %g overflows '__half2'
// CHECK-DAG: runtime error: exp(%g) overflows '__half'
// CHECK-DAG: runtime error: %g / %g gives a NaN in '__bf16'
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>

__global__ void scale(__half2 *Pairs, __half *H, __bf16 *B) {
  Pairs[0] = Pairs[1] * Pairs[2];
  H[0] = hexp(H[1]);
  B[0] /= B[1];
}
