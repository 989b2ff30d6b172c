// RUN: clang-f16 -cc1 -triple x86_64 -std=c++20 -fsyntax-only -verify %s
#include "../Inputs/libraries.h"

template <class T, class U> T convert(const U &X) {
  if constexpr (sizeof(T) == 2)
    return T(X); // expected-note 3 {{it is converted here}}
  else
    return X;
}
struct Norm {
  _Float16 Epsilon;
  Norm(float E = 1e-8f) // expected-note {{the value comes from here}}
      : Epsilon(E) {}   // expected-note {{it is converted here}}
  virtual void set(float E) { Epsilon = E; }
};
struct [[f16::half]] Mine {
  unsigned short Bits;
  Mine(float);
  explicit Mine(unsigned short);
  Mine &operator=(unsigned short);
};
typedef int Register __attribute__((vector_size(16)));
struct [[f16::half]] Packet {
  Register Lanes;
  Packet(Register);
};
float masked(bool Visible, float X) { return Visible ? X : -1e9f; } // expected-note {{comes from here}}
void change(float &), look(const float &);

void wrappers(c10::Half *H, Norm *P, bool C) {
  float Mask = -1e9f;  // expected-note 3 {{the value comes from here}}
  look(Mask);
  *H = Mask;                    // expected-warning {{becomes -infinity in 'c10::Half'}}
  *H = *H + (1e-4f * 1e-4f);    // expected-warning {{adds 0 in 'c10::Half'}}
  Eigen::half(100000);          // expected-warning {{becomes infinity in 'Eigen::half'}}
  Mine M = 300.0f * 300;        // expected-warning {{becomes infinity in 'Mine'}}
  convert<c10::Half>(Mask);     // expected-warning {{becomes -infinity in 'c10::Half'}}
  convert<_Float16>(70000);     // expected-warning {{70000 becomes infinity}}
  convert<_Float16>(1e9);       // expected-warning {{becomes infinity}} expected-note {{the nearest finite value is 65504.0}}
  *H = masked(C, 1);            // expected-warning {{becomes -infinity}}
  Norm N;                       // expected-warning {{1e-08 becomes 0}}
  [=] { *H = Mask; }();         // expected-warning {{becomes -infinity}}

  convert<float>(Mask), convert<__bf16>(Mask);
  c10::Half(0xffff, c10::Half::from_bits_t());
  Mine((unsigned short)0xffff), M = (unsigned short)0xffff;
  Packet(Register{0x7c007c00});
  P->set(1e-8f);
  *H = masked(true, 1);
}

void aliases(_Float16 *H, bool C) {
  float Passed = 1e9f, Named = 1e9f, Captured = 1e9f, Later = 1e9f, Picked = 1e9f;
  float &Alias = Named;
  auto Reset = [&] { Captured = 1; };
  auto Store = [&] { *H = Later; };
  change(Passed), Alias = 1, Reset(), Later = 1, Store(), (C ? Picked : Alias) = 1;
  *H = Passed, *H = Named, *H = Captured, *H = Picked;
}

template <class T> void undecided(_Float16 *H) {
  float Lowest = -65504;
  if (sizeof(T) == 4)
    Lowest = -1e9f;
  *H = Lowest;
}
template void undecided<_Float16>(_Float16 *);
