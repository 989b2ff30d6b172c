// std::complex. The library's general one would overflow in a product of
// halves, so this computes in a wider type and rounds at the end.

#ifndef __CLANG_F16_STD_COMPLEX_H
#define __CLANG_F16_STD_COMPLEX_H
#pragma clang system_header

#include "traits.h"
#include <cmath>

__F16_BEGIN_STD
template <class _Tp> class complex;
__F16_END_STD

namespace __f16math {

/// Holds the square of any _Tp.
template <class _Tp>
using __wide = std::conditional_t<__fraction<_Tp> == 10, float, double>;

template <class _Tp> constexpr auto __widen(const std::complex<_Tp> &__z) {
  return std::complex<__wide<_Tp>>(__z.real(), __z.imag());
}

} // namespace __f16math

__F16_BEGIN_STD

template <__f16math::__is_16_bit _Tp> class complex<_Tp> {
  // It depends on _Tp, since <complex> may come later.
  using _OfFloat = complex<conditional_t<true, float, _Tp>>;

  _Tp __real_part, __imaginary_part;

public:
  using value_type = _Tp;

  constexpr complex(_Tp __x = _Tp(), _Tp __y = _Tp())
      : __real_part(__x), __imaginary_part(__y) {}
  template <class _Up>
  constexpr explicit complex(const complex<_Up> &__z)
      : complex(_Tp(__z.real()), _Tp(__z.imag())) {}
  constexpr operator _OfFloat() const { return _OfFloat(real(), imag()); }

  constexpr _Tp real() const { return __real_part; }
  constexpr _Tp imag() const { return __imaginary_part; }
  constexpr void real(_Tp __x) { __real_part = __x; }
  constexpr void imag(_Tp __y) { __imaginary_part = __y; }

  constexpr complex &operator=(_Tp __x) { return *this = complex(__x); }
  constexpr complex &operator+=(_Tp __x) { return __real_part += __x, *this; }
  constexpr complex &operator-=(_Tp __x) { return __real_part -= __x, *this; }
  constexpr complex &operator*=(_Tp __x) {
    return *this = complex(real() * __x, imag() * __x);
  }
  constexpr complex &operator/=(_Tp __x) {
    return *this = complex(real() / __x, imag() / __x);
  }

  template <class _Up> constexpr complex &operator=(const complex<_Up> &__z) {
    return *this = complex(__z);
  }
#define __F16_COMPOUND(OP)                                                     \
  template <class _Up>                                                         \
  constexpr complex &operator OP##=(const complex<_Up> &__z) {                 \
    using _Wide = decltype(__f16math::__wide<_Tp>() + _Up());                  \
    const auto __result =                                                      \
        __builtin_complex(_Wide(real()), _Wide(imag()))                        \
            OP __builtin_complex(_Wide(__z.real()), _Wide(__z.imag()));        \
    return *this = complex(_Tp(__real__ __result), _Tp(__imag__ __result));    \
  }
  __F16_COMPOUND(+)
  __F16_COMPOUND(-)
  __F16_COMPOUND(*)
  __F16_COMPOUND(/)
};

#define __F16_COMPLEX(RESULT, NAME, PARAMETERS, VALUE)                         \
  template <__f16math::__is_16_bit _Tp>                                        \
  constexpr RESULT NAME PARAMETERS __F16_PREFERRED {                           \
    using __f16math::__widen;                                                  \
    return RESULT(VALUE);                                                      \
  }
#define __F16_COMPLEX_UNARY(RESULT, NAME)                                      \
  __F16_COMPLEX(RESULT, NAME, (const complex<_Tp> &__z), NAME(__widen(__z)))
#define __F16_COMPLEX_PAIR (const complex<_Tp> &__z, const complex<_Tp> &__w)

__F16_COMPLEX(complex<_Tp>, operator*, __F16_COMPLEX_PAIR,
              complex<_Tp>(__z) *= __w)
__F16_COMPLEX(complex<_Tp>, operator/, __F16_COMPLEX_PAIR,
              complex<_Tp>(__z) /= __w)
__F16_COMPLEX(complex<_Tp>, operator/,
              (const _Tp &__x, const complex<_Tp> &__w),
              complex<_Tp>(__x) /= __w)
__F16_COMPLEX(complex<_Tp>, pow, __F16_COMPLEX_PAIR,
              pow(__widen(__z), __widen(__w)))
__F16_COMPLEX(complex<_Tp>, pow, (const complex<_Tp> &__z, const _Tp &__y),
              pow(__widen(__z), __f16math::__wide<_Tp>(__y)))
__F16_COMPLEX(complex<_Tp>, pow, (const _Tp &__x, const complex<_Tp> &__w),
              pow(__f16math::__wide<_Tp>(__x), __widen(__w)))
__F16_COMPLEX_UNARY(_Tp, abs)
__F16_COMPLEX_UNARY(_Tp, arg)
__F16_COMPLEX_UNARY(_Tp, norm)
__F16_COMPLEX_UNARY(complex<_Tp>, proj)
__F16_COMPLEX_UNARY(complex<_Tp>, sqrt)
__F16_COMPLEX_UNARY(complex<_Tp>, exp)
__F16_COMPLEX_UNARY(complex<_Tp>, log)
__F16_COMPLEX_UNARY(complex<_Tp>, log10)
__F16_COMPLEX_UNARY(complex<_Tp>, sin)
__F16_COMPLEX_UNARY(complex<_Tp>, cos)
__F16_COMPLEX_UNARY(complex<_Tp>, tan)
__F16_COMPLEX_UNARY(complex<_Tp>, asin)
__F16_COMPLEX_UNARY(complex<_Tp>, acos)
__F16_COMPLEX_UNARY(complex<_Tp>, atan)
__F16_COMPLEX_UNARY(complex<_Tp>, sinh)
__F16_COMPLEX_UNARY(complex<_Tp>, cosh)
__F16_COMPLEX_UNARY(complex<_Tp>, tanh)
__F16_COMPLEX_UNARY(complex<_Tp>, asinh)
__F16_COMPLEX_UNARY(complex<_Tp>, acosh)
__F16_COMPLEX_UNARY(complex<_Tp>, atanh)

template <__f16math::__is_16_bit _Tp, class _Up>
  requires(is_arithmetic_v<_Up> && !__f16math::__is_16_bit<_Up>)
auto pow(const complex<_Tp> &__z, const _Up &__y) __F16_PREFERRED {
  using _Wide = __f16math::__common<_Tp, _Up>;
  return pow(complex<_Wide>(__z.real(), __z.imag()), _Wide(__y));
}

template <__f16math::__is_16_bit _Tp>
constexpr complex<_Tp> polar(const _Tp &__size,
                             const _Tp &__angle = _Tp()) __F16_PREFERRED {
  const __f16math::__wide<_Tp> __r = __size, __a = __angle;
  return complex<_Tp>(_Tp(__r * std::cos(__a)), _Tp(__r * std::sin(__a)));
}

__F16_END_STD

#endif
