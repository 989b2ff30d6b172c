// Tells CUB and Thrust that our types are floats, so that they sort by radix
// and know their limits. It specialises what the public traits derive from,
// which leaves those to a program that has its own.

#ifndef __CLANG_F16_GPU_CUB_H
#define __CLANG_F16_GPU_CUB_H
#pragma clang system_header

#if CCCL_MAJOR_VERSION == 3 && CCCL_MINOR_VERSION == 0
#include "../limits.h"

#define __F16_LIBCU_TRAITS(T, S, P)                                            \
  template <> struct __cccl_is_floating_point<T> : true_type {};               \
  template <>                                                                  \
  class __numeric_limits_impl<T, __numeric_limits_type::__floating_point>      \
      : public ::__f16math::__limits<T, P, denorm_present, round_to_nearest> { \
  };
_LIBCUDACXX_BEGIN_NAMESPACE_STD
__F16_EACH_TYPE(__F16_LIBCU_TRAITS)
_LIBCUDACXX_END_NAMESPACE_STD

#define __F16_CUB_TRAITS(T, S, P)                                              \
  template <bool __is_primitive>                                               \
  struct BaseTraits<NOT_A_NUMBER, __is_primitive, T, T>                        \
      : BaseTraits<FLOATING_POINT, !__is_primitive, unsigned short, T> {};
CUB_NAMESPACE_BEGIN
namespace detail {
__F16_EACH_TYPE(__F16_CUB_TRAITS)
}
CUB_NAMESPACE_END
#endif

#endif
