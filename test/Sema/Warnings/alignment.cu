// RUN: clang-f16 -cc1 -triple nvptx64 -fcuda-is-device -fsyntax-only -Wf16-alignment -verify %s
// RUN: clang-f16 -cc1 -triple nvptx64 -fcuda-is-device -fsyntax-only -verify=off %s
// off-no-diagnostics
#include "../Inputs/cuda.h"

typedef _Float16 Pair __attribute__((ext_vector_type(2)));
typedef float Quad __attribute__((ext_vector_type(4)));
typedef Pair LoosePair __attribute__((aligned(2)));
struct alignas(8) Block { half Scale, Values[7]; };
__device__ void copy(const void *);

__global__ void kernel(Pair *P, Quad *Q, Block *B, half *Unknown, int I) {
  alignas(16) __shared__ half Tile[64], Rows[8][10], Padded[8][33];
  half Loose[8];
  half *Second = Tile + 1;
  int Odd = 2 * I + 1;
  *P = *(Pair *)&Tile[1];          // expected-warning {{this address is 2 bytes past a multiple of 4, but 'Pair' (vector of 2 '_Float16' values) needs 4-byte alignment; move it, or copy the elements one by one [-Wf16-alignment]}}
  *Q = *(Quad *)(Tile + 4);        // expected-warning {{8 bytes past a multiple of 16}}
  *Q = *(Quad *)&Tile[8 * I + 2];  // expected-warning {{4 bytes past a multiple of 16}}
  *P = reinterpret_cast<Pair &>(Tile[Odd]); // expected-warning {{2 bytes past}}
  *P = *(Pair *)&Tile[I << 1 | 1]; // expected-warning {{2 bytes past}}
  *P = *(Pair *)Second;            // expected-warning {{2 bytes past}}
  *P = *(Pair *)&Rows[I][3];       // expected-warning {{2 bytes past}}
  *P = *(Pair *)Padded[1];         // expected-warning {{2 bytes past}}
  *P = *(Pair *)B[I].Values;       // expected-warning {{2 bytes past}}
  *P = *(Pair *)((half *)Q + 1);   // expected-warning {{2 bytes past}}
  *P = *(Pair *)((char *)Tile + 6); // expected-warning {{2 bytes past}}
  I = *(int *)(Tile + 3);          // expected-warning {{'int' needs 4-byte}}
  for (int J = 0; J < 62; J += 2)
    *P = *(Pair *)&Tile[J + 1];    // expected-warning {{2 bytes past}}

  *P = *(Pair *)&Tile[2], *Q = *(Quad *)&Tile[8];
  *P = *(Pair *)&Tile[I], *P = *(Pair *)&Tile[I + 1], *P = *(Pair *)&Tile[Odd - 1];
  *P = *(Pair *)&Padded[I][1], *P = *(Pair *)&B->Values[1];
  *P = *(Pair *)(Unknown + 1), *P = *(Pair *)&Loose[1];
  *P = *(LoosePair *)&Tile[1];
  copy((Pair *)&Tile[1]);
  for (int J = 1; J < 63; J += 2)
    *P = *(Pair *)&Tile[J + 1];
  Second += I;
  *P = *(Pair *)Second;
}

template <int N> __device__ Pair load() {
  alignas(N) half Tile[8];
  return *(Pair *)&Tile[1];        // expected-warning {{2 bytes past}}
}
__device__ void instantiate() {
  load<2>();
  load<4>();                       // expected-note {{in the instantiation}}
}
