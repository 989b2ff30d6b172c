// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -Wf16-square -verify %s
// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -verify=off %s
// off-no-diagnostics
#include "../Inputs/cuda.h"
#include "../Inputs/libraries.h"

typedef _Float16 Half4 __attribute__((ext_vector_type(4)));
typedef float Float4 __attribute__((ext_vector_type(4)));
float root(float);
half htanh(half);

void hits(_Float16 X, _Float16 Y, Half4 V, half *H, __half2 P, c10::Half T, Eigen::half E, float F) {
  F += X * X;                         // expected-warning {{this '_Float16' is squared before it is widened, so the square is infinite from 256; widen it first [-Wf16-square]}}
  F = (double)((X - Y) * (X - Y));    // expected-warning {{is squared}}
  F = root(X * X + Y * Y);            // expected-warning {{is squared}}
  (void)__builtin_convertvector(V * V, Float4); // expected-warning {{is squared}}
  F = __half2float(H[1] * H[1]);      // expected-warning {{'__half' is squared}}
  F = H[1] * H[1] * H[0];             // expected-warning {{is squared}}
  F = __hfma(H[1], H[1], H[0]);       // expected-warning {{is squared}}
  __half22float2(__hmul2(P, P));      // expected-warning {{'__half2' is squared}}
  F += T * T;                         // expected-warning {{'c10::Half' is squared}}
  F = static_cast<float>(E * E);      // expected-warning {{'Eigen::half' is squared}}
  __half2 Kept = __hmul2(P, P);       // expected-warning {{is squared}}
  F = __half2float(Kept.x) + __half2float(Kept.y);
  X *= X;                             // expected-warning {{is squared}}
  F = X;
}

void nearMisses(_Float16 X, _Float16 Y, _Float16 *P, __fp16 *S, __bf16 B, half H, float F) {
  F = (float)X * X;
  F = X * Y;
  F = X * X / Y;
  F = P[0] * P[1];
  F = *S * *S;
  F = B * B;
  *P = X * X;
  F = X * X + Y * Y < 1.0f;
  half Bounded = htanh(H);
  F = Bounded * Bounded;
  _Float16 Replaced = X * X;
  Replaced = Y;
  F = Replaced;
}
