// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -Wf16 -verify %s
// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -verify=off %s
// off-no-diagnostics
#include "../Inputs/cuda.h"

using H = _Float16;
struct Stats { H Sum; };
struct Iterator {
  __device__ H &operator[](int);
  __device__ void operator++();
};
__device__ H shuffle(H, int);
__device__ void flush(H *);

__device__ void hits(const H *In, const half *C, const __half2 *P, H *Out, int N) {
  H Sum = 0, Row[4] = {}, Values[1000];
  half Total;
  __half2 Pair;
  Stats S;
  for (int I = 0; I < N; ++I) {
    Sum += In[I]; // expected-warning {{this '_Float16' sum is carried through a loop of unknown length, and stops growing at 2048 times its terms; accumulate in 'float' and convert once [-Wf16-accumulator]}}
    Sum = In[I] * In[I] + Sum;             // expected-warning {{sum is carried}}
    S.Sum -= In[I];                        // expected-warning {{sum is carried}}
    *Out += In[I];                         // expected-warning {{sum is carried}}
    Total += C[I];                         // expected-warning {{'__half' sum}}
    Total = __hadd(C[I], Total);           // expected-warning {{'__half' sum}}
    Total = __float2half(__half2float(Total) + 1); // expected-warning {{'__half' sum}}
    Pair = __hfma2(P[I], P[I], Pair);      // expected-warning {{'__half2' sum}}
    for (int J = 0; J < 4; ++J)
      Row[J] += In[4 * I + J];             // expected-warning {{unknown length}}
  }
  for (H X : Values)
    Sum += X; // expected-warning {{through 1000 iterations}}
  for (int I = 0; I < 32; ++I)
    for (int J = 0; J < 32; ++J)
      Sum += In[32 * I + J]; // expected-warning {{through 1024 iterations}}
  while (N--)
    Sum += *In++; // expected-warning {{unknown length}}
}

__device__ void nearMisses(const H *In, H *Out, const int *Bin, float *Wide, int N) {
  H Sum = 0, Block = 0, Mean = 0, Flushed = 0;
  for (int I = 0; I < 16; ++I)
    Sum += In[I];
  for (int I = N; I < N + 8; ++I)
    Sum += In[I];
  for (int Lane = 16; Lane > 0; Lane >>= 1)
    Sum += shuffle(Sum, Lane);
  for (int I = 0; I < N; ++I) {
    Out[I] += In[I];
    Out[Bin[I]] += In[I];
    *Wide += In[I];
    H Fresh = In[I];
    Fresh += 1;
    H &Alias = Out[I];
    Alias += 1;
    Mean = Mean * H(0.5) + In[I];
    Block = 0;
    for (int J = 0; J < 8; ++J)
      Block += In[I + J];
    Flushed += In[I];
    flush(&Flushed);
    if (Bin[I]) {
      Sum += In[I];
      break;
    }
  }
  for (H *P = Out; P != Out + N; ++P)
    *P += 1;
  for (Iterator It; N--; ++It)
    It[0] += 1;
  H Values[1000];
  for (H &X : Values)
    X += 1;
  do
    Sum += 1;
  while (0);
}

template <class T, int N> __device__ T sum(const T *In) {
  T Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += In[I]; // expected-warning {{through 4096 iterations}}
  return Sum;
}
__device__ void instantiate(const H *In, const float *Wide) {
  sum<H, 8>(In), sum<float, 4096>(Wide);
  sum<H, 4096>(In); // expected-note {{in the instantiation}}
}
