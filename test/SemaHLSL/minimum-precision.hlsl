// min16float, half and float are three types, whatever the width of a half.
// RUN: clang-f16-dxc -T lib_6_8 -Wf16 -fsyntax-only -Xclang -verify -Xclang -verify-ignore-unexpected=note %s
// RUN: clang-f16-dxc -T lib_6_8 -Wf16 -fsyntax-only -Xclang -verify=expected,native -Xclang -verify-ignore-unexpected=note -enable-16bit-types %s

template <int N> struct Is {};
Is<1> kind(min16float X);
Is<2> kind(half X);
Is<3> kind(float X);
#define CHOOSES(N, X) static_assert(__is_same(decltype(kind(X)), Is<N>), #X);

void overloads(min16float M, min10float Older, half H, float F) {
  CHOOSES(1, M) CHOOSES(1, Older) CHOOSES(1, M * 2.0) CHOOSES(1, saturate(M))
  CHOOSES(2, H) CHOOSES(2, H + 1) CHOOSES(2, half(F))
  CHOOSES(3, F) CHOOSES(3, M + F)
#ifdef __HLSL_ENABLE_16_BIT
  CHOOSES(2, M + H) CHOOSES(2, 1.0h)
  static_assert(!__is_same(min16int, int16_t) && !__is_same(min16uint, uint16_t), "");
#else
  CHOOSES(3, M + H) CHOOSES(3, 1.0h)
#endif
}

static_assert(__is_same(min12int, min16int) && !__is_same(min16int, int), "");

min16float warnings(min16float X, StructuredBuffer<min16float> Data, uint Count) {
  half Wide = 1e6; // native-warning {{infinity}}
  X *= 1e6;  // expected-warning {{infinity}}
  X += 1e-9; // expected-warning {{becomes 0}}
  min16float Sum = 0;
  for (uint I = 0; I < Count; ++I)
    Sum += Data[I]; // expected-warning {{accumulate in 'float'}}
  return Sum;
}

long double Borrowed; // expected-error {{HLSL has no 'long double'}}
