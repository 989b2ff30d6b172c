// Checks all 2^32 divisions of halves on a GPU, and times the division.
// gpu.py builds it with each compiler. The status is 77 if there is no GPU.

#include <cstdio>
#include <cuda_fp16.h>

using Bits = unsigned short;

__device__ Bits divide(Bits x, Bits y) {
#ifdef __NVCC__
  return __half_as_ushort(__hdiv(__ushort_as_half(x), __ushort_as_half(y)));
#else
  _Float16 quotient =
      __builtin_bit_cast(_Float16, x) / __builtin_bit_cast(_Float16, y);
  return __builtin_bit_cast(Bits, quotient);
#endif
}

extern "C" __global__ void one(Bits *p) { p[0] = divide(p[1], p[2]); }
extern "C" __global__ void none(Bits *p) { p[0] = p[1] ^ p[2]; }

// The reference is the correctly rounded float quotient, which has enough
// spare bits to be rounded again.
__global__ void check(unsigned long long *wrong) {
  Bits x = blockIdx.x;
  for (unsigned y = threadIdx.x; y < 0x10000; y += blockDim.x) {
    __half right = __float2half_rn(__fdiv_rn(
        __half2float(__ushort_as_half(x)), __half2float(__ushort_as_half(y))));
    Bits got = divide(x, y);
    if (__hisnan(right) ? (got & 0x7fff) <= 0x7c00
                        : got != __half_as_ushort(right))
      atomicAdd(wrong, 1);
  }
}

// Divides the same pairs, and stores only often enough to keep them alive.
__global__ void divideAll(unsigned long long *sink) {
  unsigned sum = 0;
  for (unsigned y = threadIdx.x; y < 0x10000; y += blockDim.x)
    sum += divide(blockIdx.x, y);
  if (sum == 1)
    *sink = sum;
}

int main() {
  unsigned long long *counts;
  if (cudaError_t error = cudaMallocManaged(&counts, 2 * sizeof *counts)) {
    printf("not run: %s\n", cudaGetErrorString(error));
    return 77;
  }
  counts[0] = 0;
  check<<<0x10000, 256>>>(counts);

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  float best = 1e30f;
  for (int round = 0; round < 5; ++round) {
    cudaEventRecord(start);
    divideAll<<<0x10000, 256>>>(counts + 1);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float time = best;
    cudaEventElapsedTime(&time, start, stop);
    best = time < best ? time : best;
  }
  if (cudaError_t error = cudaGetLastError()) {
    printf("failed: %s\n", cudaGetErrorString(error));
    return 1;
  }
  printf("%llu wrong, %.2f ms\n", counts[0], best);
  return counts[0] != 0;
}
