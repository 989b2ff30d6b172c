/* The table of functions, and their names with a suffix. */

#ifndef __CLANG_F16_FUNCTIONS_H
#define __CLANG_F16_FUNCTIONS_H
#pragma clang system_header

#include "classes.h"
#include "powers.h"

/* Each list calls DO(suffix, result, name, parameters, body) for functions on
 * T, whose fraction has P bits. */
#define __F16_FUNCTIONS(DO, T, S, P)                                           \
  __F16_ELEMENTARY(DO, T, S, P)                                                \
  __F16_ARITHMETIC(DO, T, S, P)                                                \
  __F16_CLASSIFICATION(DO, T, S, P)                                            \
  __F16_COMPARISONS(DO, T, S, P)                                               \
  __F16_ONLY_IN_C23(DO, T, S, P)

/* Those that <tgmath.h> and C++'s <cmath> have. */
#define __F16_GENERIC_FUNCTIONS(DO, T, S, P)                                   \
  __F16_ELEMENTARY(DO, T, S, P)                                                \
  __F16_ARITHMETIC(DO, T, S, P)                                                \
  __F16_LOGB(DO, T, S, P)


#define __F16_ELEMENTARY(DO, T, S, P)                                          \
  __F16_UNARY(DO, T, S, exp, exp)                                              \
  __F16_UNARY(DO, T, S, exp2, exp2)                                            \
  __F16_UNARY(DO, T, S, log, log)                                              \
  __F16_UNARY(DO, T, S, log2, log2)                                            \
  __F16_UNARY(DO, T, S, log10, log10)                                          \
  __F16_UNARY(DO, T, S, sin, sin)                                              \
  __F16_UNARY(DO, T, S, cos, cos)                                              \
  __F16_UNARY(DO, T, S, tan, tan)                                              \
  __F16_UNARY(DO, T, S, asin, asin)                                            \
  __F16_UNARY(DO, T, S, acos, acos)                                            \
  __F16_UNARY(DO, T, S, atan, atan)                                            \
  __F16_UNARY(DO, T, S, sinh, sinh)                                            \
  __F16_UNARY(DO, T, S, cosh, cosh)                                            \
  __F16_UNARY(DO, T, S, tanh, tanh)                                            \
  __F16_UNARY(DO, T, S, sqrt, sqrt)                                            \
  __F16_BINARY(DO, T, S, pow, pow)                                             \
  __F16_BINARY(DO, T, S, atan2, atan2)                                         \
  __F16_OWN(DO, T, S, P, expm1)                                                \
  __F16_OWN(DO, T, S, P, log1p)                                                \
  __F16_OWN(DO, T, S, P, asinh)                                                \
  __F16_OWN(DO, T, S, P, acosh)                                                \
  __F16_OWN(DO, T, S, P, atanh)                                                \
  __F16_OWN(DO, T, S, P, erf)                                                  \
  __F16_OWN(DO, T, S, P, erfc)                                                 \
  __F16_OWN(DO, T, S, P, tgamma)                                               \
  __F16_OWN(DO, T, S, P, lgamma)                                               \
  __F16_OWN(DO, T, S, P, cbrt)                                                 \
  __F16_OWN_BINARY(DO, T, S, P, hypot)                                         \
  DO(S, T, fma, (T __x, T __y, T __z),                                         \
     return __builtin_elementwise_fma(__x, __y, __z))

#define __F16_ARITHMETIC(DO, T, S, P)                                          \
  __F16_UNARY(DO, T, S, floor, floor)                                          \
  __F16_UNARY(DO, T, S, ceil, ceil)                                            \
  __F16_UNARY(DO, T, S, trunc, trunc)                                          \
  __F16_UNARY(DO, T, S, round, round)                                          \
  __F16_UNARY(DO, T, S, rint, rint)                                            \
  __F16_UNARY(DO, T, S, nearbyint, nearbyint)                                  \
  __F16_BINARY(DO, T, S, fmod, fmod)                                           \
  __F16_TO_INTEGER(DO, T, S, long, lround, round)                              \
  __F16_TO_INTEGER(DO, T, S, long long, llround, round)                        \
  __F16_TO_INTEGER(DO, T, S, long, lrint, rint)                                \
  __F16_TO_INTEGER(DO, T, S, long long, llrint, rint)                          \
  DO(S, T, fabs, (T __x), __F16_FABS(T))                                       \
  DO(S, T, copysign, (T __x, T __y),                                           \
     return __F16_IS_CONSTANT ? __F16_FROM_BITS(T,                       \
                __f16_size(__F16_BITS(__x)) | __f16_sign(__F16_BITS(__y)))     \
            : __builtin_elementwise_copysign(__x, __y))                        \
  DO(S, T, fmax, (T __x, T __y),                                               \
     return __F16_IS_CONSTANT ? (T)__builtin_fmaxf(__x, __y)             \
            : __builtin_elementwise_maxnum(__x, __y))                          \
  DO(S, T, fmin, (T __x, T __y),                                               \
     return __F16_IS_CONSTANT ? (T)__builtin_fminf(__x, __y)             \
            : __builtin_elementwise_minnum(__x, __y))                          \
  DO(S, T, fdim, (T __x, T __y),                                               \
     return __builtin_islessequal(__x, __y) ? (T)0 : (T)(__x - __y))           \
  DO(S, T, ldexp, (T __x, int __n),                                            \
     return __builtin_elementwise_ldexp(__x, __n))                             \
  DO(S, T, scalbn, (T __x, int __n),                                           \
     return __builtin_elementwise_ldexp(__x, __n))                             \
  DO(S, T, scalbln, (T __x, long __n),                                         \
     return __builtin_elementwise_ldexp(                                       \
         __x, __n < -999 ? -999 : __n > 999 ? 999 : (int)__n))                 \
  DO(S, int, ilogb, (T __x), return __f16_ilogb(__F16_BITS(__x), P))           \
  DO(S, T, frexp, (T __x, int *__n),                                           \
     return __F16_FROM_BITS(T, __f16_frexp(__F16_BITS(__x), __n, P)))          \
  DO(S, T, modf, (T __x, T *__whole),                                          \
     *__whole = __F16_FROM_BITS(T, __f16_whole_part(__F16_BITS(__x), P));      \
     return __F16_FROM_BITS(T, __f16_fractional_part(__F16_BITS(__x), P)))     \
  DO(S, T, remquo, (T __x, T __y, int *__n), __F16_REMQUO(T, P, __n))          \
  DO(S, T, remainder, (T __x, T __y), int __n = 0; __F16_REMQUO(T, P, &__n))   \
  DO(S, T, nextafter, (T __x, T __y),                                          \
     return __F16_FROM_BITS(                                                   \
         T, __f16_nextafter(__F16_BITS(__x), __F16_BITS(__y), P)))             \
  DO(S, T, nexttoward, (T __x, long double __y),                               \
     return __x < __y ? __F16_FROM_BITS(T, __f16_nextup(__F16_BITS(__x), P))   \
          : __x > __y ? __F16_FROM_BITS(T, __f16_nextdown(__F16_BITS(__x), P)) \
          : __x == __y ? (T)__y : __F16_FROM_BITS(T, __f16_nan(P)))

/* Apart, since logb on f16 and log on bf16 are spelled alike. */
#define __F16_LOGB(DO, T, S, P) __F16_ON_BITS(DO, T, S, P, logb)

#define __F16_CLASSIFICATION(DO, T, S, P)                                      \
  DO(S, int, fpclassify, (T __x), return __f16_fpclassify(__F16_BITS(__x), P)) \
  __F16_TEST(DO, T, S, isnan, __f16_is_nan(__b, P))                            \
  __F16_TEST(DO, T, S, isinf, __f16_size(__b) == __f16_inf(P))                 \
  __F16_TEST(DO, T, S, isfinite, __f16_is_finite(__b, P))                      \
  __F16_TEST(DO, T, S, isnormal, __f16_is_normal(__b, P))                      \
  __F16_TEST(DO, T, S, issubnormal, __f16_size(__b) - 1 < (1u << P) - 1)       \
  __F16_TEST(DO, T, S, iszero, __f16_size(__b) == 0)                           \
  __F16_TEST(DO, T, S, issignaling, __f16_quieted(__b, P) != __b)              \
  __F16_TEST(DO, T, S, iscanonical, ((void)__b, 1))                            \
  __F16_TEST(DO, T, S, signbit, __f16_sign(__b) != 0)

#define __F16_COMPARISONS(DO, T, S, P)                                         \
  __F16_COMPARE(DO, T, S, isgreater)                                           \
  __F16_COMPARE(DO, T, S, isgreaterequal)                                      \
  __F16_COMPARE(DO, T, S, isless)                                              \
  __F16_COMPARE(DO, T, S, islessequal)                                         \
  __F16_COMPARE(DO, T, S, islessgreater)                                       \
  __F16_COMPARE(DO, T, S, isunordered)

#define __F16_ONLY_IN_C23(DO, T, S, P)                                         \
  DO(S, T, exp10, (T __x), return __f16_exp10(__x))                            \
  DO(S, void, sincos, (T __x, T *__sin, T *__cos),                             \
     *__sin = __builtin_elementwise_sin(__x);                                  \
     *__cos = __builtin_elementwise_cos(__x))                                  \
  __F16_OWN(DO, T, S, P, rsqrt)                                                \
  __F16_OWN(DO, T, S, P, exp2m1)                                               \
  __F16_OWN(DO, T, S, P, exp10m1)                                              \
  __F16_OWN(DO, T, S, P, log2p1)                                               \
  __F16_OWN(DO, T, S, P, log10p1)                                              \
  __F16_OWN(DO, T, S, P, sinpi)                                                \
  __F16_OWN(DO, T, S, P, cospi)                                                \
  __F16_OWN(DO, T, S, P, tanpi)                                                \
  __F16_OWN(DO, T, S, P, asinpi)                                               \
  __F16_OWN(DO, T, S, P, acospi)                                               \
  __F16_OWN(DO, T, S, P, atanpi)                                               \
  __F16_OWN_BINARY(DO, T, S, P, atan2pi)                                       \
  DO(S, T, logp1, (T __x), __F16_CALL_OWN(T, P, log1p, (__F16_BITS(__x))))     \
  DO(S, T, powr, (T __x, T __y),                                               \
     const int __is_end = !__f16_is_ordinary(__F16_BITS(__x), P);              \
     return !(__x >= 0) || (__is_end && __y == 0) ||                           \
                    (__x == 1 && !__f16_is_finite(__F16_BITS(__y), P))         \
                ? __F16_FROM_BITS(T, __f16_nan(P))                             \
                : __builtin_elementwise_pow(__builtin_elementwise_abs(__x),    \
                                            __y))                              \
  DO(S, T, pown, (T __x, long long __n), return (T)__f16_power(__x, 1, __n))   \
  DO(S, T, compoundn, (T __x, long long __n),                                  \
     return __x < -1 ? __F16_FROM_BITS(T, __f16_nan(P))                        \
                     : (T)__f16_power(1 + (double)__x, __x, __n))              \
  DO(S, T, rootn, (T __x, long long __n),                                      \
     return __F16_FROM_BITS(T, __f16_rootn(__F16_BITS(__x), __n, P)))          \
  __F16_UNARY(DO, T, S, roundeven, roundeven)                                  \
  __F16_BINARY(DO, T, S, fmaximum, maximum)                                    \
  __F16_BINARY(DO, T, S, fminimum, minimum)                                    \
  __F16_BINARY(DO, T, S, fmaximum_num, maximumnum)                             \
  __F16_BINARY(DO, T, S, fminimum_num, minimumnum)                             \
  __F16_BY_SIZE(DO, T, S, P, fmaximum_mag, >, maximum)                         \
  __F16_BY_SIZE(DO, T, S, P, fminimum_mag, <, minimum)                         \
  __F16_BY_SIZE(DO, T, S, P, fmaximum_mag_num, >, maximumnum)                  \
  __F16_BY_SIZE(DO, T, S, P, fminimum_mag_num, <, minimumnum)                  \
  __F16_FROMFP(DO, T, S, P, fromfp, 1)                                         \
  __F16_FROMFP(DO, T, S, P, fromfpx, 1)                                        \
  __F16_FROMFP(DO, T, S, P, ufromfp, 0)                                        \
  __F16_FROMFP(DO, T, S, P, ufromfpx, 0)                                       \
  __F16_ON_BITS(DO, T, S, P, nextup)                                           \
  __F16_ON_BITS(DO, T, S, P, nextdown)                                         \
  DO(S, long, llogb, (T __x), return __f16_llogb(__F16_BITS(__x), P))          \
  DO(S, __F16_BOOL, iseqsig, (T __x, T __y), return __x <= __y && __x >= __y)  \
  DO(S, int, totalorder, (const T *__x, const T *__y),                         \
     return __f16_rank(__F16_BITS(*__x)) <= __f16_rank(__F16_BITS(*__y)))      \
  DO(S, int, totalordermag, (const T *__x, const T *__y),                      \
     return __f16_size(__F16_BITS(*__x)) <= __f16_size(__F16_BITS(*__y)))      \
  DO(S, int, canonicalize, (T *__to, const T *__x),                            \
     *__to = __F16_FROM_BITS(T, __f16_quieted(__F16_BITS(*__x), P)); return 0) \
  DO(S, T, getpayload, (const T *__x),                                         \
     return __F16_FROM_BITS(T, __f16_getpayload(__F16_BITS(*__x), P)))         \
  __F16_SET_PAYLOAD(DO, T, S, P, setpayload, 1)                                \
  __F16_SET_PAYLOAD(DO, T, S, P, setpayloadsig, 0)

#define __F16_UNARY(DO, T, S, NAME, BUILTIN)                                   \
  DO(S, T, NAME, (T __x), return __builtin_elementwise_##BUILTIN(__x))
#define __F16_BINARY(DO, T, S, NAME, BUILTIN)                                  \
  DO(S, T, NAME, (T __x, T __y),                                               \
     return __builtin_elementwise_##BUILTIN(__x, __y))
#define __F16_TO_INTEGER(DO, T, S, RESULT, NAME, BUILTIN)                      \
  DO(S, RESULT, NAME, (T __x),                                                 \
     return (RESULT)__f16_to_integer(__builtin_elementwise_##BUILTIN(__x)))
#define __F16_ON_BITS(DO, T, S, P, NAME)                                       \
  DO(S, T, NAME, (T __x),                                                      \
     return __F16_FROM_BITS(T, __f16_##NAME(__F16_BITS(__x), P)))
#define __F16_TEST(DO, T, S, NAME, HOLDS)                                      \
  DO(S, __F16_BOOL, NAME, (T __x), const unsigned __b = __F16_BITS(__x);       \
     return HOLDS)
#define __F16_COMPARE(DO, T, S, NAME)                                          \
  DO(S, __F16_BOOL, NAME, (T __x, T __y), return __builtin_##NAME(__x, __y))
#define __F16_BY_SIZE(DO, T, S, P, NAME, BEATS, ELSE)                          \
  DO(S, T, NAME, (T __x, T __y),                                               \
     const unsigned __a = __f16_size(__F16_BITS(__x));                         \
     const unsigned __b = __f16_size(__F16_BITS(__y));                         \
     return __a == __b || __a > __f16_inf(P) || __b > __f16_inf(P)             \
                ? __builtin_elementwise_##ELSE(__x, __y)                       \
            : __a BEATS __b ? __x                                              \
                            : __y)
/* The directions are numbered as glibc's FP_INT_ macros are. */
#define __F16_FROMFP(DO, T, S, P, NAME, IS_SIGNED)                             \
  DO(S, T, NAME, (T __x, int __direction, unsigned __width),                   \
     __x = __direction == 0   ? __builtin_elementwise_ceil(__x)                \
           : __direction == 1 ? __builtin_elementwise_floor(__x)               \
           : __direction == 2 ? __builtin_elementwise_trunc(__x)               \
           : __direction == 3 ? __builtin_elementwise_round(__x)               \
                              : __builtin_elementwise_roundeven(__x);          \
     return __F16_FROM_BITS(                                                   \
         T, __f16_if_fits(__F16_BITS(__x), __width, IS_SIGNED, P)))
#define __F16_SET_PAYLOAD(DO, T, S, P, NAME, QUIET)                            \
  DO(S, int, NAME, (T * __to, T __x),                                          \
     const unsigned __b = __f16_setpayload(__F16_BITS(__x), QUIET, P);         \
     *__to = __F16_FROM_BITS(T, __b); return __b == 0)
#define __F16_REMQUO(T, P, QUOTIENT)                                           \
  return __F16_FROM_BITS(                                                      \
      T, __f16_remquo(__F16_BITS(__x), __F16_BITS(__y), QUOTIENT, P))
#define __F16_FABS(T)                                                          \
  return __F16_IS_CONSTANT                                               \
             ? __F16_FROM_BITS(T, __f16_size(__F16_BITS(__x)))                 \
             : __builtin_elementwise_abs(__x)

/* LLVM has no intrinsic for these. The compiler expands each call. */
#define __F16_CALL_OWN(T, P, NAME, ARGUMENTS)                                  \
  return __F16_FROM_BITS(T, P == 10 ? __f16_##NAME##_f16 ARGUMENTS             \
                                    : __f16_##NAME##_bf16 ARGUMENTS)
#define __F16_OWN(DO, T, S, P, NAME)                                           \
  DO(S, T, NAME, (T __x), __F16_CALL_OWN(T, P, NAME, (__F16_BITS(__x))))
#define __F16_OWN_BINARY(DO, T, S, P, NAME)                                    \
  DO(S, T, NAME, (T __x, T __y),                                               \
     __F16_CALL_OWN(T, P, NAME, (__F16_BITS(__x), __F16_BITS(__y))))

#define __F16_DECLARE(NAME, PARAMETERS)                                        \
  __F16_BOTH_SIDES __attribute__((__const__, __nothrow__)) unsigned short      \
      __f16_##NAME##_f16 PARAMETERS,                                           \
      __f16_##NAME##_bf16 PARAMETERS;
#ifdef __cplusplus
extern "C" {
#endif
__F16_DECLARE(acosh, (unsigned short))
__F16_DECLARE(acospi, (unsigned short))
__F16_DECLARE(asinh, (unsigned short))
__F16_DECLARE(asinpi, (unsigned short))
__F16_DECLARE(atan2pi, (unsigned short, unsigned short))
__F16_DECLARE(atanh, (unsigned short))
__F16_DECLARE(atanpi, (unsigned short))
__F16_DECLARE(cbrt, (unsigned short))
__F16_DECLARE(cospi, (unsigned short))
__F16_DECLARE(erf, (unsigned short))
__F16_DECLARE(erfc, (unsigned short))
__F16_DECLARE(exp10m1, (unsigned short))
__F16_DECLARE(exp2m1, (unsigned short))
__F16_DECLARE(expm1, (unsigned short))
__F16_DECLARE(hypot, (unsigned short, unsigned short))
__F16_DECLARE(lgamma, (unsigned short))
__F16_DECLARE(log10p1, (unsigned short))
__F16_DECLARE(log1p, (unsigned short))
__F16_DECLARE(log2p1, (unsigned short))
__F16_DECLARE(rsqrt, (unsigned short))
__F16_DECLARE(sinpi, (unsigned short))
__F16_DECLARE(tanpi, (unsigned short))
__F16_DECLARE(tgamma, (unsigned short))
#ifdef __cplusplus
}
#endif

__F16_BEGIN

/* Clang cannot compile exp10 under strict floating point. Once these are
 * inlined into a strict function, they are lowered strictly all the same. */
#define __F16_EXP10(T, S, P)                                                   \
  __attribute__((__overloadable__)) __F16_INLINE __F16_ATTRIBUTES T            \
  __f16_exp10(T __x) {                                                         \
    return __builtin_elementwise_exp10(__x);                                   \
  }
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(push)
#pragma STDC FENV_ACCESS OFF
#pragma clang fp exceptions(ignore)
__F16_EACH_TYPE(__F16_EXP10)
#pragma float_control(pop)
#pragma clang diagnostic pop

#define __F16_WITH_SUFFIX(S, RESULT, NAME, PARAMETERS, BODY)                   \
  __F16_INLINE __F16_ATTRIBUTES RESULT NAME##S PARAMETERS { BODY; }
#define __F16_DEFINE_ALL(T, S, P)                                              \
  __F16_FUNCTIONS(__F16_WITH_SUFFIX, T, S, P)                                  \
  __F16_WITH_SUFFIX(S, T, nan, (const char *__tag),                            \
                    return __F16_FROM_BITS(T, __f16_nan(P)))
__F16_EACH_TYPE(__F16_DEFINE_ALL)

/* logbf16 is logb for a _Float16, and the logarithm of a __bf16 otherwise. */
#ifdef __F16_HAS_BFLOAT16
__F16_LOGB(__F16_WITH_SUFFIX, __bf16, bf16, 7)
#endif
#if !defined(__F16_HAS_BFLOAT16) && defined(__F16_HAS_FLOAT16)
__F16_LOGB(__F16_WITH_SUFFIX, _Float16, f16, 10)
#elif defined(__F16_HAS_FLOAT16) && defined(__cplusplus)
template <class _Tp, class = char[__is_same(_Tp, _Float16) ? 1 : -1]>
__F16_LOGB(__F16_WITH_SUFFIX, _Tp, f16, 10)
#elif defined(__F16_HAS_FLOAT16)
__F16_WITH_SUFFIX(, _Float16, __f16_logb_of_half, (_Float16 __x),
                  return __F16_FROM_BITS(_Float16,
                                         __f16_logb(__F16_BITS(__x), 10)))
#define logbf16(x)                                                             \
  _Generic((x), _Float16: __f16_logb_of_half, default: logbf16)(x)
#endif

__F16_END

#endif
