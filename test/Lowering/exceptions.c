// A half that overflows raises the flag in scalar code, in any mode.
// RUN: clang-f16 -O0 %s -lm -o %t && %t
// RUN: clang-f16 -O2 %s -lm -o %t && %t
// RUN: clang-f16 -O2 -ffp-model=strict -DSTRICT %s -lm -o %t && %t

#include "Inputs/expect.h"
#include <fenv.h>

#define RAISES(flag, x)                                                        \
  ({ feclearexcept(FE_ALL_EXCEPT); volatile __auto_type result = (x); !!fetestexcept(flag); })
#define BITS(type, n) __builtin_bit_cast(type, HIDE(unsigned short, n))

int main(void) {
  EXPECT(RAISES(FE_OVERFLOW, HIDE(H, 300) * HIDE(H, 300)), 1);
  EXPECT(RAISES(FE_OVERFLOW, (H)HIDE(float, 65520)), 1);
  EXPECT(RAISES(FE_OVERFLOW, (H)HIDE(double, -1e30)), 1);
  EXPECT(RAISES(FE_OVERFLOW, (H)HIDE(int, 70000)), 1);
  EXPECT(RAISES(FE_OVERFLOW, (H)HIDE(float, 65519)), 0);
  EXPECT(RAISES(FE_OVERFLOW, (H)HIDE(float, __builtin_inff())), 0);
#ifdef STRICT
  EXPECT(RAISES(FE_INVALID, (float)BITS(H, 0x7c01)), 1);
  EXPECT(RAISES(FE_INVALID, (float)BITS(B, 0x7f81)), 1);
  EXPECT(RAISES(FE_ALL_EXCEPT, (float)BITS(H, 0x7e00)), 0);
  EXPECT(RAISES(FE_ALL_EXCEPT, (float)BITS(B, 0x7f7f)), 0);
  EXPECT(RAISES(FE_UNDERFLOW, __builtin_elementwise_fma(BITS(B, 0x7f), BITS(B, 0x8081), BITS(B, 0x807f))), 1);
#endif
  return failures;
}
