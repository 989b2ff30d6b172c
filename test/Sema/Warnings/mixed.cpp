// RUN: clang-f16 -cc1 -triple x86_64 -fsyntax-only -Wf16-mixed -verify %s
// RUN: clang-f16 -cc1 -triple x86_64 -fsyntax-only -verify=off %s
// off-no-diagnostics
#include "../Inputs/libraries.h"

typedef _Float16 Half4 __attribute__((vector_size(8)));
typedef __bf16 Brain4 __attribute__((vector_size(8)));

template <class A, class B> float product(A X, B Y) {
  return X * Y; // expected-warning {{mixes '_Float16' and '__bf16'}}
}

void hits(_Float16 H, __bf16 B, Half4 V, Brain4 W, Eigen::half E, c10::BFloat16 T, float F) {
  F = B * H;          // expected-warning {{this operation mixes '__bf16' and '_Float16', and neither holds the other; convert both to 'float' [-Wf16-mixed]}}
  F = H * H + (B);    // expected-warning {{mixes}}
  F = H < B;          // expected-warning {{mixes}}
  F = F ? H : B;      // expected-warning {{mixes}}
  H += B;             // expected-warning {{mixes}}
  H -= 1.5bf16;       // expected-warning {{mixes}}
  V = V + W;          // expected-warning {{mixes}}
  V *= W;             // expected-warning {{mixes}}
  F = E - T;          // expected-warning {{mixes 'Eigen::half' and 'c10::BFloat16'}}
  product(H, B);      // expected-note {{in the instantiation}}
}

void nearMisses(_Float16 H, __fp16 *S, __bf16 B, float F) {
  F = (float)B * H;
  F = H * static_cast<float>(B);
  F = H * (float)B;
  F = H * (_Float16)(float)B;
  F = F * H * B;
  F = H * *S;
  H = (float)B;
  product(H, H);
}
