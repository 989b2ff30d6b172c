// std::numeric_limits, std::hash and std::atomic.

#ifndef __CLANG_F16_STD_UTILITIES_H
#define __CLANG_F16_STD_UTILITIES_H
#pragma clang system_header

#include "../limits.h"
#include "traits.h"
#include <limits>

__F16_BEGIN_STD
template <__f16math::__is_16_bit _Tp>
struct numeric_limits<_Tp>
    : __f16math::__limits<_Tp, __f16math::__fraction<_Tp>, denorm_present,
                          round_to_nearest> {};
__F16_END_STD

// Those of libc++ take any floating-point type.
#ifdef __GLIBCXX__
__F16_BEGIN_STD

template <class _Tp> struct hash;
template <__f16math::__is_16_bit _Tp> struct hash<_Tp> {
  size_t operator()(_Tp __x) const noexcept {
    return __f16_size(__F16_BITS(__x)) ? __F16_BITS(__x) : 0;
  }
};

template <class _Tp> struct __atomic_float;
template <class _Tp> struct atomic;
template <__f16math::__is_16_bit _Tp> struct atomic<_Tp> : __atomic_float<_Tp> {
  atomic() noexcept = default;
  constexpr atomic(_Tp __x) noexcept : __atomic_float<_Tp>(__x) {}
  atomic &operator=(const atomic &) = delete;
  atomic &operator=(const atomic &) volatile = delete;
  using __atomic_float<_Tp>::operator=;
};

__F16_END_STD
#endif

// Clang does not convert a class to these types for a built-in operator.
#define __F16_WITH_ATOMIC(OP)                                                  \
  template <__f16math::__is_16_bit _Tp, class _Up>                             \
    requires is_arithmetic_v<_Up>                                              \
  auto operator OP(const volatile atomic<_Tp> &__x, _Up __y) noexcept {        \
    return _Tp(__x) OP __y;                                                    \
  }                                                                            \
  template <__f16math::__is_16_bit _Tp, class _Up>                             \
    requires is_arithmetic_v<_Up>                                              \
  auto operator OP(_Up __x, const volatile atomic<_Tp> &__y) noexcept {        \
    return __x OP _Tp(__y);                                                    \
  }

__F16_BEGIN_STD
template <class _Tp> struct atomic;
__F16_WITH_ATOMIC(+)
__F16_WITH_ATOMIC(-)
__F16_WITH_ATOMIC(*)
__F16_WITH_ATOMIC(/)
__F16_WITH_ATOMIC(==)
__F16_WITH_ATOMIC(!=)
__F16_WITH_ATOMIC(<)
__F16_WITH_ATOMIC(<=)
__F16_WITH_ATOMIC(>)
__F16_WITH_ATOMIC(>=)
__F16_END_STD

#endif
