// RUN: clang-f16 -cc1 -triple x86_64 -fsyntax-only -Wf16-rounds-to-one -verify -verify-ignore-unexpected=note %s
// RUN: clang-f16 -cc1 -triple aarch64 -fsyntax-only -Wf16-rounds-to-one -verify -verify-ignore-unexpected=note -x c++ %s
// RUN: clang-f16 -cc1 -triple x86_64 -fsyntax-only -verify=off %s
// off-no-diagnostics
#include "../Inputs/libraries.h"

static void step(__bf16 *B, float Decay) { *B = *B * (__bf16)Decay; }
const _Float16 Cosines[] = {1, 0.99999, 0.9999, 0.999, 0.99};

void hits(__bf16 *B, _Float16 *H) {
  float Rate = 1e-3f;
  *B = 0.999f;        // expected-warning {{0.999 becomes exactly 1 in '__bf16', whose next value is 0.9960938; keep it in 'float' [-Wf16-rounds-to-one]}}
  *H = 1.0001;        // expected-warning {{1.0001 becomes exactly 1 in '_Float16', whose next value is 1.000977}}
  *H = 1 - 1e-9;      // expected-warning {{0.999999999 becomes exactly 1}}
  *B = 1 - Rate;      // expected-warning {{0.999 becomes}}
  *H = 0.9999f16;     // expected-warning {{0.9999 becomes}}
  *B = 0.999bf16;     // expected-warning {{0.999 becomes}}
  *B *= 0.999f;       // expected-warning {{0.999 acts as exactly 1 in '__bf16', whose next value is 0.9960938; keep the product in 'float'}}
  *B = 0.999f * *B;   // expected-warning {{acts as}}
  step(B, 0.999f);    // expected-warning {{becomes exactly 1}}
  ggml_fp32_to_bf16(0.999f); // expected-warning {{in 'ggml_bf16_t'}}
}

void nearMisses(__bf16 *B, _Float16 *H, float *F) {
  *B = 1, *B = 1.0f, *B = 1.0bf16, *H = 1.0f16;
  *B = 0.99f, *H = 0.999f;
  *B = 0.1 * 3 / 0.3;
  *B *= 1.003f;
  *B += 0.999f;
  *F = *B * 0.999f;
  *B = *F * 0.999f;
}
