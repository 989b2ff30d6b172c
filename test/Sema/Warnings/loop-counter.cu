// RUN: clang-f16 -cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -verify %s
#include "../Inputs/cuda.h"

void use(float);
constexpr int Size = 4096;

void hits() {
  for (_Float16 X = 0; X < 4096; ++X) // expected-warning {{'_Float16' counter 'X' stops changing at 2048 with a step of 1, so its bound of 4096 never ends the loop; count in an integer [-Wf16-loop-counter]}}
    use(X);
  for (_Float16 X = 0; X <= 2048; X++) {}         // expected-warning {{at 2048}}
  for (_Float16 X = 0; Size > X; X = X + 1) {}    // expected-warning {{at 2048}}
  for (_Float16 X = 0; X != Size; X += 1) {}      // expected-warning {{at 2048}}
  for (_Float16 X = 4096; X > 0; --X) {}          // expected-warning {{at 4096 with a step of -1}}
  for (_Float16 X = 0; X < 1; X += 1e-4f) {}      // expected-warning {{at 0.25 with a step of 0.0001}}
  for (__bf16 X = 0; X < 300; X += 1) {}          // expected-warning {{'__bf16' counter 'X' stops changing at 256}}
  for (half X = 0; X < half(Size); ++X) {}        // expected-warning {{'__half' counter}}
  _Float16 Y = 0;
  while (Y < Size) // expected-warning {{at 2048}}
    Y += 1;
}

template <class T, int N> void count() {
  for (T X = 0; X < N; ++X) {} // expected-warning {{at 2048}}
}

void change(_Float16 &);

void nearMisses(int N, _Float16 Step) {
  for (_Float16 X = 0; X < 2048; ++X) {}
  for (_Float16 X = 0; X < 4096; X += 2) {}
  for (_Float16 X = 1; X < 4096; X *= 2) {}
  for (_Float16 X = 0; X < N; ++X) {}
  for (_Float16 X = 0; X < 4096; X += Step) {}
  for (_Float16 X = 0; X < 4096; ++X)
    change(X);
  for (_Float16 X = 0; X < 4096; ++X)
    X *= 2;
  for (float X = 0; X < 4096; ++X) {}
  // The start is not the initialiser.
  _Float16 Y = 4096;
  Y = 100;
  while (Y > 0)
    --Y;
  // Something else ends these.
  _Float16 Z = 0;
  for (int I = 0; I < 10 && Z < 4096; ++I)
    ++Z;

  count<_Float16, 100>(), count<float, 5000>();
  count<_Float16, 5000>(); // expected-note {{in the instantiation}}
}
