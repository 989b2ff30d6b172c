//===- matrix.h - Matrices and their operators ----------------------------===//
//
// Clang 22's own matrices lack most operators and miscompile several of the
// rest. The compiler makes this class an aggregate in spite of its
// constructors, so that initialiser lists and casts of structs see through it.
//
//===----------------------------------------------------------------------===//

#define __F16_ASSIGNMENT(Op)                                                   \
  template <class B> __matrix __ref operator Op##=(B b) { return this = this Op b; }

// The compiler reads `._m00_m12` as `.__cells2[0x1200]`.
#define __F16_CELLS(N)                                                         \
  vector<T, N> __get##N(uint cells) const {                                    \
    vector<T, N> v;                                                            \
    __F16_EACH(i, N, v[i] = __rows[cells >> 8 * i + 4 & 3][cells >> 8 * i & 3])\
    return v;                                                                  \
  }                                                                            \
  void __set##N(uint cells, vector<T, N> v) {                                  \
    __F16_EACH(i, N, __rows[cells >> 8 * i + 4 & 3][cells >> 8 * i & 3] = v[i])\
  }                                                                            \
  __declspec(property(get = __get##N, put = __set##N)) vector<T, N> __cells##N[];

__f16_type(matrix)
template <class T, int R, int C> struct __matrix {
  static_assert(R >= 1 && R <= 4 && C >= 1 && C <= 4, "a matrix has 1 to 4 rows and columns");
  vector<T, C> __rows[R];

  __matrix() = default;
  __matrix(T value) { __F16_EACH(r, R, __rows[r] = value) }
  template <class U> __matrix(vector<U, R * C> cells) { __matrix m = {cells}; this = m; }
  template <class A, class B, class... More>
  __matrix(A a, B b, More... more) { __matrix m = {a, b, more...}; this = m; }
  template <class U, int R2, int C2, class = typename __if<R2 >= R && C2 >= C>::type>
  __matrix(__matrix<U, R2, C2> m) { __F16_EACH(r, R, __rows[r] = (vector<T, C>)m.__rows[r]) }

  template <class U, bool Flat = R == 1 || C == 1 || R * C == 4, class = typename __if<Flat>::type>
  operator vector<U, R * C>() const { return (vector<U, R * C>)__rows; }

  template <class U, bool One = R * C == 1, class = typename __if<One && __is_arithmetic(U)>::type>
  operator U() const { return __rows[0][0]; }

  vector<T, C> __ref operator[](uint row) { return __rows[row]; }
  const vector<T, C> __ref operator[](uint row) const { return __rows[row]; }

  __F16_ASSIGNMENT(+) __F16_ASSIGNMENT(-) __F16_ASSIGNMENT(*) __F16_ASSIGNMENT(/)
  __F16_ASSIGNMENT(%) __F16_ASSIGNMENT(&) __F16_ASSIGNMENT(|) __F16_ASSIGNMENT(^)
  __F16_ASSIGNMENT(<<) __F16_ASSIGNMENT(>>)
  __f16_member(__cells2) __F16_CELLS(2)
  __f16_member(__cells3) __F16_CELLS(3)
  __f16_member(__cells4) __F16_CELLS(4)
  __f16_member()
};

// The types of an operator, if its operands come to a matrix.
template <class S, class = void> struct __if_matrix {};
template <class S> struct __if_matrix<S, typename __if<S::rows % __spread != 0>::type> : S {};
template <__F16_DOMAINS, class A>
struct __prefix : __map<Domain, Result, __if_matrix<__shape<A>>> {};
template <__F16_DOMAINS, class A, class B>
struct __infix : __map<Domain, Result, __if_matrix<__both<A, B>>> {};

#define __F16_OPERATOR(Op, Parameters, ...)                                    \
  typename M::Out operator Op Parameters { return (typename M::Out)(typename M::R)(__VA_ARGS__); }
#define __F16_OPERAND(x) (typename M::T)(typename M::W)x
#define __F16_UNARY(Op, Domain)                                                \
  template <class A, class M = __prefix<Domain, __same, A>>                    \
  __F16_OPERATOR(Op, (A a), Op (typename M::T)a)
#define __F16_BINARY(Op, Domain, Result)                                       \
  template <class A, class B, class M = __infix<Domain, Result, A, B>>         \
  __F16_OPERATOR(Op, (A a, B b), __F16_OPERAND(a) Op __F16_OPERAND(b))

__F16_UNARY(+, __number)
__F16_UNARY(-, __number)
__F16_UNARY(~, __integer)
__F16_UNARY(!, __bool)
__F16_BINARY(+,  __number,  __same)
__F16_BINARY(-,  __number,  __same)
__F16_BINARY(*,  __number,  __same)
__F16_BINARY(/,  __number,  __same)
__F16_BINARY(%,  __number,  __same)
__F16_BINARY(&,  __integer, __same)
__F16_BINARY(|,  __integer, __same)
__F16_BINARY(^,  __integer, __same)
__F16_BINARY(<<, __integer, __same)
__F16_BINARY(>>, __integer, __same)
__F16_BINARY(==, __number,  __bool)
__F16_BINARY(!=, __number,  __bool)
__F16_BINARY(<,  __number,  __bool)
__F16_BINARY(<=, __number,  __bool)
__F16_BINARY(>,  __number,  __bool)
__F16_BINARY(>=, __number,  __bool)

// The sizeof is there for the same reason as that of __complete.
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
