// Every operation, on both types, as scalars and as vectors. It includes itself
// for each.
#ifndef T

#define JOIN(a, b, c) a##_##b##_##c
#define NAME(a, b, c) JOIN(a, b, c)
#define VECTOR(type) type __attribute__((ext_vector_type(LANES)))

#define S _Float16
#define OTHER __bf16
#define T NAME(type, S, LANES)
#define LANES 1
#include "everything.c"
#define LANES 3
#include "everything.c"
#undef S
#undef OTHER
#define S __bf16
#define OTHER _Float16
#define LANES 1
#include "everything.c"
#define LANES 8
#include "everything.c"

// Debian 12's spirv-val refuses the way LLVM indexes any struct at -O0.
#if !__SPIRV__ || __OPTIMIZE__
void complex(_Complex _Float16 *z) { z[0] = z[1] * z[2] + z[3] / z[4]; }
#endif
void pairs(_Float16 *x, int *n) {
  __builtin_sincosf16(x[0], x + 1, x + 2);
  x[3] = __builtin_frexpf16(x[3], n);
}

#else

#undef SHAPED
#undef CAST
#if LANES == 1
#define SHAPED(type) type
#define CAST(x, type) (type)(x)
#else
#define SHAPED VECTOR
#define CAST __builtin_convertvector
#endif
typedef SHAPED(S) T;

#define DEFINE(name, type, body)                                               \
  void NAME(name, S, LANES)(T * x, void *other) {                              \
    typedef SHAPED(type) U;                                                    \
    U *u = other;                                                              \
    body;                                                                      \
  }
#define CALL(name, ...)                                                        \
  DEFINE(name, int, *x = __builtin_elementwise_##name(__VA_ARGS__))
#define CONVERT(name, type)                                                    \
  DEFINE(name, type, (u[0] = CAST(x[0], U), x[1] = CAST(u[1], T)))

T NAME(pass, S, LANES)(T a, T b, int c) { return c ? a : b; }
DEFINE(arithmetic, int, *x = -(x[1] + x[2]) * (x[3] - x[4]) / x[5])
DEFINE(compare, short, *u = (x[0] < x[1]) | (x[2] != x[3]) | (x[4] >= (S)1))
CONVERT(bytes, signed char) CONVERT(ints, int) CONVERT(unsigneds, unsigned)
CONVERT(longs, long long) CONVERT(floats, float) CONVERT(doubles, double)
CONVERT(others, OTHER)
CALL(abs, *x) CALL(canonicalize, *x) CALL(sqrt, *x) CALL(floor, *x)
CALL(round, *x) CALL(roundeven, *x) CALL(copysign, x[1], x[2])
CALL(maxnum, x[1], x[2]) CALL(minimum, x[1], x[2]) CALL(maximumnum, x[1], x[2])
CALL(fmod, x[1], x[2]) CALL(ldexp, *x, *u) CALL(fma, x[1], x[2], x[3])
CALL(nearbyint, *x) CALL(atan2, x[1], x[2])

#if LANES > 1
DEFINE(reduce, int, *(S *)u = __builtin_reduce_max(*x))
DEFINE(lane, int, T copy = *x; copy[(*u)[0]] = x[1][(*u)[1]]; *x = copy)
#else
CALL(log, *x) CALL(tan, *x) CALL(asin, *x) CALL(tanh, *x)
CALL(exp, *x) CALL(pow, x[1], x[2])
CONVERT(long_doubles, long double)
#if __SIZEOF_INT128__ && !__SPIRV__
CONVERT(huge, __int128)
#endif
DEFINE(classify, int, *u = __builtin_fpclassify(0, 1, 2, 3, 4, *x))
DEFINE(atomics, int,
       *x = __atomic_fetch_add(x + 1, *x, 0) + __atomic_fetch_max(x + 2, *x, 0))
DEFINE(update, int, *(_Atomic S *)u *= *x)
#if !__NVPTX__ && !__AMDGPU__ && !__SPIRV__
DEFINE(strict, int,
       { _Pragma("STDC FENV_ACCESS ON") *u = (S)(x[0] + x[1]) < (S)u[1]; })
#endif
#endif

#undef LANES
#endif
