/* The powers and roots whose exponent is an integer, by products of doubles. */

#ifndef __CLANG_F16_POWERS_H
#define __CLANG_F16_POWERS_H
#pragma clang system_header

#include "bits.h"

__F16_BEGIN

/* Exact whenever the result may be a tie. __excess is __base less 1, and stands
 * in for it while the sum would lose its bits. */
__F16_HELPER double __f16_power(double __base, double __excess, long long __n) {
  unsigned long long __count =
      __n < 0 ? -(unsigned long long)__n : (unsigned long long)__n;
  double __product = 1;
  for (; __count; __count >>= 1) {
    if (__count & 1)
      __product *= __base;
    if (__excess > -0x1p-20 && __excess < 0x1p-20)
      __excess *= 2 + __excess, __base = 1 + __excess;
    else
      __base *= __base;
  }
  return __n < 0 ? 1 / __product : __product;
}

__F16_HELPER double __f16_times_ten_to(double __x, int __n) {
  return __n < 0 ? __x / __f16_power(10, 1, -__n)
                 : __x * __f16_power(10, 1, __n);
}

/* The size of the value, plus __halves halves of its last place. */
__F16_HELPER double __f16_as_double(unsigned __x, unsigned __halves, int __p) {
  const long long __field = 1023 - 1 + __f16_unit(__x, __p);
  return (2 * __f16_digits(__x, __p) + __halves) *
         __builtin_bit_cast(double, __field << 52);
}

/* Searches for the last tie below the root. No root is itself a tie. */
__F16_HELPER unsigned __f16_rootn(unsigned __x, long long __n, int __p) {
  const double __size = __f16_as_double(__x, 0, __p);
  const unsigned __sign = __n & 1 ? __f16_sign(__x) : 0;
  unsigned __low = 0, __high = __f16_inf(__p);
  if (__n == 0 || __f16_is_nan(__x, __p) || (__x > 0x8000 && !(__n & 1)))
    return __f16_nan(__p);
  if (!__f16_is_ordinary(__x, __p))
    return __sign | ((__f16_size(__x) == 0) == (__n > 0) ? 0 : __f16_inf(__p));
  while (__low < __high) {
    const unsigned __middle = (__low + __high) / 2;
    const double __tie = __f16_as_double(__middle, 1, __p);
    if ((__f16_power(__tie, 1, __n) < __size) == (__n > 0))
      __low = __middle + 1;
    else
      __high = __middle;
  }
  return __sign | __low;
}

__F16_END

#endif
