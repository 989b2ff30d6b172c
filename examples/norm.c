// A layer that is right in float, and gives NaN in half; see docs/sanitizer.md.

#include <f16math.h>
#include <stdio.h>

enum { Count = 4 };

static void normalise(_Float16 *x) {
  _Float16 total = 0;
  for (int i = 0; i < Count; ++i) {
    x[i] = x[i] * x[i];
    total += x[i];
  }
  for (int i = 0; i < Count; ++i)
    x[i] = sqrtf16(x[i] / total);
}

int main(void) {
  _Float16 x[Count] = {0.5, 300, -2, 400};
  normalise(x);
  printf("x[1] is %g\n", (double)fabsf16(x[1]));
}
