// UBSan prints a 16-bit value, under the name of its type.
// REQUIRES: compiler-rt
// RUN: clang-f16 -O0 -fsanitize=float-cast-overflow,float-divide-by-zero %s -o %t && %t 2>&1 | FileCheck %s
// RUN: clang-f16 -O2 -fsanitize=undefined,float-divide-by-zero -ff16-portable %s -o %t && %t 2>&1 | FileCheck %s
// RUN: clang-f16 -O2 -fsanitize=undefined -fno-sanitize-recover %s -o %t && not %t 2>&1 | FileCheck %s --check-prefix=FIRST

typedef __bf16 Brain;
typedef _Float16 not__bf16_;
volatile _Float16 h = 300, zero = 0;
volatile Brain b = -0x1p40;
volatile not__bf16_ named = -2.5;
volatile __fp16 storage = 1000;
volatile signed char c;
volatile unsigned u;

int main(void) {
  // FIRST: runtime error: 300 is outside
  c = h;       // CHECK: runtime error: 300 is outside the range of representable values of type 'signed char'
  u = b;       // CHECK: runtime error: -1.09951e+12 is outside
  u = named;   // CHECK: runtime error: -2.5 is outside
  c = storage; // CHECK: runtime error: 1000 is outside
  h /= zero;   // CHECK: runtime error: division by zero
  u = h;       // CHECK: runtime error: inf is outside
}
