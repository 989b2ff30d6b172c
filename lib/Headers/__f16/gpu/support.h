// What the other headers of this folder share.

#ifndef __CLANG_F16_GPU_SUPPORT_H
#define __CLANG_F16_GPU_SUPPORT_H
#pragma clang system_header

#include "../config.h"

#define __F16_ON_DEVICE                                                        \
  inline __attribute__((__always_inline__, __nodebug__, device))

namespace __f16math {

template <bool, class _Result> struct __enable {};
template <class _Result> struct __enable<true, _Result> {
  using __type = _Result;
};
template <bool __holds, class _Result = int>
using __if = typename __enable<__holds, _Result>::__type;

/// A parameter of this type takes no part in deduction.
template <class _Tp> using __given = __if<sizeof(_Tp) != 0, _Tp>;

} // namespace __f16math

#endif
