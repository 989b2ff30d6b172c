// RUN: clang-f16 -cc1 -triple x86_64 -fsyntax-only -Wf16-bits -verify %s
// RUN: clang-f16 -cc1 -triple aarch64 -fsyntax-only -Wf16-bits -verify -x c++ %s
#include "../Inputs/libraries.h"

typedef unsigned short Short;
typedef _Float16 Half8 __attribute__((vector_size(16)));
typedef __bf16 Brain8 __attribute__((vector_size(16)));
union Pun { _Float16 Value; Short Word; };

void native(_Float16 *H, __bf16 *B, Short *S, union Pun U, Half8 *V, Brain8 W, Short Bits, Short NumBits) {
  *H = *(Short *)H ^ 0x8000;          // expected-warning {{reinterpret it with a bit cast}}
  *H = __builtin_bit_cast(Short, *H); // expected-warning {{seems to hold bits}}
  *H = U.Word;                        // expected-warning {{seems to hold bits}}
  *H = Bits;                          // expected-warning {{seems to hold bits}}
  *B = 0x3f80;                        // expected-warning {{the bits of 1;}}
  *S = *H == 0x7c00;                  // expected-warning {{the bits of inf}}
  *S = *H;                            // expected-warning {{is rounded to an integer}}
  *S = (Short)*H >> 15;               // expected-warning {{is rounded to an integer}}
  *H = *(_Float16 *)B;                // expected-warning {{'__bf16' are read as a '_Float16'}}
  *V = (Half8)W;                      // expected-warning {{are read as}}
  Short Copied;
  __builtin_memcpy(&Copied, B, 2);
  *B = Copied ^ 0x8000;               // expected-warning {{seems to hold bits}}
  __builtin_memcpy(H, &Copied, 2);    // expected-warning {{are read as}}
  __builtin_memcpy(B, &Copied, 2);
  union { _Float16 Half; __bf16 Brain; } Both = {*H};
  *B = Both.Brain;                    // expected-warning {{are read as}}
  Both.Half = *H;
  Both.Brain = *B;
  *H = Both.Half;                     // expected-warning {{are read as}}
  *B = __builtin_bit_cast(float, __builtin_bit_cast(Short, *H) << 16); // expected-warning {{are read as a 'bfloat16'}}

  *H = *S, *H = NumBits, *H = (float)*B, *H = *(__fp16 *)H;
  *V = __builtin_convertvector(W, Half8);
}

void typedefs(ggml_fp16_t *G, ggml_bf16_t *B, _Float16 H, float *F, int *I) {
  *F = *G;                            // expected-warning {{this 'ggml_fp16_t' holds bits, but is used as a number}}
  *F += G[1];                         // expected-warning {{is used as a number}}
  *G = G[0] + G[1];                   // expected-warning {{is used as a number}}
  *G *= 0.5f;                         // expected-warning {{is used as a number}}
  *F = B->bits;                       // expected-warning {{seems to hold bits}}
  *G = *F;                            // expected-warning {{this number is rounded to an integer, but 'ggml_fp16_t' holds bits}}
  *G = H;                             // expected-warning {{is rounded to an integer where its bits}}
  *F = ggml_fp16_to_fp32(*F);         // expected-warning {{this number is rounded}}
  *F = ggml_fp16_to_fp32(B->bits);    // expected-warning {{'ggml_bf16_t' are read as a}}
  B->bits = ggml_fp32_to_fp16(*F);    // expected-warning {{are read as a 'ggml_bf16_t'}}
  G = (ggml_fp16_t *)B;               // expected-warning {{are read as}}

  *G = 0, *G = 0.0f, *G = 0x3c00, *G ^= 0x8000, *I = G[0] - G[1];
  *F = ggml_fp16_to_fp32(*G) * (*G & 0x3ff);
}
