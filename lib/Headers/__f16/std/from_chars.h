// std::from_chars. The one for double would round twice, and the libc++ that
// Debian 12 runs programs with does not have it.

#ifndef __CLANG_F16_STD_FROM_CHARS_H
#define __CLANG_F16_STD_FROM_CHARS_H
#pragma clang system_header

#include "../powers.h"
#include "traits.h"
#include <charconv>

namespace __f16math {

struct __scanner {
  const char *__at, *__end;

  /// Takes __word, which is in lower case, if it comes next in either case.
  bool __take(const char *__word) {
    const char *__next = __at;
    for (; *__word; ++__word, ++__next)
      if (__next == __end || (*__next | (*__word >= 'a' ? 32 : 0)) != *__word)
        return false;
    return __at = __next, true;
  }

  /// Takes a digit and gives its value, or else gives -1.
  int __take_digit(int __base) {
    const int __c = __at == __end ? 0 : *__at;
    const int __value = __c >= '0' && __c <= '9' ? __c - '0'
                        : __c >= 'A' && (__c | 32) >= 'a' && (__c | 32) <= 'z'
                            ? (__c | 32) - 'a' + 10
                            : __base;
    return __value < __base ? (++__at, __value) : -1;
  }

  /// The next digit of a decimal significand, with zeros past its end.
  int __next_decimal() {
    __take(".");
    const int __digit = __take_digit(10);
    return __digit < 0 ? 0 : __digit;
  }
};

/// A number as __digits times the base to the __exponent. The base is 2 in the
/// hexadecimal form, where the lowest bit also stands for those left out.
struct __number {
  unsigned long long __digits = 0;
  long long __exponent = 0;
  /// The significand, from its first digit that is not zero.
  __scanner __text = {};
};

inline bool __scan_significand(__scanner &__in, bool __is_hex, __number &__n) {
  const int __base = __is_hex ? 16 : 10, __step = __is_hex ? 4 : 1;
  bool __has_digit = false, __has_point = false;
  for (;;) {
    if (!__has_point)
      __has_point = __in.__take(".");
    if (__n.__digits == 0)
      __n.__text.__at = __in.__at;
    const int __digit = __in.__take_digit(__base);
    if (__digit < 0)
      break;
    __has_digit = true;
    __n.__exponent -= __has_point ? __step : 0;
    if (__n.__digits >> 48 == 0)
      __n.__digits = __n.__digits * __base + __digit;
    else
      __n.__digits |= __digit != 0, __n.__exponent += __step;
  }
  __n.__text.__end = __in.__at;
  return __has_digit;
}

inline bool __scan_exponent(__scanner &__in, bool __is_hex, __number &__n) {
  __scanner __ahead = __in;
  if (!__ahead.__take(__is_hex ? "p" : "e"))
    return false;
  const bool __is_negative = !__ahead.__take("+") && __ahead.__take("-");
  long long __size = -1;
  for (int __digit; (__digit = __ahead.__take_digit(10)) >= 0;)
    if (__size < 1LL << 56)
      __size = (__size < 0 ? 0 : __size) * 10 + __digit;
  if (__size < 0)
    return false;
  __n.__exponent += __is_negative ? -__size : __size;
  return __in = __ahead, true;
}

/// Which side of __tie a decimal is on, if it is very near. No tie is a power
/// of ten, so their first digits have the same place.
inline int __side_of_tie(__scanner __text, double __tie) {
  char __exact[128];
  constexpr int __most_decimals = 100;
  std::to_chars(__exact, __exact + 128, __tie, std::chars_format::scientific,
                __most_decimals);
  __scanner __wanted = {__exact, __exact + 2 + __most_decimals};
  while (__wanted.__at != __wanted.__end || __text.__at != __text.__end)
    if (const int __gap = __text.__next_decimal() - __wanted.__next_decimal())
      return __gap;
  return 0;
}

// The caller reports a value out of range.
template <class _Tp>
__attribute__((__no_sanitize__("f16"))) unsigned __round(const __number &__n,
                                                         bool __is_hex) {
  // Beyond this, any digits give zero or infinity.
  const int __e = __n.__exponent < -250  ? -250
                  : __n.__exponent > 250 ? 250
                                         : int(__n.__exponent);
  if (__is_hex)
    return __F16_BITS(_Tp(__n.__digits * __f16_power(2, 1, __e)));
  const double __near = __f16_times_ten_to(double(__n.__digits), __e);
  const unsigned __below = __F16_BITS(_Tp(__near * (1 - 0x1p-40)));
  if (__below == __F16_BITS(_Tp(__near * (1 + 0x1p-40))))
    return __below;
  const int __side =
      __side_of_tie(__n.__text, __f16_as_double(__below, 1, __fraction<_Tp>));
  return __below + (__side ? __side > 0 : __below & 1);
}

} // namespace __f16math

__F16_BEGIN_STD

template <__f16math::__is_16_bit _Tp>
from_chars_result
from_chars(const char *__first, const char *__last, _Tp &__x,
           chars_format __format = chars_format::general) noexcept {
  constexpr int __p = __f16math::__fraction<_Tp>;
  const bool __is_hex = __format == chars_format::hex;
  __f16math::__scanner __in = {__first, __last};
  const unsigned __sign = __in.__take("-") ? 0x8000 : 0;
  unsigned __size = __f16_inf(__p);
  if (__in.__take("nan")) {
    __size = __f16_nan(__p);
    if (auto __tag = __in; __tag.__take("(")) {
      while (__tag.__take("_") || __tag.__take_digit(36) >= 0)
        ;
      __in = __tag.__take(")") ? __tag : __in;
    }
  } else if (!__in.__take("infinity") && !__in.__take("inf")) {
    __f16math::__number __n;
    if (!__scan_significand(__in, __is_hex, __n) ||
        (__format != chars_format::fixed &&
         !__scan_exponent(__in, __is_hex, __n) &&
         __format == chars_format::scientific))
      return {__first, errc::invalid_argument};
    __size = __f16math::__round<_Tp>(__n, __is_hex);
    if (__n.__digits && !__f16_is_ordinary(__size, __p))
      return {__in.__at, errc::result_out_of_range};
  }
  __x = __F16_FROM_BITS(_Tp, __sign | __size);
  return {__in.__at, errc()};
}

__F16_END_STD

#endif
