/* The functions whose results are macros of <math.h>. */

#ifndef __CLANG_F16_CLASSES_H
#define __CLANG_F16_CLASSES_H
#pragma clang system_header

#include "bits.h"

__F16_BEGIN

/* Where that header has not been read, the values are glibc's. */
#ifdef FP_NAN
#define __F16_CLASS(name, in_glibc) name
#else
#define __F16_CLASS(name, in_glibc) in_glibc
#endif
#ifdef FP_ILOGB0
#define __F16_ILOGB0 FP_ILOGB0
#define __F16_ILOGBNAN FP_ILOGBNAN
#elif defined(__x86_64__) || defined(__i386__)
#define __F16_ILOGB0 (-__INT_MAX__ - 1)
#define __F16_ILOGBNAN (-__INT_MAX__ - 1)
#else
#define __F16_ILOGB0 (-__INT_MAX__)
#define __F16_ILOGBNAN __INT_MAX__
#endif

__F16_HELPER int __f16_fpclassify(unsigned __x, int __p) {
  return __f16_is_nan(__x, __p)       ? __F16_CLASS(FP_NAN, 0)
         : !__f16_is_finite(__x, __p) ? __F16_CLASS(FP_INFINITE, 1)
         : __f16_size(__x) == 0       ? __F16_CLASS(FP_ZERO, 2)
         : __f16_is_normal(__x, __p)  ? __F16_CLASS(FP_NORMAL, 4)
                                      : __F16_CLASS(FP_SUBNORMAL, 3);
}

__F16_HELPER int __f16_ilogb(unsigned __x, int __p) {
  return __f16_is_ordinary(__x, __p) ? __f16_exponent(__x, __p)
         : __f16_size(__x) == 0      ? __F16_ILOGB0
         : __f16_is_nan(__x, __p)    ? __F16_ILOGBNAN
                                     : __INT_MAX__;
}

/* Each special result keeps its distance from the end of the range. */
__F16_HELPER long __f16_llogb(unsigned __x, int __p) {
  const long __n = __f16_ilogb(__x, __p), __more = __LONG_MAX__ - __INT_MAX__;
  return __f16_is_ordinary(__x, __p) ? __n
         : __n < 0                   ? __n - __more
                                     : __n + __more;
}

__F16_END

#endif
