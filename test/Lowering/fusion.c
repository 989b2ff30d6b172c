// Operations that are exact alone stay exact together.
// RUN: clang-f16 -O2 -w %s -lm -o %t && %t
// RUN: clang-f16 -O3 -w -march=native -ff16-portable -flto -fuse-ld=lld %s -lm -o %t && %t

#include "Inputs/expect.h"
#include <f16math.h>

// Half has more precision than bfloat, but not its range.
static float widen(B x) { return x; }
APART H product(B a, B b) { return (float)a * (float)b; }
APART H inlined(B a, H b) { float x = widen(a); return x / b; }
APART H remainder_of(B a, H b) { return __builtin_elementwise_fmod((float)a, (float)b); }
typedef H Halves __attribute__((ext_vector_type(4)));
typedef B BFloats __attribute__((ext_vector_type(4)));
typedef float Floats __attribute__((ext_vector_type(4)));
APART Halves lanes(BFloats a) {
  return __builtin_convertvector(__builtin_convertvector(a, Floats) * 0x1p-10f, Halves);
}

// An integer with few unknown bits still overflows.
static H convert(int n) { return n; }
APART float shifted(unsigned char n) { return convert(n << 9); }
APART float masked(unsigned n) { return (H)(n & 0x70000); }
APART H scaled(int n) { return (H)n / 256; }

// Each ldexp rounds.
APART H twice(H x, unsigned char a, unsigned char b) { return ldexpf16(ldexpf16(x, -a), -b); }

// A NaN whose bits would carry into the sign stays a NaN.
APART void scale(B *a, float by, int n) {
  for (int i = 0; i < n; ++i)
    a[i] = a[i] * by;
}

int main(void) {
  B many[64] = {1};
  scale(many, __builtin_bit_cast(float, HIDE(int, 0x7fffffff)), HIDE(int, 64));
  EXPECT(many[0] != many[0] && many[63] != many[63], 1);
  EXPECT(product(HIDE(B, 0x1p20), HIDE(B, 0x1p-20)), 1);
  EXPECT(inlined(HIDE(B, 0x1p20), HIDE(H, 1024)), 1024);
  EXPECT(remainder_of(HIDE(B, 0x1p20), HIDE(H, 3)), 1);
  EXPECT(lanes(HIDE(B, 0x1p20)).z, 1024);
  EXPECT(shifted(HIDE(int, 128)), __builtin_inf());
  EXPECT(shifted(HIDE(int, 127)), 65024);
  EXPECT(masked(HIDE(int, 0x10000)), __builtin_inf());
  EXPECT(scaled(HIDE(int, 100000)), __builtin_inf());
  EXPECT(twice(HIDE(H, 0x5p-24), HIDE(int, 1), HIDE(int, 2)), 0);
  return failures;
}

// A guard goes even when what it guarded has become a constant.
// RUN: clang-f16 -O2 -w -S -emit-llvm %s -o - | not grep -E 'call.*(fence|canonicalize)'
float folded(void) { return widen(2); }
