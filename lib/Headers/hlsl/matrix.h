//===- matrix.h - Matrices ------------------------------------------------===//
//
// Clang 22's own matrices lack most operators and miscompile several of the
// rest. The compiler gives this struct its operators, conversions and members.
//
//===----------------------------------------------------------------------===//

__f16_type(matrix)
template <class T, int R, int C> struct __matrix {
  static_assert(R >= 1 && R <= 4 && C >= 1 && C <= 4, "a matrix has 1 to 4 rows and columns");
  vector<T, C> __rows[R];
};

// The sizeof has Clang define the instance at once.
template <class T = float, int R = 4, int C = 4, int = sizeof(__matrix<T, R, C>)>
using matrix = __matrix<T, R, C>;

#define __F16_ROWS(T, R)                                                       \
  __F16_ALIAS(T##R##x1, matrix<T, R, 1>) __F16_ALIAS(T##R##x2, matrix<T, R, 2>)\
  __F16_ALIAS(T##R##x3, matrix<T, R, 3>) __F16_ALIAS(T##R##x4, matrix<T, R, 4>)
#define __F16_MATRICES(T) __F16_ROWS(T, 1) __F16_ROWS(T, 2) __F16_ROWS(T, 3) __F16_ROWS(T, 4)
__F16_MATRICES(bool) __F16_MATRICES(int) __F16_MATRICES(uint) __F16_MATRICES(dword)
__F16_MATRICES(half) __F16_MATRICES(float) __F16_MATRICES(double)
__F16_MATRICES(int32_t) __F16_MATRICES(uint32_t) __F16_MATRICES(float32_t)
__F16_MATRICES(int64_t) __F16_MATRICES(uint64_t) __F16_MATRICES(float64_t)
__F16_MATRICES(min16float) __F16_MATRICES(min10float)
__F16_MATRICES(min16int) __F16_MATRICES(min12int) __F16_MATRICES(min16uint)
#if __F16_16_BIT
__F16_MATRICES(int16_t) __F16_MATRICES(uint16_t) __F16_MATRICES(float16_t)
#endif
