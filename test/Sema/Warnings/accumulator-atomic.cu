// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -Wf16 -verify %s
#include "../Inputs/cuda.h"
#include "../Inputs/libraries.h"

__global__ void kernel(half *Sum, __half2 *Pair, float *Wide, const half *In, const int *Bin, int N) {
  __shared__ half Block;
  int I = blockIdx.x * 256 + threadIdx.x, Row = blockIdx.x;
  atomicAdd(Sum, In[I]);            // expected-warning {{this '__half' sum takes terms from many threads, and stops growing at 2048 times its terms}}
  atomicAdd(&Pair[N], Pair[I]);     // expected-warning {{'__half2' sum takes terms}}
  atomicAdd(Sum + Row, In[I]);      // expected-warning {{takes terms}}
  atomicAdd(&Block, In[I]);         // expected-warning {{takes terms}}
  atomicAdd(&Sum[I % N], In[I]);    // expected-warning {{takes terms}}
  for (int J = threadIdx.x; J < N; J += 256)
    atomicAdd(&Sum[J], In[Row * N + J]); // expected-warning {{takes terms}}
  if (threadIdx.x == 0)
    atomicAdd(Sum, Block);          // expected-warning {{takes terms}}
  for (int J = 0; J < N; ++J)
    atomicAdd(&Sum[I], In[J]);      // expected-warning {{a loop of unknown length}}

  atomicAdd(Wide, 1);
  atomicAdd(&Sum[I], In[I]);
  atomicAdd(&Sum[I / N * 64 + I % N], In[I]);
  atomicAdd(&Sum[threadIdx.x], In[threadIdx.x]);
  atomicAdd(&Sum[Bin[I]], In[I]);
  if (threadIdx.x % 32 == 0)
    atomicAdd(&Block, In[I]);
  for (int J = I; J < N; J += 256)
    atomicAdd(Sum + J, In[J]);
}

__device__ void part(half *Sum, const half *In, int N) {
  atomicAdd(Sum, *In);
  for (int I = 0; I < N; ++I)
    atomicAdd(Sum, In[I]);          // expected-warning {{a loop of unknown length}}
}

void wrappers(c10::Half *Torch, Eigen::half *Own, float Wide, int N) {
  for (int I = 0; I < N; ++I) {
    *Torch = *Torch + Torch[I];     // expected-warning {{'c10::Half' sum}}
    *Own += Own[I];                 // expected-warning {{'Eigen::half' sum}}
    Wide += Torch[I];
  }
}
