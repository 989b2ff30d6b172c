// The members of numeric_limits, for the standard library and for libcu++.

#ifndef __CLANG_F16_LIMITS_H
#define __CLANG_F16_LIMITS_H
#pragma clang system_header

#include "bits.h"

namespace __f16math {

/// The two styles are the library's denorm_present and round_to_nearest.
template <class _Tp, int __p, auto __denorm, auto __round> class __limits {
  static constexpr bool __is_half = __p == 10;
  static constexpr _Tp __of(unsigned __bits) {
    return __F16_FROM_BITS(_Tp, __bits);
  }

public:
  static constexpr bool is_specialized = true, is_signed = true;
  static constexpr bool is_integer = false, is_exact = false;
  static constexpr bool is_iec559 = true, is_bounded = true, is_modulo = false;
  static constexpr bool has_infinity = true, has_quiet_NaN = true;
  static constexpr bool has_signaling_NaN = true, has_denorm_loss = false;
  static constexpr bool traps = false, tinyness_before = false;
  static constexpr auto has_denorm = __denorm;
  static constexpr auto round_style = __round;

  static constexpr int radix = 2, digits = __p + 1;
  static constexpr int digits10 = __is_half ? 3 : 2;
  static constexpr int max_digits10 = __is_half ? 5 : 4;
  static constexpr int max_exponent = __is_half ? 16 : 128;
  static constexpr int min_exponent = 3 - max_exponent;
  static constexpr int max_exponent10 = __is_half ? 4 : 38;
  static constexpr int min_exponent10 = __is_half ? -4 : -37;

  static constexpr _Tp(min)() noexcept { return __of(1 << __p); }
  static constexpr _Tp(max)() noexcept { return __of(__f16_inf(__p) - 1); }
  static constexpr _Tp lowest() noexcept {
    return __of(0x8000 | (__f16_inf(__p) - 1));
  }
  static constexpr _Tp epsilon() noexcept {
    return __of(__f16_pack(1, -__p, __p));
  }
  static constexpr _Tp round_error() noexcept {
    return __of(__f16_pack(1, -1, __p));
  }
  static constexpr _Tp denorm_min() noexcept { return __of(1); }
  static constexpr _Tp infinity() noexcept { return __of(__f16_inf(__p)); }
  static constexpr _Tp quiet_NaN() noexcept { return __of(__f16_nan(__p)); }
  static constexpr _Tp signaling_NaN() noexcept {
    return __of(__f16_inf(__p) | __f16_quiet_bit(__p) >> 1);
  }
};

} // namespace __f16math

#endif
