// NVIDIA's types on the host, wherever their headers are found.
// REQUIRES: cuda
// DEFINE: %{build} = clang-f16++ -fsanitize=f16,f16-underflow,f16-absorption %s -o %t
// RUN: %{build} -O0 -I /usr/local/cuda/include && %expect %t
// RUN: %{build} -O2 -isystem /usr/local/cuda/include && %expect %t
#include <cuda_bf16.h>
#include <cuda_fp16.h>

volatile float X = 300;

int main() {
  const __half H = float(X), One = 1;
  __half R = X * X;                   // <- 300 * 300 = 90000 overflows '__half'
  R = X * 1e-20f;                     // <- underflows to zero in '__half'
  R = 70000;                          // <- 70000 overflows
  R = __double2half(X * 1e3);         // <- = 300000 overflows
  R = __float2half_rz(X * X);
  R = __hmul(H, H);                   // <- 300 * 300 = 90000 overflows
  R -= R;                             // <- inf - inf gives a NaN
  R = R * H;
  R = __ushort_as_half(0x7c00);
  const __half2 Pair = __floats2half2_rn(1, X);
  __half2 Both = Pair * Pair;         // <- 300 * 300 = 90000 overflows '__half2'
  Both = __float2half2_rn(X * X);     // <- 90000 overflows
  Both = __float2half2_rn(4096);
  Both--;                             // <- adding -1 no longer changes the '__half2' sum 4096
  __nv_bfloat16 Sum = 256;
  Sum++;                              // <- adding 1 no longer changes the '__nv_bfloat16' sum 256
  R = 2048;
  R += One;                           // <- adding 1 no longer changes
  R = R + One;                        // <- adding 1 no longer changes
  R = __hadd(One, R);                 // <- adding 1 no longer changes
  const __half Other = R + One;
  return Other != R;
}
