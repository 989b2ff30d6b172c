// CUDA kernels, executed in the model of their IR.
// REQUIRES: cuda, ptxas
// DEFINE: %{device} = clang-f16 -fsanitize=f16 --offload-arch=sm_90 --cuda-device-only %s
// DEFINE: %{link} = model-ptx < %t.ll > %t.host.ll && clang-f16++ -w -rdynamic -pthread %t.host.ll %t.o -o %t
// DEFINE: %{run} = %t one 8 million 4096 types 1 assembly 1 quiet 1 _Z7genericILi3EEvPf 1
// RUN: clang-f16++ -O1 -c %S/Inputs/launch.cpp -o %t.o
// RUN: %{device} -O2 -S -emit-llvm -o %t.ll && %{link} && %expect %{run}
// RUN: %{device} -O1 -g -S -emit-llvm -o %t.ll && %{link} && %expect %{run}
// RUN: %{device} -O0 -c -o %t.cubin
// RUN: %{device} -O3 -c -o %t.cubin

// RUN: %{device} -O2 -fno-sanitize-recover=f16 -S -emit-llvm -o %t.ll && %{link}
// RUN: not --crash %t one 8 | grep "in kernel 'one'"

// Each side can be chosen.
// RUN: %{device} -fno-gpu-sanitize -S -o %t.ptx && not grep f16san %t.ptx
// RUN: %{device} -Xarch_device -fno-sanitize=f16 -S -o %t.ptx && not grep f16san %t.ptx
// RUN: clang-f16 --offload-arch=sm_90 -Xarch_host -fsanitize=undefined,f16 -Xarch_device -ff16-portable -E -dM %s \
// RUN:   --cuda-host-only | grep -e SANITIZE_F16 -e F16_PORTABLE | tr -d '\n' | grep -x '#define __SANITIZE_F16__ 1'
// RUN: clang-f16-nvcc -fsanitize=f16 -arch=sm_90 -ptx %s -o - | grep vprintf
// RUN: clang-f16-nvcc -Xcompiler -fsanitize=f16,-fsanitize-trap=all -arch=sm_90 -ptx %s -o %t.ptx
// RUN: grep 'trap;' %t.ptx && not grep vprintf %t.ptx

#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ __noinline__ _Float16 square(_Float16 X) {
  return X * X; // <- 300 * 300 = 90000 overflows '_Float16', whose largest value is 65504, in kernel 'one', block (5,0,0), thread (17,0,0)
}

extern "C" {
__global__ void one(_Float16 *H) { *H = square(blockIdx.x == 5 && threadIdx.x == 17 ? 300 : 3); }

__global__ void million(__half *H) {
  H[0] = H[1] / H[2]; // <- 0 / 0 gives a NaN in '__half', in kernel 'million', block (
}

__global__ void types(__half2 *Pairs) {
  const float Big = 300 + __low2float(Pairs[0]);
  const __half2 Pair = __floats2half2_rn(1, Big);
  Pairs[1] = __hfma2(Pair, Pair, Pair);                        // <- 300 * 300 + 300 = 90300 overflows '__half2'
  Pairs[2] = __float22half2_rn(make_float2(1, Big * Big));     // <- 90000 overflows
  Pairs[3] = Pair * Pair + Pair;                               // <- 300 * 300 = 90000 overflows
  Pairs[4].x = hsqrt(-Pair.y);                                 // <- sqrt(-300) gives a NaN
  Pairs[4].y = (int)Big << 8;                                  // <- 76800 overflows
  __nv_bfloat16 Wide = Big * 1e30f;
  Wide *= Wide;                                                // <- overflows '__nv_bfloat16'
  *reinterpret_cast<__nv_bfloat16 *>(Pairs) = Wide;
}

__global__ void assembly(unsigned *Bits) {
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(Bits[1]) : "f"(1.0f), "f"(1e5f + Bits[0])); // <- 100000 overflows
}

__global__ void quiet(__half *H) {
  H[1] = __ushort_as_half(0x7c00 + __half_as_ushort(H[0]));
  H[2] = H[1] + H[0];
  H[3] = __float2half(-INFINITY);
}
}

template <int N> __global__ void generic(float *F) {
  *reinterpret_cast<__half *>(F) = *F + N * 1e5f; // <- in kernel 'generic<3>'
}
template __global__ void generic<3>(float *);
