// Streams and std::format, which see a 16-bit value as a float.

#ifndef __CLANG_F16_STD_STREAMS_H
#define __CLANG_F16_STD_STREAMS_H
#pragma clang system_header

#include "utilities.h"
#include <iosfwd>

__F16_BEGIN_STD

template <class _Char, class _Traits, __f16math::__is_16_bit _Tp>
basic_ostream<_Char, _Traits> &operator<<(basic_ostream<_Char, _Traits> &__out,
                                          _Tp __x) {
  return __out << double(__x);
}

template <class _Char, class _Traits, __f16math::__is_16_bit _Tp>
basic_istream<_Char, _Traits> &operator>>(basic_istream<_Char, _Traits> &__in,
                                          _Tp &__x) {
  constexpr float __most = (numeric_limits<_Tp>::max)();
  // A stream that has failed leaves the variable alone.
  float __wide = __x;
  const unsigned __before = __builtin_bit_cast(unsigned, __wide);
  __in >> __wide;
  if (__builtin_bit_cast(unsigned, __wide) == __before)
    return __in;
  __x = _Tp(__wide < -__most ? -__most : __wide > __most ? __most : __wide);
  if (__wide < -__most || __wide > __most)
    __in.setstate(__in.failbit);
  return __in;
}

template <class _Tp, class _Char> struct formatter;
#define __F16_FORMATTER(T, S, P)                                               \
  template <class _Char> struct formatter<T, _Char> : formatter<float, _Char> { \
    template <class _Context> auto format(T __x, _Context &__context) const {  \
      return formatter<float, _Char>::format(float(__x), __context);           \
    }                                                                          \
  };
__F16_EACH_TYPE(__F16_FORMATTER)

__F16_END_STD

#endif
