// Conversions and operators between our types and the vendors' classes of the
// same format. All are templates that take exactly our type, so they change no
// call that compiled before.

#pragma clang system_header

#include "support.h"

#define __F16_ONLY(T) template <class _Tp, __f16math::__if<__is_same(_Tp, T)> = 0>

// The compiler moves these members into the base class.
#define __F16_CONVERSIONS(CLASS, T)                                            \
  struct __f16_more_members_for_one_##CLASS : CLASS {                          \
    __F16_ONLY(T)                                                              \
    __F16_ATTRIBUTES __f16_more_members_for_one_##CLASS(_Tp __x) {             \
      __builtin_memcpy((void *)this, &__x, 2);                                 \
    }                                                                          \
    __F16_ONLY(T) __F16_ATTRIBUTES CLASS &operator=(_Tp __x) {                 \
      return *(CLASS *)__builtin_memcpy((void *)this, &__x, 2);                \
    }                                                                          \
    __F16_ONLY(T) __F16_ATTRIBUTES operator _Tp() const {                      \
      _Tp __x;                                                                 \
      return __builtin_memcpy(&__x, this, 2), __x;                             \
    }                                                                          \
  };

#define __F16_MIXED_OPERATOR(CLASS, T, RESULT, OP)                             \
  __F16_ONLY(T)                                                                \
  inline __F16_ATTRIBUTES RESULT operator OP(const CLASS &__x, _Tp __y) {      \
    return __builtin_bit_cast(_Tp, __x) OP __y;                                \
  }                                                                            \
  __F16_ONLY(T)                                                                \
  inline __F16_ATTRIBUTES RESULT operator OP(_Tp __x, const CLASS &__y) {      \
    return __x OP __builtin_bit_cast(_Tp, __y);                                \
  }
#define __F16_MIXED_ARITHMETIC(CLASS, T, OP)                                   \
  __F16_MIXED_OPERATOR(CLASS, T, _Tp, OP)                                      \
  __F16_ONLY(T)                                                                \
  inline __F16_ATTRIBUTES _Tp &operator OP##=(_Tp &__x, const CLASS &__y) {    \
    return __x OP## = __builtin_bit_cast(_Tp, __y);                            \
  }
#define __F16_OPERATORS(CLASS, T)                                              \
  __F16_MIXED_ARITHMETIC(CLASS, T, +)                                          \
  __F16_MIXED_ARITHMETIC(CLASS, T, -)                                          \
  __F16_MIXED_ARITHMETIC(CLASS, T, *)                                          \
  __F16_MIXED_ARITHMETIC(CLASS, T, /)                                          \
  __F16_MIXED_OPERATOR(CLASS, T, bool, ==)                                     \
  __F16_MIXED_OPERATOR(CLASS, T, bool, !=)                                     \
  __F16_MIXED_OPERATOR(CLASS, T, bool, <)                                      \
  __F16_MIXED_OPERATOR(CLASS, T, bool, <=)                                     \
  __F16_MIXED_OPERATOR(CLASS, T, bool, >)                                      \
  __F16_MIXED_OPERATOR(CLASS, T, bool, >=)

// There is also a __hadd of two ints, which halves their sum.
#define __F16_ADDITION(CLASS, T)                                               \
  __F16_ONLY(T) __F16_ON_DEVICE CLASS __hadd(CLASS __x, _Tp __y) {             \
    return __hadd(__x, CLASS(__y));                                            \
  }                                                                            \
  __F16_ONLY(T) __F16_ON_DEVICE CLASS __hadd(_Tp __x, CLASS __y) {             \
    return __hadd(CLASS(__x), __y);                                            \
  }                                                                            \
  __F16_ONLY(T) __F16_ON_DEVICE CLASS __hadd(_Tp __x, _Tp __y) {               \
    return __hadd(CLASS(__x), CLASS(__y));                                     \
  }

#if defined(__F16_READ_CUDA_FP16) && !defined(__F16_JOINED_HALF)
#define __F16_JOINED_HALF
__F16_CONVERSIONS(__half, _Float16)
__F16_OPERATORS(__half, _Float16)
__F16_ADDITION(__half, _Float16)
#endif

#if defined(__F16_READ_CUDA_BF16) && !defined(__F16_JOINED_NV_BFLOAT)
#define __F16_JOINED_NV_BFLOAT
__F16_CONVERSIONS(__nv_bfloat16, __bf16)
__F16_OPERATORS(__nv_bfloat16, __bf16)
__F16_ADDITION(__nv_bfloat16, __bf16)
#endif

#if defined(__F16_READ_HIP_FP16) && !defined(__F16_JOINED_HALF)
#define __F16_JOINED_HALF
// Otherwise HIP has them itself.
#ifdef __HIP_NO_HALF_CONVERSIONS__
__F16_CONVERSIONS(__half, _Float16)
#endif
__F16_OPERATORS(__half, _Float16)
__F16_ADDITION(__half, _Float16)
#endif

#if defined(__F16_READ_HIP_BFLOAT16) && !defined(__F16_JOINED_HIP_BFLOAT)
#define __F16_JOINED_HIP_BFLOAT
__F16_CONVERSIONS(hip_bfloat16, __bf16)
__F16_OPERATORS(hip_bfloat16, __bf16)
#endif

#if defined(__F16_READ_HIP_BF16) && !defined(__F16_JOINED_HIP_BF16)
#define __F16_JOINED_HIP_BF16
__F16_CONVERSIONS(__hip_bfloat16, __bf16)
#endif
