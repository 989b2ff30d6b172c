/*===- f16math.h - <math.h> for _Float16 and __bf16 ------------------------===
 *
 * For each function NAME below, this defines NAMEf16 on _Float16 and NAMEbf16
 * on __bf16, for host and device code. In C++, NAME and std::NAME take both
 * types too, and return the same type.
 *
 * Outside strict floating point, they need no library and never set errno. All
 * are correctly rounded but pow and atan2, which are within 0.5001 units in the
 * last place.
 *
 *===-----------------------------------------------------------------------===
 */

#ifndef __CLANG_F16_F16MATH_H
#define __CLANG_F16_F16MATH_H

/* Both sides of a CUDA or HIP program can declare with both types. */
#if defined(__CUDA__) || defined(__HIP__)
#define __F16_OFFLOAD
#define __F16_ATTRIBUTES                                                       \
  __attribute__((__always_inline__, __nodebug__)) __attribute__((host, device))
#else
#define __F16_ATTRIBUTES __attribute__((__always_inline__, __nodebug__))
#endif

#ifdef __cplusplus
#define __F16_INLINE inline
#else
#define __F16_INLINE static __inline__
#endif

/* Calls DO(result, name, parameters, body) for each function on T. */
#define __F16_FUNCTIONS(DO, T)                                                 \
  __F16_UNARY(DO, T, exp, exp)                                                 \
  __F16_UNARY(DO, T, exp2, exp2)                                               \
  DO(T, exp10, (T __x), return __f16_exp10(__x))                               \
  __F16_UNARY(DO, T, log, log)                                                 \
  __F16_UNARY(DO, T, log2, log2)                                               \
  __F16_UNARY(DO, T, log10, log10)                                             \
  __F16_UNARY(DO, T, sin, sin)                                                 \
  __F16_UNARY(DO, T, cos, cos)                                                 \
  __F16_UNARY(DO, T, tan, tan)                                                 \
  __F16_UNARY(DO, T, asin, asin)                                               \
  __F16_UNARY(DO, T, acos, acos)                                               \
  __F16_UNARY(DO, T, atan, atan)                                               \
  __F16_UNARY(DO, T, sinh, sinh)                                               \
  __F16_UNARY(DO, T, cosh, cosh)                                               \
  __F16_UNARY(DO, T, tanh, tanh)                                               \
  __F16_UNARY(DO, T, sqrt, sqrt)                                               \
  __F16_UNARY(DO, T, fabs, abs)                                                \
  __F16_UNARY(DO, T, floor, floor)                                             \
  __F16_UNARY(DO, T, ceil, ceil)                                               \
  __F16_UNARY(DO, T, trunc, trunc)                                             \
  __F16_UNARY(DO, T, round, round)                                             \
  __F16_UNARY(DO, T, roundeven, roundeven)                                     \
  __F16_UNARY(DO, T, rint, rint)                                               \
  __F16_UNARY(DO, T, nearbyint, nearbyint)                                     \
  __F16_BINARY(DO, T, pow, pow)                                                \
  __F16_BINARY(DO, T, atan2, atan2)                                            \
  __F16_BINARY(DO, T, fmod, fmod)                                              \
  __F16_BINARY(DO, T, copysign, copysign)                                      \
  __F16_BINARY(DO, T, fmax, maxnum)                                            \
  __F16_BINARY(DO, T, fmin, minnum)                                            \
  __F16_BINARY(DO, T, fmaximum, maximum)                                       \
  __F16_BINARY(DO, T, fminimum, minimum)                                       \
  __F16_BINARY(DO, T, fmaximum_num, maximumnum)                                \
  __F16_BINARY(DO, T, fminimum_num, minimumnum)                                \
  DO(T, fma, (T __x, T __y, T __z),                                            \
     return __builtin_elementwise_fma(__x, __y, __z))                          \
  DO(T, ldexp, (T __x, int __n), return __builtin_elementwise_ldexp(__x, __n)) \
  DO(void, sincos, (T __x, T * __sin, T * __cos),                              \
     *__sin = __builtin_elementwise_sin(__x);                                  \
     *__cos = __builtin_elementwise_cos(__x))
#define __F16_UNARY(DO, T, NAME, BUILTIN)                                      \
  DO(T, NAME, (T __x), return __builtin_elementwise_##BUILTIN(__x))
#define __F16_BINARY(DO, T, NAME, BUILTIN)                                     \
  DO(T, NAME, (T __x, T __y), return __builtin_elementwise_##BUILTIN(__x, __y))

#define __F16_DEFINE(RESULT, NAME, PARAMETERS, BODY)                           \
  __F16_INLINE __F16_ATTRIBUTES RESULT NAME PARAMETERS { BODY; }
#define __F16_FLOAT16(RESULT, NAME, PARAMETERS, BODY)                          \
  __F16_DEFINE(RESULT, NAME##f16, PARAMETERS, BODY)
#define __F16_BFLOAT16(RESULT, NAME, PARAMETERS, BODY)                         \
  __F16_DEFINE(RESULT, NAME##bf16, PARAMETERS, BODY)

#ifdef __cplusplus
extern "C++" {
#endif

#if defined(__FLT16_MANT_DIG__) || defined(__F16_OFFLOAD)
#define __F16_HAS_FLOAT16
#endif
#if defined(__BFLT16_MANT_DIG__) || defined(__F16_OFFLOAD)
#define __F16_HAS_BFLOAT16
#endif
#if !defined(__F16_HAS_FLOAT16) && !defined(__F16_HAS_BFLOAT16)
#error "this target has neither _Float16 nor __bf16; use -ff16-emulate"
#endif

/* Clang cannot compile exp10 under strict floating point. Once these are
 * inlined into a strict function, they are lowered strictly all the same. */
#define __F16_EXP10(T)                                                         \
  __attribute__((__overloadable__))                                            \
  __F16_DEFINE(T, __f16_exp10, (T __x), return __builtin_elementwise_exp10(__x))
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(push)
#pragma STDC FENV_ACCESS OFF
#pragma clang fp exceptions(ignore)
#ifdef __F16_HAS_FLOAT16
__F16_EXP10(_Float16)
#endif
#ifdef __F16_HAS_BFLOAT16
__F16_EXP10(__bf16)
#endif
#pragma float_control(pop)
#pragma clang diagnostic pop

#ifdef __F16_HAS_FLOAT16
__F16_FUNCTIONS(__F16_FLOAT16, _Float16)
#endif
#ifdef __F16_HAS_BFLOAT16
__F16_FUNCTIONS(__F16_BFLOAT16, __bf16)
#endif

#ifdef __cplusplus
/* Templates that match only the two types. Plain overloads would make exp(1)
 * ambiguous, and would clash with a library that has its own. */
namespace __f16math {
template <class, class> struct __if_16_bit {};
#ifdef __F16_HAS_FLOAT16
template <class _Rp> struct __if_16_bit<_Float16, _Rp> {
  typedef _Rp __type;
};
#endif
#ifdef __F16_HAS_BFLOAT16
template <class _Rp> struct __if_16_bit<__bf16, _Rp> {
  typedef _Rp __type;
};
#endif
} /* namespace __f16math */

#define __F16_OVERLOAD(RESULT, NAME, PARAMETERS, BODY)                         \
  namespace __f16math {                                                        \
  template <class _Tp>                                                         \
  __F16_DEFINE(__F16_RESULT(RESULT), NAME, PARAMETERS, BODY)                   \
  }                                                                            \
  using __f16math::NAME;                                                       \
  namespace std {                                                              \
  using __f16math::NAME;                                                       \
  }
#define __F16_RESULT(RESULT) typename __if_16_bit<_Tp, RESULT>::__type
__F16_FUNCTIONS(__F16_OVERLOAD, _Tp)
} /* extern "C++" */
#endif

#endif
