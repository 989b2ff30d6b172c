// DEFINE: %{cc1} = clang-f16 -cc1 -fsyntax-only -Wf16 -ffp-contract=fast %s
// RUN: %{cc1} -triple x86_64 -aux-triple nvptx64 -verify=expected,sides
// RUN: %{cc1} -triple nvptx64 -aux-triple x86_64 -fcuda-is-device -verify=expected,sides
// RUN: %{cc1} -triple x86_64 -aux-triple amdgcn -x hip -verify=expected,sides
// RUN: %{cc1} -triple x86_64 -aux-triple nvptx64 -ff16-portable -verify
#include "../Inputs/cuda.h"

using H = _Float16;

__global__ void promotion(H *P, half *C, double *D) {
  *P = *P * 0.1; // expected-warning {{0.1 is a double, so the device does this '_Float16' arithmetic in 64 bits; make it a 'float' [-Wf16-double-promotion]}}
  *P += 0.5;                     // expected-warning {{0.5 is a double}}
  *P = -1.0 / *P;                // expected-warning {{1 is a double}}
  *P = *P * (1.0 / 3);           // expected-warning {{1 is a double}}
  *C = __half2float(*C) * 0.1;   // expected-warning {{this '__half' arithmetic}}
  [&] { *P *= 0.1; }();          // expected-warning {{is a double}}

  *P = *P * 0.1f;
  *P = *P * H(0.1);
  *P = 0.1;
  // A double is wanted.
  *D = *P * 0.1;
  *P = (double)*P * 0.1;
  *P = *P * *D;
}
void onTheHost(H *P) { *P = *P * 0.1; }

BOTH void divergence(H *P, half *C, H A, H B) {
  *P = A + B + B; // sides-warning {{the two sides round this '_Float16' expression differently: the host keeps 24 bits between operations and the device rounds each to 11; compute in 'float', or use -ff16-portable [-Wf16-divergence]}}
  *P = (A * B + A) / (A - B); // sides-warning {{round this}}
  *P += A * B;                // sides-warning {{round this}}
  *C = *C * *C + *C;          // sides-warning {{the device may fuse it}}

  *P = A + B;
  *P = -A * B;
  *P = H(A + B) + B;
  *P = float(A) + B + B;
  *P = H(1) + H(2) + H(3);
  *C = *C + *C + *C;
  *C = __hfma(*C, *C, *C);
  *C = __hadd_rn(__hmul(*C, *C), *C);
}
__device__ H deviceOnly(H A, H B) { return A + B + B; }
H hostOnly(H A, H B) { return A + B + B; }
constexpr H implicitlyBoth(H A, H B) { return A + B + B; }
