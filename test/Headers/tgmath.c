// <tgmath.h> takes both types, whichever header comes first.

// RUN: clang-f16 -std=c23 -include f16math.h -include tgmath.h %s -lm -o %t && %t
// RUN: clang-f16 -std=c11 -include tgmath.h -include f16math.h %s -lm -o %t && %t

#define __STDC_WANT_IEC_60559_TYPES_EXT__
#include <float.h>

#define GIVES(Type, X) _Static_assert(_Generic(X, Type: 1, default: 0), #X)

_Float16 H = 8;
__bf16 B = 8;
int N;

GIVES(_Float16, erf(H));
GIVES(_Float16, frexp(H, &N));
GIVES(__bf16, fma(B, B, B));
GIVES(long, lround(B));
GIVES(float, pow(H, 2.0f));
GIVES(float, hypot(H, B));
GIVES(double, pow(B, 2));
GIVES(double, sqrt(N));
// One spelling, for logb on f16 and log on bf16.
GIVES(_Float16, logbf16(H));
GIVES(__bf16, logbf16(8.0f));

int main(void) {
  return cbrt(H) != 2 || logb(B) != 3 || logbf16(H) != 3 ||
         logbf16(B) != 2.078125 || FLT16_TRUE_MIN != 0x1p-24;
}
