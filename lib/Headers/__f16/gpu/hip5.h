// Mends HIP 5's <hip/hip_fp16.h>, whose conversions ignore the rounding mode in
// their names, and which has no atomicAdd.

#ifndef __CLANG_F16_GPU_HIP5_H
#define __CLANG_F16_GPU_HIP5_H
#pragma clang system_header

#include "../bits.h"
#include "support.h"

namespace __f16math {

/// Steps from the nearest half, if that is on the wrong side of __x.
inline __F16_ATTRIBUTES __half __round_toward(float __x, bool __up) {
  const _Float16 __near = _Float16(__x);
  unsigned __bits = __F16_BITS(__near);
  if (__up ? __near < __x : __near > __x)
    __bits = __up ? __f16_nextup(__bits, 10) : __f16_nextdown(__bits, 10);
  return __F16_FROM_BITS(__half, __bits);
}

/// An integral half as an integer: saturated, and zero for a NaN.
template <class _Int> __F16_ON_DEVICE _Int __saturate(float __x) {
  constexpr bool __has_sign = _Int(-1) < 0;
  constexpr _Int __most = _Int(~0ULL >> (64 - 8 * sizeof(_Int) + __has_sign));
  constexpr _Int __least = __has_sign ? -__most - 1 : 0;
  return __x != __x               ? 0
         : __x >= float(__most)  ? __most
         : __x <= float(__least) ? __least
                                 : _Int(int(__x));
}

} // namespace __f16math

// An integer that a float rounds is far beyond the largest half.
#define __F16_TO_HALF(SIDES, NAME, T)                                          \
  SIDES __half __##NAME##2half_rd(T __x) __F16_PREFERRED {                     \
    return __f16math::__round_toward(float(__x), false);                       \
  }                                                                            \
  SIDES __half __##NAME##2half_ru(T __x) __F16_PREFERRED {                     \
    return __f16math::__round_toward(float(__x), true);                        \
  }                                                                            \
  SIDES __half __##NAME##2half_rz(T __x) __F16_PREFERRED {                     \
    return __f16math::__round_toward(float(__x), __x < 0);                     \
  }
#define __F16_FROM_HALF(NAME, T, MODE, BUILTIN)                                \
  __F16_ON_DEVICE T __half2##NAME##_##MODE(__half __x) __F16_PREFERRED {       \
    return __f16math::__saturate<T>(                                           \
        __builtin_elementwise_##BUILTIN(__builtin_bit_cast(_Float16, __x)));   \
  }
#define __F16_BOTH_WAYS(NAME, T)                                               \
  __F16_TO_HALF(__F16_ON_DEVICE, NAME, T)                                      \
  __F16_FROM_HALF(NAME, T, rn, roundeven)                                      \
  __F16_FROM_HALF(NAME, T, rd, floor)                                          \
  __F16_FROM_HALF(NAME, T, ru, ceil)                                           \
  __F16_FROM_HALF(NAME, T, rz, trunc)
__F16_TO_HALF(inline __F16_ATTRIBUTES, float, float)
__F16_BOTH_WAYS(short, short)
__F16_BOTH_WAYS(ushort, unsigned short)
__F16_BOTH_WAYS(int, int)
__F16_BOTH_WAYS(uint, unsigned)
__F16_BOTH_WAYS(ll, long long)
__F16_BOTH_WAYS(ull, unsigned long long)

// Templates, so that a program's own win.
template <class = void>
__F16_ON_DEVICE __half atomicAdd(__half *__p, __half __x) {
  return __builtin_bit_cast(
      __half, __scoped_atomic_fetch_add(
                  (_Float16 *)__p, __builtin_bit_cast(_Float16, __x),
                  __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE));
}

template <class = void>
__F16_ON_DEVICE __half2 atomicAdd(__half2 *__p, __half2 __x) {
  using _Word = unsigned __attribute__((__may_alias__));
  unsigned __old = __scoped_atomic_load_n((_Word *)__p, __ATOMIC_RELAXED,
                                          __MEMORY_SCOPE_DEVICE);
  while (!__scoped_atomic_compare_exchange_n(
      (_Word *)__p, &__old,
      __builtin_bit_cast(unsigned, __builtin_bit_cast(_Float16_2, __old) +
                                       __builtin_bit_cast(_Float16_2, __x)),
      true, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE))
    ;
  return __builtin_bit_cast(__half2, __old);
}

#endif
