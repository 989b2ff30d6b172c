// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -Wf16-bits -verify %s
// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -verify=off %s
// off-no-diagnostics
#include "../Inputs/cuda.h"
#include "../Inputs/libraries.h"

using Short = unsigned short;
constexpr int One = 0x3c00;

void bitsAsNumbers(half *H, c10::Half *T, float *F, int Word, int N) {
  int Pattern = __half_as_ushort(*H);
  *H = __half_as_ushort(*H) ^ 0x8000; // expected-warning {{this integer seems to hold bits, but is converted to '__half' as a number; reinterpret it with __ushort_as_half [-Wf16-bits]}}
  *H = half(Pattern & 0x7fff);        // expected-warning {{seems to hold bits}}
  *H = __int2half_rn(Pattern + 1);    // expected-warning {{seems to hold bits}}
  *F = __half2float(Word);            // expected-warning {{seems to hold bits}}
  *F = T->x;                          // expected-warning {{converted to 'float' as a number}}
  *T = T->x | 0x8000;                 // expected-warning {{seems to hold bits}}
  __float2bfloat16(__float_as_uint(*F) >> 16); // expected-warning {{seems to hold bits}}
  *H = 0x7c00;                        // expected-warning {{0x7c00 is converted to '__half' as a number, and is not taken for the bits of inf}}
  *H = One;                           // expected-warning {{the bits of 1;}}
  *T = 0xbc00;                        // expected-warning {{the bits of -1;}}

  *H = N, *H = 15360, *H = 0x100;
  *H = __ushort_as_half(Pattern ^ 0x8000);
  *H = Pattern & 0x3ff, *H = Pattern >> 10;
  *F = __half2float(half(N)), *F = __half2float(0);
  *H = *H * half(0x7fff);
  c10::Half(0x3c00, c10::Half::from_bits_t());
}

void numbersAsBits(half *H, c10::Half *T, Short *S, int *I, float X) {
  *S = __float2half(X);               // expected-warning {{this '__half' is rounded to an integer where its bits seem to be meant; reinterpret it with __half_as_ushort}}
  *S = (Short)c10::Half(X);           // expected-warning {{this 'c10::Half' is rounded}}
  *S = *H;                            // expected-warning {{is rounded}}
  *I = (int)*T & 0x7fff;              // expected-warning {{is rounded}}
  *I = __half2ushort_rn(*H) & 0x8000; // expected-warning {{is rounded}}
  *I = (Short)*H << 16;               // expected-warning {{is rounded}}
  *H = __ushort_as_half(X);           // expected-warning {{this number is rounded to an integer, but 'unsigned short' holds bits; convert it with __float2half}}
  T->x = X;                           // expected-warning {{this number is rounded}}

  *I = *H, *I = (int)*H & 0xff;
  *S = (Short)*H, *S = *H * *H, *S = __half2ushort_rn(*H);
  *S = __half_as_ushort(__float2half(X));
}

template <class T> void dispatch(T *P) {
  if (__is_same(T, half))
    __half2float(*(half *)P);
}

void formats(half *H, __nv_bfloat16 *B, c10::BFloat16 *T, void *Any) {
  void *Erased = B;
  *H = *(half *)B;                    // expected-warning {{the bits of a '__nv_bfloat16' are read as a '__half', which has another layout; convert through 'float'}}
  *H = reinterpret_cast<half &>(*T);  // expected-warning {{'c10::BFloat16' are read as a '__half'}}
  *H = *static_cast<half *>(Erased);  // expected-warning {{are read as}}
  *H = __builtin_bit_cast(half, *B);  // expected-warning {{are read as}}
  *H = __ushort_as_half(__bfloat16_as_ushort(*B)); // expected-warning {{are read as}}
  __builtin_memcpy(H, B, 2);          // expected-warning {{are read as}}

  *H = *(half *)Any;
  *B = *(__nv_bfloat16 *)T;
  *(__half2 *)B = *(__half2 *)T;
  dispatch(B);
}
