// Under strict floating point the functions follow the rounding mode and raise
// exceptions. exp10 takes its own way there, having no constrained intrinsic.

// RUN: clang-f16 -ffp-model=strict %s -lm -o %t && %t | FileCheck %s
// RUN: clang-f16 -ffp-model=strict -O2 %s -lm -o %t && %t | FileCheck %s

#include <f16math.h>
#include <fenv.h>
#include <stdio.h>

static volatile _Float16 Half = 0.5, Large = 100;

#define SHOW(Function)                                                         \
  fesetround(FE_DOWNWARD);                                                     \
  printf("%a ", (double)Function(Half));                                       \
  fesetround(FE_UPWARD);                                                       \
  printf("%a ", (double)Function(Half));                                       \
  feclearexcept(FE_ALL_EXCEPT);                                                \
  Large = Function(Large);                                                     \
  printf("%d\n", fetestexcept(FE_OVERFLOW) != 0);                              \
  Large = 100

int main(void) {
  // CHECK: 0x1.a6p+0 0x1.a64p+0 1
  SHOW(__builtin_expf16);
  // CHECK-NEXT: 0x1.94cp+1 0x1.95p+1 1
  SHOW(__builtin_exp10f16);
  // CHECK-NEXT: 0x1.4cp-1 0x1.4c4p-1 1
  SHOW(expm1f16);
  // CHECK-NEXT: 0x1.6ap+0 0x1.6a4p+0 0
  SHOW(rsqrtf16);
}
