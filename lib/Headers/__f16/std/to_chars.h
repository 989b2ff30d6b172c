// std::to_chars, on top of the one for float.

#ifndef __CLANG_F16_STD_TO_CHARS_H
#define __CLANG_F16_STD_TO_CHARS_H
#pragma clang system_header

#include "../powers.h"
#include "traits.h"
#include <charconv>

namespace __f16math {

struct __decimal {
  unsigned __digits;
  int __exponent;
};

/// The nearest of the shortest decimals that round to the ordinary value __x.
/// A decimal can equal a bound only where the scaling is exact.
inline __decimal __shortest(unsigned __x, int __p) {
  const double __bounds[] = {__f16_as_double(__f16_size(__x) - 1, 1, __p),
                             __f16_as_double(__x, 0, __p),
                             __f16_as_double(__x, 1, __p)};
  // From a power of ten that exceeds the gap between the bounds.
  for (int __n = (__f16_unit(__x, __p) * 1233 >> 12) + 1;; --__n) {
    const double __low = __f16_times_ten_to(__bounds[0], -__n);
    const double __value = __f16_times_ten_to(__bounds[1], -__n);
    const double __high = __f16_times_ten_to(__bounds[2], -__n);
    const auto __rounds_back = [&](unsigned __d) {
      return __x & 1 ? __low < __d && __d < __high
                     : __low <= __d && __d <= __high;
    };
    const unsigned __below = unsigned(__value);
    const double __rest = __value - __below;
    const bool __up = __rest > 0.5 || (__rest == 0.5 && __below & 1);
    if (__rounds_back(__below + __up))
      return {__below + __up, __n};
    if (__rounds_back(__below + !__up))
      return {__below + !__up, __n};
  }
}

/// Without a __format, takes the shorter of the fixed and scientific forms.
template <class _Tp>
std::to_chars_result __write(char *__first, char *__last, _Tp __value,
                             std::chars_format __format) {
  using std::chars_format;
  constexpr int __p = __fraction<_Tp>;
  const unsigned __x = __F16_BITS(__value);
  // As doubles all are normal, and so begin with 1.
  if (__format == chars_format::hex)
    return std::to_chars(__first, __last, double(__value), __format);
  float __shown = __value;
  if (__f16_is_ordinary(__x, __p)) {
    // So few digits are also the shortest for the float nearest to them.
    const auto [__digits, __n] = __shortest(__x, __p);
    const float __size = float(__f16_times_ten_to(__digits, __n));
    char __text[48];
    const char *__end =
        __format == chars_format()
            ? std::to_chars(__text, __text + 48, __size).ptr
            : std::to_chars(__text, __text + 48, __size, __format).ptr;
    // An integer is no longer for having all its digits right.
    if (__n >= 0 && !__builtin_memchr(__text, 'e', __end - __text))
      __format = chars_format::fixed;
    else
      __shown = __f16_sign(__x) ? -__size : __size;
  }
  return __format == chars_format()
             ? std::to_chars(__first, __last, __shown)
             : std::to_chars(__first, __last, __shown, __format);
}

} // namespace __f16math

__F16_BEGIN_STD

template <__f16math::__is_16_bit _Tp>
to_chars_result to_chars(char *__first, char *__last, _Tp __x) noexcept {
  return __f16math::__write(__first, __last, __x, chars_format());
}

template <__f16math::__is_16_bit _Tp>
to_chars_result to_chars(char *__first, char *__last, _Tp __x,
                         chars_format __format) noexcept {
  return __f16math::__write(__first, __last, __x, __format);
}

template <__f16math::__is_16_bit _Tp>
to_chars_result to_chars(char *__first, char *__last, _Tp __x,
                         chars_format __format, int __precision) noexcept {
  return std::to_chars(__first, __last, float(__x), __format, __precision);
}

__F16_END_STD

#endif
