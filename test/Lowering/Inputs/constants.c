#include "expect.h"

APART H shift(H x) { return (x - 0.1f16) * 2.0f16; }
APART H constant(int which) { return which ? 1.5f16 : 0.0f16 - HIDE(H, 0.3f16); }

int main(void) {
  EXPECT(shift(1.1f16), 0x1.ffcp0);
  EXPECT(constant(1), 1.5);
  EXPECT(constant(0), -0.3f16);
  return failures;
}
