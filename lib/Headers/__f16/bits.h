/* The exact functions, on the bits of a 16-bit float whose fraction has __p
 * bits. So they are constant expressions, and right under -ffast-math. */

#ifndef __CLANG_F16_BITS_H
#define __CLANG_F16_BITS_H
#pragma clang system_header

#include "config.h"

__F16_BEGIN

__F16_HELPER unsigned __f16_size(unsigned __x) { return __x & 0x7fff; }
__F16_HELPER unsigned __f16_sign(unsigned __x) { return __x & 0x8000; }
__F16_HELPER unsigned __f16_inf(int __p) { return 0x8000 - (1u << __p); }
__F16_HELPER unsigned __f16_quiet_bit(int __p) { return 1u << (__p - 1); }
__F16_HELPER unsigned __f16_nan(int __p) {
  return __f16_inf(__p) | __f16_quiet_bit(__p);
}
__F16_HELPER int __f16_is_nan(unsigned __x, int __p) {
  return __f16_size(__x) > __f16_inf(__p);
}
__F16_HELPER int __f16_is_finite(unsigned __x, int __p) {
  return __f16_size(__x) < __f16_inf(__p);
}
/* Finite and not zero. */
__F16_HELPER int __f16_is_ordinary(unsigned __x, int __p) {
  return __f16_size(__x) - 1 < __f16_inf(__p) - 1;
}
__F16_HELPER int __f16_is_normal(unsigned __x, int __p) {
  return __f16_is_finite(__x, __p) && __f16_size(__x) >> __p != 0;
}
__F16_HELPER unsigned __f16_quieted(unsigned __x, int __p) {
  return __f16_is_nan(__x, __p) ? __x | __f16_quiet_bit(__p) : __x;
}
/* Orders all values as totalorder() does. */
__F16_HELPER int __f16_rank(unsigned __x) {
  return __f16_sign(__x) ? -1 - (int)__f16_size(__x) : (int)__x;
}

/* A finite value's size is __f16_digits times 2 to the __f16_unit. */
__F16_HELPER int __f16_least_unit(int __p) {
  return 2 - (1 << (14 - __p)) - __p;
}
__F16_HELPER int __f16_unit(unsigned __x, int __p) {
  const int __field = (int)(__f16_size(__x) >> __p);
  return __f16_least_unit(__p) + (__field ? __field - 1 : 0);
}
__F16_HELPER unsigned __f16_digits(unsigned __x, int __p) {
  return __f16_size(__x) -
         ((unsigned)(__f16_unit(__x, __p) - __f16_least_unit(__p)) << __p);
}
__F16_HELPER int __f16_top_bit(unsigned __n) {
  return 31 - __builtin_clz(__n | 1);
}
/* The reverse, for a value that the format holds. */
__F16_HELPER unsigned __f16_pack(unsigned __digits, int __unit, int __p) {
  const int __room = __unit - __f16_least_unit(__p);
  int __shift = __p - __f16_top_bit(__digits);
  if (__digits == 0)
    return 0;
  if (__shift > __room)
    __shift = __room;
  return ((unsigned)(__room - __shift) << __p) +
         (__shift < 0 ? __digits >> -__shift : __digits << __shift);
}
__F16_HELPER int __f16_exponent(unsigned __x, int __p) {
  return __f16_unit(__x, __p) + __f16_top_bit(__f16_digits(__x, __p));
}

__F16_HELPER unsigned __f16_logb(unsigned __x, int __p) {
  const int __n = __f16_exponent(__x, __p);
  if (!__f16_is_ordinary(__x, __p))
    return __f16_size(__x) ? __f16_quieted(__f16_size(__x), __p)
                           : 0x8000 | __f16_inf(__p);
  return __n < 0 ? 0x8000 | __f16_pack((unsigned)-__n, 0, __p)
                 : __f16_pack((unsigned)__n, 0, __p);
}

__F16_HELPER unsigned __f16_frexp(unsigned __x, int *__exponent, int __p) {
  const unsigned __digits = __f16_digits(__x, __p);
  *__exponent = __f16_is_ordinary(__x, __p) ? __f16_exponent(__x, __p) + 1 : 0;
  if (!__f16_is_ordinary(__x, __p))
    return __f16_quieted(__x, __p);
  return __f16_sign(__x) |
         __f16_pack(__digits, -1 - __f16_top_bit(__digits), __p);
}

/* Selects the bits of the fraction that are worth less than 1. */
__F16_HELPER unsigned __f16_below_one(unsigned __x, int __p) {
  const int __count = -__f16_unit(__x, __p);
  return __count > __p ? 0x7fff : __count > 0 ? (1u << __count) - 1 : 0;
}
__F16_HELPER unsigned __f16_whole_part(unsigned __x, int __p) {
  return __f16_quieted(__x & ~__f16_below_one(__x, __p), __p);
}
__F16_HELPER unsigned __f16_fractional_part(unsigned __x, int __p) {
  if (__f16_is_nan(__x, __p))
    return __f16_quieted(__x, __p);
  return __f16_sign(__x) |
         __f16_pack(__f16_digits(__x, __p) & __f16_below_one(__x, __p),
                    __f16_unit(__x, __p), __p);
}

__F16_HELPER unsigned __f16_nextup(unsigned __x, int __p) {
  if (__f16_is_nan(__x, __p) || __x == __f16_inf(__p))
    return __f16_quieted(__x, __p);
  return __f16_size(__x) == 0 ? 1 : __f16_sign(__x) ? __x - 1 : __x + 1;
}
__F16_HELPER unsigned __f16_nextdown(unsigned __x, int __p) {
  return __f16_nextup(__x ^ 0x8000, __p) ^ 0x8000;
}
__F16_HELPER unsigned __f16_nextafter(unsigned __x, unsigned __y, int __p) {
  if (__f16_is_nan(__y, __p) || __x == __y || __f16_size(__x | __y) == 0)
    return __f16_quieted(__y, __p);
  return __f16_rank(__x) < __f16_rank(__y) ? __f16_nextup(__x, __p)
                                           : __f16_nextdown(__x, __p);
}

/* In units of the divisor's last place, the dividend is reduced modulo eight
 * divisors, which keeps three bits of the quotient. */
__F16_HELPER unsigned __f16_remquo(unsigned __x, unsigned __y, int *__quotient,
                                   int __p) {
  int __unit = __f16_unit(__y, __p), __gap = __f16_unit(__x, __p) - __unit;
  unsigned __rest = __f16_digits(__x, __p), __step = __f16_digits(__y, __p);
  unsigned __sign = __f16_sign(__x), __low = 0;
  *__quotient = 0;
  if (!__f16_is_finite(__x, __p) || __f16_is_nan(__y, __p) || __step == 0)
    return __f16_nan(__p);
  if (!__f16_is_finite(__y, __p) || __gap < -1)
    return __x;
  if (__gap < 0)
    __step *= 2, --__unit;
  for (; __gap > 0; __gap -= 16)
    __rest = (__rest << (__gap < 16 ? __gap : 16)) % (8 * __step);
  __low = __rest / __step;
  __rest %= __step;
  if (2 * __rest + (__low & 1) > __step)
    __rest = __step - __rest, __sign ^= 0x8000, ++__low;
  *__quotient = __f16_sign(__x ^ __y) ? -(int)(__low & 7) : (int)(__low & 7);
  return __sign | __f16_pack(__rest, __unit, __p);
}

__F16_HELPER unsigned __f16_getpayload(unsigned __x, int __p) {
  return __f16_is_nan(__x, __p)
             ? __f16_pack(__x & (__f16_quiet_bit(__p) - 1), 0, __p)
             : 0x8000 | __f16_pack(1, 0, __p);
}
/* The NaN whose payload is the value __x, or zero if there is none. */
__F16_HELPER unsigned __f16_setpayload(unsigned __x, int __quiet, int __p) {
  if (__x >= __f16_pack(__f16_quiet_bit(__p), 0, __p) ||
      __x != __f16_whole_part(__x, __p) || (__x == 0 && !__quiet))
    return 0;
  return (__quiet ? __f16_nan(__p) : __f16_inf(__p)) |
         (__x ? __f16_digits(__x, __p) >> -__f16_unit(__x, __p) : 0);
}

/* The integral value __x if an integer of __width bits holds it, else a NaN. */
__F16_HELPER unsigned __f16_if_fits(unsigned __x, unsigned __width,
                                    int __has_sign, int __p) {
  /* The least integer is the one power of two that needs no bit for a sign. */
  const unsigned __bound = __f16_sign(__x) ? __x - 1 : __x;
  if (__width == 0 || !__f16_is_finite(__x, __p))
    return __f16_nan(__p);
  if (__f16_size(__x) == 0)
    return __x;
  return (__has_sign || !__f16_sign(__x)) &&
                 (unsigned)(__f16_exponent(__bound, __p) + 1 + __has_sign) <=
                     __width
             ? __x
             : __f16_nan(__p);
}

/* A value that is out of range gives what x86 does, and is not undefined. */
__F16_HELPER long long __f16_to_integer(float __x) {
  return __x > -0x1p63f && __x < 0x1p63f ? (long long)__x
                                         : -__LONG_LONG_MAX__ - 1;
}

__F16_END

#endif
