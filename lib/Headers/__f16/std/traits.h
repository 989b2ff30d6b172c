// Makes the library count the two types as floating-point types.

#ifndef __CLANG_F16_STD_TRAITS_H
#define __CLANG_F16_STD_TRAITS_H
#pragma clang system_header

#include "../config.h"
#include <type_traits>

#ifdef _LIBCPP_VERSION
#define __F16_BEGIN_STD _LIBCPP_BEGIN_NAMESPACE_STD
#define __F16_END_STD _LIBCPP_END_NAMESPACE_STD
#define __F16_IS_FLOATING(T, S, P)                                             \
  template <> inline const bool __is_floating_point_impl<T> = true;
#elif defined(__GLIBCXX__)
#define __F16_BEGIN_STD                                                        \
  namespace std _GLIBCXX_VISIBILITY(default) {                                 \
  _GLIBCXX_BEGIN_NAMESPACE_VERSION
#define __F16_END_STD                                                          \
  _GLIBCXX_END_NAMESPACE_VERSION                                               \
  }
#define __F16_IS_FLOATING(T, S, P)                                             \
  template <> struct __is_floating_point_helper<T> : true_type {};
#if _GLIBCXX_RELEASE >= 13 &&                                                  \
    (defined(__STDCPP_FLOAT16_T__) || defined(__STDCPP_BFLOAT16_T__))
#define __F16_LIBRARY_HAS_TYPES
#endif
#else
#error "<stdfloat> needs libstdc++ or libc++"
#endif

#ifndef __F16_LIBRARY_HAS_TYPES
__F16_BEGIN_STD
__F16_EACH_TYPE(__F16_IS_FLOATING)
__F16_END_STD
#endif

namespace __f16math {

/// The bits that the fraction of _Tp has, if it is one of the two types.
template <class _Tp> inline constexpr int __fraction = 0;
#define __F16_HAS_FRACTION(T, S, P)                                            \
  template <> inline constexpr int __fraction<T> = P;
__F16_EACH_TYPE(__F16_HAS_FRACTION)

template <class _Tp>
concept __is_16_bit = __fraction<_Tp> != 0;

/// An integer counts as a double.
template <class... _Tp>
using __common =
    decltype((std::conditional_t<std::is_integral_v<_Tp>, double, _Tp>() + ...));

} // namespace __f16math

#endif
