// What <cmath> has beyond <f16math.h>: arguments of mixed types, lerp, hypot of
// three, and the special functions.

#ifndef __CLANG_F16_STD_CMATH_H
#define __CLANG_F16_STD_CMATH_H
#pragma clang system_header

#include "traits.h"
#include <cmath>
#include <f16math.h>

#ifdef __F16_LIBRARY_HAS_TYPES

// The library's own overloads call libm's float functions, and round twice.
#define __F16_OUTRANK(S, RESULT, NAME, PARAMETERS, BODY)                       \
  constexpr __F16_ATTRIBUTES RESULT(NAME) PARAMETERS __F16_PREFERRED { BODY; }
#define __F16_OUTRANK_ALL(T, S, P) __F16_GENERIC_FUNCTIONS(__F16_OUTRANK, T, S, P)
__F16_BEGIN_STD
__F16_EACH_TYPE(__F16_OUTRANK_ALL)
__F16_END_STD

#else

namespace __f16math {

template <class... _Tp>
concept __has_16_bit = (__is_16_bit<_Tp> || ...) &&
                       (std::is_arithmetic_v<_Tp> && ...);

template <class _First, class... _Rest>
concept __are_mixed =
    __has_16_bit<_First, _Rest...> && !(std::is_same_v<_First, _Rest> && ...);

} // namespace __f16math

__F16_BEGIN_STD

#define __F16_MIXED(NAME)                                                      \
  template <class _Xp, class _Yp>                                              \
    requires __f16math::__are_mixed<_Xp, _Yp>                                  \
  constexpr auto(NAME)(_Xp __x, _Yp __y) __F16_PREFERRED {                     \
    using _Tp = __f16math::__common<_Xp, _Yp>;                                 \
    return std::NAME(_Tp(__x), _Tp(__y));                                      \
  }
__F16_MIXED(atan2)
__F16_MIXED(copysign)
__F16_MIXED(fdim)
__F16_MIXED(fmax)
__F16_MIXED(fmin)
__F16_MIXED(fmod)
__F16_MIXED(hypot)
__F16_MIXED(nextafter)
__F16_MIXED(pow)
__F16_MIXED(remainder)
__F16_MIXED(isgreater)
__F16_MIXED(isgreaterequal)
__F16_MIXED(isless)
__F16_MIXED(islessequal)
__F16_MIXED(islessgreater)
__F16_MIXED(isunordered)

template <class _Xp, class _Yp>
  requires __f16math::__are_mixed<_Xp, _Yp>
constexpr auto remquo(_Xp __x, _Yp __y, int *__n) __F16_PREFERRED {
  using _Tp = __f16math::__common<_Xp, _Yp>;
  return std::remquo(_Tp(__x), _Tp(__y), __n);
}

template <class _Xp, class _Yp, class _Zp>
  requires __f16math::__are_mixed<_Xp, _Yp, _Zp>
constexpr auto fma(_Xp __x, _Yp __y, _Zp __z) __F16_PREFERRED {
  using _Tp = __f16math::__common<_Xp, _Yp, _Zp>;
  return std::fma(_Tp(__x), _Tp(__y), _Tp(__z));
}

#define __F16_THROUGH_DOUBLE(NAME)                                             \
  template <class _Xp, class _Yp, class _Zp>                                   \
    requires __f16math::__has_16_bit<_Xp, _Yp, _Zp>                            \
  constexpr auto NAME(_Xp __x, _Yp __y, _Zp __z) __F16_PREFERRED {             \
    using _Tp = __f16math::__common<_Xp, _Yp, _Zp>;                            \
    using _Wide = conditional_t<__f16math::__is_16_bit<_Tp>, double, _Tp>;     \
    return _Tp(std::NAME(_Wide(__x), _Wide(__y), _Wide(__z)));                 \
  }
__F16_THROUGH_DOUBLE(hypot)
__F16_THROUGH_DOUBLE(lerp)

#ifdef __cpp_lib_math_special_functions
// The orders come first, and have no say in the type.
#define __F16_SPECIAL(NAME, ORDERS, PASSED)                                    \
  template <class... _Xp>                                                      \
    requires __f16math::__has_16_bit<_Xp...>                                   \
  auto NAME(ORDERS _Xp... __x) {                                               \
    using _Tp = __f16math::__common<_Xp...>;                                   \
    using _Wide = conditional_t<__f16math::__is_16_bit<_Tp>, double, _Tp>;     \
    return _Tp(std::NAME(PASSED _Wide(__x)...));                               \
  }
#define __F16_LIST(...) __VA_ARGS__,
#define __F16_ONE_ORDER(NAME)                                                  \
  __F16_SPECIAL(NAME, __F16_LIST(unsigned __n), __F16_LIST(__n))
#define __F16_TWO_ORDERS(NAME)                                                 \
  __F16_SPECIAL(NAME, __F16_LIST(unsigned __n, unsigned __m),                  \
                __F16_LIST(__n, __m))
__F16_SPECIAL(beta, , )
__F16_SPECIAL(comp_ellint_1, , )
__F16_SPECIAL(comp_ellint_2, , )
__F16_SPECIAL(comp_ellint_3, , )
__F16_SPECIAL(cyl_bessel_i, , )
__F16_SPECIAL(cyl_bessel_j, , )
__F16_SPECIAL(cyl_bessel_k, , )
__F16_SPECIAL(cyl_neumann, , )
__F16_SPECIAL(ellint_1, , )
__F16_SPECIAL(ellint_2, , )
__F16_SPECIAL(ellint_3, , )
__F16_SPECIAL(expint, , )
__F16_SPECIAL(riemann_zeta, , )
__F16_ONE_ORDER(hermite)
__F16_ONE_ORDER(laguerre)
__F16_ONE_ORDER(legendre)
__F16_ONE_ORDER(sph_bessel)
__F16_ONE_ORDER(sph_neumann)
__F16_TWO_ORDERS(assoc_laguerre)
__F16_TWO_ORDERS(assoc_legendre)
__F16_TWO_ORDERS(sph_legendre)
#endif

__F16_END_STD

#endif
#endif
