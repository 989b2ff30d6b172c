// RUN: clang-f16 -cc1 -triple x86_64 -fsyntax-only -verify -verify-ignore-unexpected=note %s
// RUN: clang-f16 -cc1 -triple aarch64 -fsyntax-only -verify -verify-ignore-unexpected=note -x c++ %s
#include "../Inputs/libraries.h"

typedef _Float16 Half;
void change(float *), stop(void) __attribute__((noreturn));
int fits(float);
float larger(float, float);

void locals(Half *H, float X, int C, int N) {
  float Lowest = -__FLT_MAX__, Small = 1e-4f, Late, Copy = Lowest;
  int Count = 100000;
  *H = Lowest;         // expected-warning {{-3.402823e+38 becomes -infinity}}
  *H = -Copy;          // expected-warning {{3.402823e+38 becomes infinity}}
  *H = Small * Small;  // expected-warning {{becomes 0}}
  *H = Count;          // expected-warning {{100000 becomes infinity}}
  *H = C ? X : Copy;   // expected-warning {{becomes -infinity}}
  *H += Small / 1e4f;  // expected-warning {{adds 0}}
  Late = 1e9f;
  for (int I = 0; I < N; ++I)
    H[I] = Late;       // expected-warning {{becomes infinity}}
  Late = 300;
  *H = Late;
  Late *= Late;
  *H = Late;           // expected-warning {{90000 becomes infinity}}
}

void arms(Half *H, float X, int C) {
  float Chosen = C ? X : -1e9f, Masked = X, Either;
  *H = Chosen;         // expected-warning {{becomes -infinity}}
  if (C)
    Masked = -1e9f;
  *H = Masked;         // expected-warning {{becomes -infinity}}
  if (C)
    Either = -1e9f;
  else
    Either = X;
  *H = Either;         // expected-warning {{becomes -infinity}}
}

void replaced(Half *H, const float *F, int C, int N) {
  float Best = -__FLT_MAX__, Default = 1e9f, Escaped = 1e9f, Shrinks = 1e9f;
  for (int I = 0; I < N; ++I)
    Best = larger(Best, F[I]);
  *H = Best;
  if (C)
    Default = *F;
  *H = Default;
  change(&Escaped);
  *H = Escaped;
  for (int I = 0; I < N; ++I) {
    if (I)
      H[I] = Shrinks;
    Shrinks = F[I];
  }
  float Filled = 1e9f;
  __builtin_memcpy(&Filled, F, 4);
  *H = Filled;
  volatile float Shared = 1e9f;
  static float Kept = 1e9f;
  *H = Shared, *H = Kept;
  float Jumped = 1e9f;
Again:
  if (C)
    *H = Jumped;
  Jumped = 1;
  if (!C++)
    goto Again;
}

void turnedAway(Half *H, float X, int C) {
  float Tested = 1e9f, Asked = 1e9f, Padded = C ? X : -1e9f, Skipped = X, Fatal = X;
  if (Tested < 65504)
    *H = Tested;
  int Fits = fits(Asked);
  if (Fits)
    *H = Asked;
  if (C)
    *H = Padded;
  if (C)
    Skipped = 1e9f;
  else
    *H = Skipped;
  if (C) {
    Fatal = 1e9f;
    stop();
  }
  *H = Fatal;
  int IsNarrow = sizeof(Half) == 2;
  float Limit = IsNarrow ? 65504 : 1e9f;
  *H = Limit;
  float Big = 1e9f;
  if (!IsNarrow)
    *H = Big;
  switch (C) {
  case 0:
    X = 1e9f;
    break;
  case 1:
    *H = X;
  }
}

static Half narrow(float X) { return X; }
static Half twoDeep(double X) { float Y = -X; return narrow(Y); }
static Half scaled(float X) { return X * 1000; }
static float mask(void) { return -1e9f; }
static float halved(float X) { return X / 2; }
static void fill(Half *H, const char *Mask, int I, int N, float X) {
  if (I >= N)
    return;
  if (Mask[I])
    H[I] = X;
}
static Half saturate(float X) { return X > 65504 ? 65504 : X; }
static Half repair(float X) { Half H = X; return __builtin_isinf(H) ? (Half)65504 : H; }
static Half shrink(float X) { X /= 1e6f; return X; }
static Half recurse(float X) { return recurse(X); }
static float sentinel(int C, float X) { return C ? X : -1e9f; }
static void set(void *P, int Type, float X) {
  if (Type == 0) {
    *(float *)P = X;
    return;
  }
  *(Half *)P = X;
}

static void pick(void *P, int Type, float X) {
  Half H = X;
  __builtin_memcpy(P, Type ? (void *)&H : (void *)&X, Type ? 2 : 4);
}

void helpers(Half *H, const char *Mask, int N) {
  float Tiny = 1e-8f;
  narrow(1e9f);        // expected-warning {{1e+09 becomes infinity}}
  narrow(Tiny);        // expected-warning {{1e-08 becomes 0}}
  twoDeep(1e9);        // expected-warning {{-1e+09 becomes -infinity}}
  scaled(100);         // expected-warning {{100000 becomes infinity}}
  *H = mask();         // expected-warning {{becomes -infinity}}
  *H = halved(1e9f);   // expected-warning {{5e+08 becomes infinity}}
  fill(H, Mask, N, 64, -1e9f); // expected-warning {{becomes -infinity}}

  narrow(1), saturate(1e9f), repair(1e9f), shrink(1e9f), recurse(1e9f);
  *H = halved(1e5f);
  if (N)
    *H = sentinel(N, 1);
  set(H, 0, 1e9f), pick(H, 0, 1e9f);
}

typedef unsigned short Packed __attribute__((f16_bfloat));
__attribute__((f16_bfloat)) Packed pack(float);

void converters(ggml_fp16_t *P) {
  ggml_fp32_to_fp16(1e5f);         // expected-warning {{becomes infinity in 'ggml_fp16_t'}}
  ggml_fp32_to_bf16(-__FLT_MAX__); // expected-warning {{becomes -infinity in 'ggml_bf16_t'}}
  pack(1e-42f);                    // expected-warning {{becomes 0 in 'Packed'}}
  ggml_fp32_to_fp16(ggml_fp16_to_fp32(*P) + 1e-8f); // expected-warning {{adds 0}}

  ggml_fp32_to_bf16(1e5f);
  ggml_fp32_to_fp16(ggml_fp16_to_fp32(0xfffe));
}
