// Makes `pair = {a, b}` convert a and b, as it does with nvcc. Clang cannot
// choose between that and the bits of a __half2_raw.

#pragma clang system_header

#include "support.h"

#define __F16_BRACES(PAIR, ONE)                                                \
  struct __f16_braced_##PAIR {                                                 \
    __F16_ATTRIBUTES __f16_braced_##PAIR(const ONE &__x, const ONE &__y)       \
        : __low(__x), __high(__y) {}                                           \
    ONE __low, __high;                                                         \
  };                                                                           \
  struct __f16_more_members_for_##PAIR : PAIR {                                \
    __F16_ATTRIBUTES PAIR &operator=(const __f16_braced_##PAIR &__both)        \
        __F16_PREFERRED {                                                      \
      return *(PAIR *)this = PAIR(__both.__low, __both.__high);                \
    }                                                                          \
  };

#if defined(__F16_READ_CUDA_FP16) && !defined(__F16_BRACED_HALVES)
#define __F16_BRACED_HALVES
__F16_BRACES(__half2, __half)
#endif

#if defined(__F16_READ_CUDA_BF16) && !defined(__F16_BRACED_BFLOATS)
#define __F16_BRACED_BFLOATS
__F16_BRACES(__nv_bfloat162, __nv_bfloat16)
#endif
