// Bfloats keep their subnormals in a process that flushes those of float.
// RUN: clang-f16 -O0 -mdaz-ftz -Werror -c %s -o %t.o && clang-f16 %t.o -o %t && %t
// RUN: clang-f16 -O2 -mdaz-ftz -march=native %s -o %t && %t
// RUN: clang-f16 -O2 -ff16-portable %s -o %t && %t
// RUN: clang-f16 -O3 -fdenormal-fp-math=preserve-sign %s -o %t && %t

#include "Inputs/expect.h"
#include <f16math.h>

typedef B Lanes __attribute__((ext_vector_type(4)));
#define BITS(x) __builtin_bit_cast(unsigned short, (B)(x))

APART void triple(B *p, int n) {
  for (int i = 0; i < n; ++i)
    p[i] = p[i] * 2 + p[i];
}

int main(void) {
#if defined(__aarch64__)
  __asm__ volatile("msr fpcr, %0" ::"r"(1UL << 24) : "memory");
#elif defined(__x86_64__)
  __builtin_ia32_ldmxcsr(0x9fc0);
#endif
  B t = HIDE(B, 0x1p-129bf16), many[40];
  EXPECT(BITS(t + t), 0x20);
  EXPECT(BITS(t / HIDE(B, 0x1p-126bf16)), 0x3e00);
  EXPECT(BITS(HIDE(float, 0x1p-130f)), 0x8);
  EXPECT(BITS(expbf16(HIDE(B, -90))), 0x9);
  EXPECT(BITS(sqrtbf16(t + t)), 0x1f80);
  EXPECT(BITS(fmaxbf16(t, HIDE(B, 0))), 0x10);
  EXPECT(t == 0, 0);
  EXPECT(t, 0x1p-129);

  Lanes v = t, zero = HIDE(B, 0), sum = v + v * 2;
  EXPECT(BITS(sum.y), 0x30);
  EXPECT((v > zero).z, -1);
  EXPECT(__builtin_elementwise_ceil(v).w, 1);

  for (int i = 0; i < 40; ++i)
    many[i] = t;
  triple(many, HIDE(int, 40));
  EXPECT(BITS(many[7]), 0x30);
  return failures;
}
