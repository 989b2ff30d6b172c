// What nvcc declares in every file, and Clang does not. Each function loses to
// one of the same name that a program has defined for itself.

#ifndef __CLANG_F16_GPU_NVCC_H
#define __CLANG_F16_GPU_NVCC_H
#pragma clang system_header

#include "support.h"

namespace __f16math {

template <int __bytes> struct __chunk;
template <> struct __chunk<1> { unsigned char __x; };
template <> struct __chunk<2> { unsigned short __x; };
template <> struct __chunk<4> { unsigned __x; };
template <> struct __chunk<8> { unsigned long long __x; };
template <> struct __chunk<16> { unsigned __x, __y, __z, __w; };

/// _Result, if one instruction can move a _Tp.
template <class _Tp, class _Result, class... _None>
using __if_movable =
    __if<sizeof...(_None) == 0 && __is_trivially_copyable(_Tp) &&
             sizeof(_Tp) == alignof(_Tp) && sizeof(_Tp) <= 16,
         _Result>;

/// Takes a value that is promoted to _Tp. Being a class, it is a worse match
/// than any arithmetic type.
template <class _Tp> struct __promoted {
  template <class _Up,
            __if<__is_same(decltype(+*(_Up *)nullptr), _Tp)> = 0>
  __attribute__((host)) __promoted(const _Up &__x) : __value(__x) {}
  _Tp __value;
};

} // namespace __f16math

// Loads and stores with a cache hint. As in nvcc, only the loads that do not
// keep the line are ordered with other accesses.
#define __F16_HINTED_LOAD(HINT, ...)                                           \
  namespace __f16math {                                                        \
  __F16_LOAD(HINT, 1, ".u8 %0, [%1];", unsigned __w, "=r"(__w),                \
             (unsigned char)__w, __VA_ARGS__)                                  \
  __F16_LOAD(HINT, 2, ".u16 %0, [%1];", unsigned short __w, "=h"(__w), __w,    \
             __VA_ARGS__)                                                      \
  __F16_LOAD(HINT, 4, ".u32 %0, [%1];", unsigned __w, "=r"(__w), __w,          \
             __VA_ARGS__)                                                      \
  __F16_LOAD(HINT, 8, ".u64 %0, [%1];", unsigned long long __w, "=l"(__w),     \
             __w, __VA_ARGS__)                                                 \
  __F16_LOAD(HINT, 16, ".v4.u32 {%0, %1, %2, %3}, [%4];", __chunk<16> __w,     \
             __F16_FOUR("=r", __w), __w, __VA_ARGS__)                          \
  }                                                                            \
  template <class _Tp, class... _None>                                         \
  __F16_ON_DEVICE __f16math::__if_movable<_Tp, _Tp, _None...> __ld##HINT(      \
      const _Tp *__p, _None...) {                                              \
    return __builtin_bit_cast(                                                 \
        _Tp, __load_##HINT((const __f16math::__chunk<sizeof(_Tp)> *)__p));     \
  }
#define __F16_LOAD(HINT, BYTES, TEXT, VARIABLE, OUTPUTS, VALUE, ...)           \
  __F16_ON_DEVICE __chunk<BYTES> __load_##HINT(const __chunk<BYTES> *__p) {    \
    VARIABLE;                                                                  \
    __asm__ volatile("ld.global." #HINT TEXT : OUTPUTS : "l"(__p) : __VA_ARGS__); \
    return {VALUE};                                                            \
  }
#define __F16_FOUR(KIND, v) KIND(v.__x), KIND(v.__y), KIND(v.__z), KIND(v.__w)

#define __F16_HINTED_STORE(HINT)                                               \
  namespace __f16math {                                                        \
  __F16_STORE(HINT, 1, ".u8 [%0], %1;", "r"(unsigned(__v.__x)))                \
  __F16_STORE(HINT, 2, ".u16 [%0], %1;", "h"(__v.__x))                         \
  __F16_STORE(HINT, 4, ".u32 [%0], %1;", "r"(__v.__x))                         \
  __F16_STORE(HINT, 8, ".u64 [%0], %1;", "l"(__v.__x))                         \
  __F16_STORE(HINT, 16, ".v4.u32 [%0], {%1, %2, %3, %4};",                     \
              __F16_FOUR("r", __v))                                            \
  }                                                                            \
  template <class _Tp, class... _None>                                         \
  __F16_ON_DEVICE __f16math::__if_movable<_Tp, void, _None...> __st##HINT(     \
      _Tp *__p, __f16math::__given<_Tp> __x, _None...) {                       \
    __store_##HINT(__p,                                                        \
                   __builtin_bit_cast(__f16math::__chunk<sizeof(_Tp)>, __x));  \
  }
#define __F16_STORE(HINT, BYTES, TEXT, ...)                                    \
  __F16_ON_DEVICE void __store_##HINT(void *__p, __chunk<BYTES> __v) {         \
    __asm__ volatile("st.global." #HINT TEXT ::"l"(__p), __VA_ARGS__           \
                     : "memory");                                              \
  }

__F16_HINTED_LOAD(ca, )
__F16_HINTED_LOAD(cg, )
__F16_HINTED_LOAD(cs, )
__F16_HINTED_LOAD(lu, "memory")
__F16_HINTED_LOAD(cv, "memory")
__F16_HINTED_STORE(wb)
__F16_HINTED_STORE(cg)
__F16_HINTED_STORE(cs)
__F16_HINTED_STORE(wt)

// Defined any sooner, it would bring <new> ahead of the device's malloc.
#if defined(__F16_EXTENDED_LAMBDA__) && !defined(__CUDACC_EXTENDED_LAMBDA__)
#define __CUDACC_EXTENDED_LAMBDA__ 1
#include <functional>
#endif

// Clang calls these and defines neither. A program that was written for Clang
// may have its own.
#if defined(__CUDACC_VER_BUILD__) && defined(__CUDA_ARCH__)
extern "C" inline __attribute__((device)) void __cxa_pure_virtual() {
  __builtin_trap();
}
static __F16_ON_DEVICE double nan(const char *) { return __builtin_nan(""); }
static __F16_ON_DEVICE float nanf(const char *) { return __builtin_nanf(""); }
#endif

#ifdef __CUDACC_VER_BUILD__
// With <cmath> alone, the host has isfinite and its kin only in std.
#include <math.h>

// nvcc's builtins for atomic loads and stores, in the widest scope, which is
// right for any.
enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};
#define __nv_atomic_load_n(p, order, ...) __atomic_load_n(p, order)
#define __nv_atomic_load(p, to, order, ...) __atomic_load(p, to, order)
#define __nv_atomic_store_n(p, x, order, ...) __atomic_store_n(p, x, order)
#define __nv_atomic_store(p, from, order, ...) __atomic_store(p, from, order)
#endif

// On the host.
#define __F16_ON_HOST(RESULT, NAME, A, B, VALUE)                               \
  inline __attribute__((host)) RESULT(NAME)(__f16math::__promoted<A> __a,      \
                                            __f16math::__promoted<B> __b) {    \
    const RESULT __x = __a.__value, __y = __b.__value;                         \
    return VALUE;                                                              \
  }
#define __F16_INTEGERS(RESULT, A, B)                                           \
  __F16_ON_HOST(RESULT, min, A, B, __y < __x ? __y : __x)                      \
  __F16_ON_HOST(RESULT, max, A, B, __x < __y ? __y : __x)
#define __F16_BOTH_SIGNS(T)                                                    \
  __F16_INTEGERS(T, T, T)                                                      \
  __F16_INTEGERS(unsigned T, unsigned T, T)                                    \
  __F16_INTEGERS(unsigned T, T, unsigned T)                                    \
  __F16_INTEGERS(unsigned T, unsigned T, unsigned T)
#define __F16_FLOATS(RESULT, A, B, SUFFIX)                                     \
  __F16_ON_HOST(RESULT, min, A, B, __builtin_fmin##SUFFIX(__x, __y))           \
  __F16_ON_HOST(RESULT, max, A, B, __builtin_fmax##SUFFIX(__x, __y))
__F16_BOTH_SIGNS(int)
__F16_BOTH_SIGNS(long)
__F16_BOTH_SIGNS(long long)
__F16_FLOATS(float, float, float, f)
__F16_FLOATS(double, float, double, )
__F16_FLOATS(double, double, float, )
__F16_FLOATS(double, double, double, )

#define __F16_NAMED_PAIR(PREFIX, T)                                            \
  template <class = void> __attribute__((host)) T PREFIX##min(T __x, T __y) {  \
    return __y < __x ? __y : __x;                                              \
  }                                                                            \
  template <class = void> __attribute__((host)) T PREFIX##max(T __x, T __y) {  \
    return __x < __y ? __y : __x;                                              \
  }
__F16_NAMED_PAIR(u, unsigned)
__F16_NAMED_PAIR(ll, long long)
__F16_NAMED_PAIR(ull, unsigned long long)

#endif
