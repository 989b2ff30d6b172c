/* Which types there are, and how the other headers declare their functions. */

#ifndef __CLANG_F16_CONFIG_H
#define __CLANG_F16_CONFIG_H
#pragma clang system_header

/* Both sides of a CUDA or HIP program can declare with both types. */
#if defined(__CUDA__) || defined(__HIP__)
#define __F16_OFFLOAD
#define __F16_BOTH_SIDES __attribute__((host, device))
#else
#define __F16_BOTH_SIDES
#endif
#define __F16_ATTRIBUTES                                                       \
  __attribute__((__always_inline__, __nodebug__)) __F16_BOTH_SIDES

#ifdef __cplusplus
#define __F16_INLINE inline
#define __F16_BOOL bool
#define __F16_BEGIN extern "C++" {
#define __F16_END }
#else
#define __F16_INLINE static __inline__
#define __F16_BOOL int
#define __F16_BEGIN
#define __F16_END
#endif

#if defined(__cplusplus) && __cplusplus >= 201402L
#define __F16_CONSTEXPR constexpr
#define __F16_IS_CONSTANT __builtin_is_constant_evaluated()
#else
#define __F16_CONSTEXPR
#define __F16_IS_CONSTANT 0
#endif
#define __F16_HELPER __F16_INLINE __F16_CONSTEXPR __F16_ATTRIBUTES

/* Of two overloads that are otherwise as good, Clang takes one that has this. */
#define __F16_PREFERRED __attribute__((__enable_if__(1, "")))

/* __F16_EACH_TYPE calls DO(type, suffix, bits of the fraction). */
#if defined(__FLT16_MANT_DIG__) || defined(__F16_OFFLOAD)
#define __F16_HAS_FLOAT16
#define __F16_IF_FLOAT16(DO) DO(_Float16, f16, 10)
#else
#define __F16_IF_FLOAT16(DO)
#endif
#if defined(__BFLT16_MANT_DIG__) || defined(__F16_OFFLOAD)
#define __F16_HAS_BFLOAT16
#define __F16_IF_BFLOAT16(DO) DO(__bf16, bf16, 7)
#else
#define __F16_IF_BFLOAT16(DO)
#endif
#define __F16_EACH_TYPE(DO) __F16_IF_FLOAT16(DO) __F16_IF_BFLOAT16(DO)

#define __F16_BITS(x) __builtin_bit_cast(unsigned short, x)
#define __F16_FROM_BITS(T, bits) __builtin_bit_cast(T, (unsigned short)(bits))

#endif
