// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -std=c++20 -fsyntax-only -verify %s
#include "../Inputs/cuda.h"
#include "../Inputs/system.h"

constexpr float Mask = -1e9f, Tiny = 1e-8f;

__device__ void classes(half *H, __half2 *P, __nv_bfloat16 *B) {
  *H = Mask;                           // expected-warning {{becomes -infinity in '__half'}}
  *H = half(Tiny);                     // expected-warning {{becomes 0 in '__half'}}
  *H = static_cast<half>(Mask);        // expected-warning {{becomes -infinity}}
  *H = __float2half(Mask);             // expected-warning {{becomes -infinity}}
  *H = __int2half_rn(70000);           // expected-warning {{70000 becomes infinity}}
  *H += Tiny;                          // expected-warning {{becomes 0}}
  __float22half2_rn(make_float2(1, -1e9f)); // expected-warning {{becomes -infinity}} expected-note {{}}
  *P = __floats2half2_rn(1, Tiny);     // expected-warning {{becomes 0 in '__half2'}}
  *B = __float2bfloat16(SYSTEM_MAX);   // expected-warning {{becomes infinity in '__nv_bfloat16'}}

  *B = __float2bfloat16(Mask);
  *H = __float2half_rz(Mask);
  *H = __float2half_ru(Tiny);
  *H = __ushort_as_half(0xfffe);
}

struct hip_bfloat16 {
  enum truncate_t { truncate };
  explicit hip_bfloat16(float);
  explicit hip_bfloat16(float, truncate_t);
};
hip_bfloat16 Rounded(SYSTEM_MAX); // expected-warning {{becomes infinity in 'hip_bfloat16'}}
hip_bfloat16 Truncated(SYSTEM_MAX, hip_bfloat16::truncate);

template <class T> T mask() { return Mask; } // expected-warning {{becomes -infinity in '_Float16'}}
template <class T> struct Norm {
  T Epsilon = Tiny; // expected-warning {{becomes 0}}
};
template <class T> constexpr T Lowest = T(Mask); // expected-warning {{becomes -infinity}}
template <class T> T guarded() {
  if constexpr (sizeof(T) == 2)
    return -65504.0f;
  else
    return Mask;
}
template <class T> T chosen() { return sizeof(T) == 2 ? T(-65504.0f) : T(Mask); }
template <class T> T returnsEarly() {
  if constexpr (sizeof(T) == 2)
    return -65504.0f;
  return Mask;
}
template <class T> T switched(bool C) {
  switch (sizeof(T)) {
  case 4:
    return Mask;
  case 1:
  case 2:
    if (C)
      return 1;
  case 3:
    return Tiny; // expected-warning {{becomes 0}}
  default:
    return Mask;
  }
}
void jumpedTo(_Float16 *P, int N) {
  switch (N) {
  case 0:
    return;
    *P = Mask;
  case 1:
    *P = Mask; // expected-warning {{becomes -infinity}}
    goto Label;
  }
  if (N)
    return;
  *P = Mask; // expected-warning {{becomes -infinity}}
  return;
  if (false) {
  Label:
    *P = Mask; // expected-warning {{becomes -infinity}}
  }
}
template <class T> _Float16 twice() { return Mask; } // expected-warning {{becomes -infinity}}
void byDefault(_Float16 = Tiny); // expected-warning {{becomes 0}}

void instantiate(_Float16 *P) {
  mask<float>();
  mask<_Float16>(); // expected-note {{in the instantiation 'mask<_Float16>' requested here}}
  Norm<_Float16> N; // expected-note {{in the instantiation}}
  *P = Lowest<_Float16>; // expected-note {{in the instantiation}}
  guarded<_Float16>(), chosen<_Float16>(), returnsEarly<_Float16>();
  switched<_Float16>(true); // expected-note {{in the instantiation}}
  twice<int>(), twice<long>();
  byDefault(), byDefault();
  maskInSystemHeader(P);
  auto Generic = [](auto *Q) { *Q = Mask; }; // expected-warning {{becomes -infinity}}
  Generic(P);
}
