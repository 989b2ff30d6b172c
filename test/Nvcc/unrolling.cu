// RUN: clang-f16-nvcc -arch=sm_80 -ptx %s -o %t.ptx
// RUN: not grep '\.local' %t.ptx
// Of 2048 products, the loop holds a part.
// RUN: grep -c wmma.mma %t.ptx | grep -xE '128|256|512'

#include <mma.h>
using namespace nvcuda::wmma;

__global__ void withBreak(float *P, int N) {
  float Sums[16] = {};
  for (int Row = 0; Row < N; ++Row)
#pragma unroll
    for (int I = 0; I < 16; ++I) {
      if (I >= N)
        break;
      Sums[I] += __shfl_xor_sync(~0u, P[I + Row], 1);
    }
#pragma unroll
  for (int I = 0; I < 16; ++I)
    P[I] = Sums[I];
}

__global__ void products(const __half *In, float *Out) {
  fragment<matrix_a, 16, 16, 16, __half, row_major> A;
  fragment<matrix_b, 16, 16, 16, __half, col_major> B;
  fragment<accumulator, 16, 16, 16, float> C;
  fill_fragment(C, 0);
  load_matrix_sync(B, In, 16);
#pragma unroll
  for (int K = 0; K < 2048; ++K) {
    load_matrix_sync(A, In + 256 * K, 16);
    mma_sync(C, A, B, C);
  }
  store_matrix_sync(Out, C, 16, mem_row_major);
}
