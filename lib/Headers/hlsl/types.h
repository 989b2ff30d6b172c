//===- types.h - Scalars and vectors --------------------------------------===//

#define __F16_ALIAS(Name, ...) __f16_type(Name) typedef __VA_ARGS__ Name;
#define __F16_SHAPES(T)                                                        \
  __F16_ALIAS(T##1, vector<T, 1>) __F16_ALIAS(T##2, vector<T, 2>)              \
  __F16_ALIAS(T##3, vector<T, 3>) __F16_ALIAS(T##4, vector<T, 4>)
#define __F16_SCALAR(Name, T) __F16_ALIAS(Name, T) __F16_SHAPES(Name)

template <class T = float, int N = 4> using vector = T __attribute__((ext_vector_type(N)));

// Only matrix.h, which is parsed if `matrix` is used, defines this.
template <class T, int R, int C> struct __matrix;

__F16_SHAPES(bool)
__F16_SHAPES(int)
__F16_SHAPES(float)
__F16_SHAPES(double)
__F16_SCALAR(uint, unsigned int)
__F16_SCALAR(dword, unsigned int)
__F16_SCALAR(int32_t, int)
__F16_SCALAR(uint32_t, unsigned int)
__F16_SCALAR(int64_t, long)
__F16_SCALAR(uint64_t, unsigned long)
__F16_SCALAR(float32_t, float)
__F16_SCALAR(float64_t, double)
__F16_ALIAS(int8_t4_packed, unsigned int)
__F16_ALIAS(uint8_t4_packed, unsigned int)

#if __F16_16_BIT
__F16_SCALAR(float16_t, half)
__F16_SCALAR(int16_t, short)
__F16_SCALAR(uint16_t, unsigned short)
#else
// Clang gives half and _Float16 one format, so the compiler makes `half` a plain
// name, and gives this type the format of a float.
__F16_ALIAS(half, long double)
#endif
__F16_SHAPES(half)
__F16_SCALAR(min16float, _Float16)
__F16_SCALAR(min16int, __min16int)
__F16_SCALAR(min16uint, __min16uint)
__F16_SCALAR(min10float, min16float)
__F16_SCALAR(min12int, min16int)

// The compiler reads `unorm T` as `__unorm<T>`, and later finds the alias in
// the type as it was written.
#define __F16_MODIFIER(Name) __f16_type(Name) template <class T> using Name = T;
__F16_MODIFIER(__row_major)
__F16_MODIFIER(__column_major)
__F16_MODIFIER(__unorm)
__F16_MODIFIER(__snorm)
__F16_MODIFIER(__globallycoherent)

__f16_type(RayDesc)
struct RayDesc { float3 Origin; float TMin; float3 Direction; float TMax; };
