// Shuffles, atomics, cached loads, min and max on our types.

#pragma clang system_header

#include "../overloads.h"
#include "support.h"

#ifndef __CLANG_F16_GPU_ACCESS_H
#define __CLANG_F16_GPU_ACCESS_H

__F16_TEMPLATE(__F16_ATTRIBUTES, _Tp, min, (_Tp __x, _Tp __y)) {
  return __builtin_elementwise_minnum(__x, __y);
}
__F16_TEMPLATE(__F16_ATTRIBUTES, _Tp, max, (_Tp __x, _Tp __y)) {
  return __builtin_elementwise_maxnum(__x, __y);
}

#define __F16_FOR_DEVICE(RESULT, NAME, PARAMETERS)                             \
  __F16_TEMPLATE(__attribute__((__always_inline__, __nodebug__, device)),      \
                 RESULT, NAME, PARAMETERS)

#define __F16_ATOMIC_ADD(NAME, SCOPE)                                          \
  __F16_FOR_DEVICE(_Tp, NAME, (_Tp * __p, __f16math::__given<_Tp> __x)) {      \
    return __scoped_atomic_fetch_add(__p, __x, __ATOMIC_RELAXED, SCOPE);       \
  }
__F16_ATOMIC_ADD(atomicAdd, __MEMORY_SCOPE_DEVICE)
__F16_ATOMIC_ADD(atomicAdd_block, __MEMORY_SCOPE_WRKGRP)
__F16_ATOMIC_ADD(atomicAdd_system, __MEMORY_SCOPE_SYSTEM)

/// The value comes after the arguments in MASK, if any.
#define __F16_SHUFFLE(NAME, LANE, MASK, PASSED)                                \
  __F16_FOR_DEVICE(_Tp, NAME,                                                  \
                   (MASK _Tp __x, LANE __lane, int __width = warpSize)) {      \
    return __F16_FROM_BITS(                                                    \
        _Tp, NAME(PASSED int(__F16_BITS(__x)), __lane, __width));              \
  }
#define __F16_AND(...) __VA_ARGS__,

#endif

#if defined(__F16_READ_CUDA_RUNTIME) && !defined(__F16_JOINED_RUNTIME)
#define __F16_JOINED_RUNTIME
#define __F16_SHUFFLE_IN_SYNC(NAME, LANE)                                      \
  __F16_SHUFFLE(NAME, LANE, __F16_AND(unsigned __mask), __F16_AND(__mask))
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 320
__F16_SHUFFLE_IN_SYNC(__shfl_sync, int)
__F16_SHUFFLE_IN_SYNC(__shfl_up_sync, unsigned)
__F16_SHUFFLE_IN_SYNC(__shfl_down_sync, unsigned)
__F16_SHUFFLE_IN_SYNC(__shfl_xor_sync, int)
// Those with a hint take any type already.
__F16_FOR_DEVICE(_Tp, __ldg, (const _Tp *__p)) {
  using _Bits = unsigned short __attribute__((__may_alias__));
  return __F16_FROM_BITS(_Tp, __nvvm_ldg_us((const _Bits *)__p));
}
#endif
#endif

#if defined(__F16_READ_HIP_WARP) && !defined(__F16_JOINED_RUNTIME)
#define __F16_JOINED_RUNTIME
__F16_SHUFFLE(__shfl, int, , )
__F16_SHUFFLE(__shfl_up, unsigned, , )
__F16_SHUFFLE(__shfl_down, unsigned, , )
__F16_SHUFFLE(__shfl_xor, int, , )
// HIP's own for __half ignore the hint too.
#define __F16_PLAIN_LOAD(NAME)                                                 \
  __F16_FOR_DEVICE(_Tp, NAME, (const _Tp *__p)) { return *__p; }
__F16_PLAIN_LOAD(__ldg)
__F16_PLAIN_LOAD(__ldca)
__F16_PLAIN_LOAD(__ldcg)
__F16_PLAIN_LOAD(__ldcs)
#endif
