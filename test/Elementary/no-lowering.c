// No back end knows erf, so it is expanded even where lowering is turned off.

// RUN: clang-f16 -fno-f16-lowering %s -o %t && %t
// RUN: clang-f16 -fno-f16-lowering -ff16-portable -O2 %s -o %t && %t

#include <f16math.h>

volatile _Float16 One = 1;
int main(void) { return erff16(One) != 0x1.af8p-1; }
