//===- shapes.h - The types that an intrinsic works in --------------------===//

__f16_type(__if)
template <bool, class T = void> struct __if {};
template <class T> struct __if<true, T> { using type = T; };

__f16_type(__void)
template <class...> using __void = void;

__f16_type(__choose)
template <bool, class A, class B> struct __choice { using type = A; };
template <class A, class B> struct __choice<false, A, B> { using type = B; };
template <bool C, class A, class B> using __choose = typename __choice<C, A, B>::type;

// A form is a shape without an element type: `of` gives it one, and `lanes`
// does so with a matrix laid out as one vector. A vector has no rows, and a
// scalar has more of both than anything, so that the smaller form always wins.
__f16_type(__form)
static const int __spread = 8;
template <int R, int C> struct __form {
  template <class E> using of = __complete<__matrix<E, R, C>>;
  template <class E> using lanes = vector<E, R * C>;
};
template <int C> struct __form<0, C> {
  template <class E> using of = vector<E, C>;
  template <class E> using lanes = vector<E, C>;
};
template <> struct __form<__spread, __spread> {
  template <class E> using of = E;
  template <class E> using lanes = E;
};

// Only numbers, vectors and matrices have a shape, so a user's overloads for
// other types are left alone.
__f16_type(__shape)
template <class E, int R, int C> struct __shaped : __form<R, C> {
  using element = E;
  static const int rows = R, columns = C;
};
template <class T, bool = __is_arithmetic(T), bool = __is_enum(T)> struct __shape {};
template <class T> struct __shape<T, true> : __shaped<T, __spread, __spread> {};
template <class T> struct __shape<T, false, true> : __shape<__underlying_type(T)> {};
template <class T, int N> struct __shape<vector<T, N>, false> : __shaped<T, 0, N> {};
template <class T, int R, int C> struct __shape<__matrix<T, R, C>, false> : __shaped<T, R, C> {};

// The shape that two arguments are brought to. One lane spreads like a scalar.
// This and __map are classes because Clang works a class out once, and an alias
// at every call.
__f16_type(__common)
template <int A, int B> struct __fewer {
  static const int value = (A == 1 ? __spread - 1 : A) < (B == 1 ? __spread - 1 : B) ? A : B;
};
template <class A, class B, class = void> struct __common {};
template <class A, class B>
struct __common<A, B, __void<typename A::element, typename B::element>>
    : __shaped<decltype(typename A::element() + typename B::element()),
               A::rows < B::rows ? A::rows : B::rows,
               A::rows && B::rows ? (A::columns < B::columns ? A::columns : B::columns)
                                  : __fewer<A::columns, B::columns>::value> {};
__f16_type(__both)
template <class A, class B> using __both = __common<__shape<A>, __shape<B>>;

// Domains: the element type in which arguments of type E are taken.
__f16_type(__same)    template <class E> using __same = E;
__f16_type(__number)  template <class E> using __number = __choose<__is_same(E, bool), int, E>;
__f16_type(__floating)    template <class E> using __floating = __choose<__is_floating_point(E), E, float>;
__f16_type(__single)  template <class E> using __single = __choose<__is_same(E, half) || __is_same(E, min16float), E, float>;
__f16_type(__integer) template <class E>
using __integer = __choose<__is_integral(E) && !__is_same(E, bool), E, uint>;
__f16_type(__bool)    template <class E> using __bool = bool;
__f16_type(__int)     template <class E> using __int = int;
__f16_type(__uint)    template <class E> using __uint = uint;
__f16_type(__float)   template <class E> using __float = float;
__f16_type(__double)  template <class E> using __double = double;

// Declares the operation __f16_Name, whose result type is given at the call.
#define __F16_OPERATION(Name)                                                  \
  __f16_function(__f16_##Name) template <class R, class... A> R __f16_##Name(A...);

// The types of an intrinsic whose arguments have the shape S.
__f16_type(__map)
template <template <class> class Domain, template <class> class Result, class S, class = void>
struct __map {};
template <template <class> class Domain, template <class> class Result, class S>
struct __map<Domain, Result, S, __void<typename S::element>> {
  using E = Domain<typename S::element>;
  using W = typename S::template of<E>;
  using T = typename S::template lanes<E>;
  using R = typename S::template lanes<Result<E>>;
  using Out = typename S::template of<Result<E>>;
};

// The same by the arguments' types.
#define __F16_DOMAINS template <class> class Domain, template <class> class Result
__f16_type(__map1) template <__F16_DOMAINS, class A>
struct __map1 : __map<Domain, Result, __shape<A>> {};
__f16_type(__map2) template <__F16_DOMAINS, class A, class B>
struct __map2 : __map<Domain, Result, __both<A, B>> {};
__f16_type(__map3) template <__F16_DOMAINS, class A, class B, class C>
struct __map3 : __map<Domain, Result, __common<__both<A, B>, __shape<C>>> {};

// Each of these defines an intrinsic that works lane by lane. Its expression
// has the arguments as x, y and z, of type T with elements E, and gives an R.
#define __F16_LANEWISE(Name, Parameters, Lanes, ...)                           \
  typename M::Out Name Parameters {                                            \
    using E = typename M::E;                                                   \
    using W = typename M::W;                                                   \
    using T = typename M::T;                                                   \
    using R = typename M::R;                                                   \
    Lanes;                                                                     \
    return (typename M::Out)(R)(__VA_ARGS__);                                  \
  }
#define __F16_MAP1(Name, Domain, Result, ...)                                  \
  __f16_function(Name) template <class A, class M = __map1<Domain, Result, A>> \
  __F16_LANEWISE(Name, (A a), T x = (T)a, __VA_ARGS__)
#define __F16_MAP2(Name, Domain, Result, ...)                                  \
  __f16_function(Name) template <class A, class B, class M = __map2<Domain, Result, A, B>> \
  __F16_LANEWISE(Name, (A a, B b), T x = (T)(W)a; T y = (T)(W)b, __VA_ARGS__)
#define __F16_MAP3(Name, Domain, Result, ...)                                  \
  __f16_function(Name)                                                         \
  template <class A, class B, class C, class M = __map3<Domain, Result, A, B, C>> \
  __F16_LANEWISE(Name, (A a, B b, C c), T x = (T)(W)a; T y = (T)(W)b; T z = (T)(W)c, __VA_ARGS__)

// An intrinsic that is one operation.
#define __F16_DIRECT(Name, Operation, Domain, Result)                          \
  __F16_OPERATION(Operation)                                                   \
  __F16_MAP1(Name, Domain, Result, __f16_##Operation<R>(x))

// Runs a statement for each constant I below N, which is at most 4.
#define __F16_EACH(I, N, ...)                                                  \
  { const int I = 0; __VA_ARGS__; }                                            \
  if (N > 1) { const int I = 1 % N; __VA_ARGS__; }                             \
  if (N > 2) { const int I = 2 % N; __VA_ARGS__; }                             \
  if (N > 3) { const int I = 3 % N; __VA_ARGS__; }

// The compiler puts this around a subscript that may not be an integer.
__f16_function(__index)
template <class T> constexpr __choose<__is_floating_point(T), uint, T> __index(T i) { return i; }

// Clang crashes on an operator between a vector and a struct. These need a
// conversion, and so yield to any other.
__f16_type()
struct __any_vector { template <class T, int N> __any_vector(vector<T, N>); };
struct __any_struct { template <class S, class = typename __if<__is_class(S)>::type> __any_struct(S); };
#define __F16_MISMATCH __attribute__((diagnose_if(true, "a vector does not combine with a matrix or a struct", "error")))
#define __F16_REFUSE(Op)                                                       \
  float operator Op(__any_vector, __any_struct) __F16_MISMATCH;                \
  float operator Op(__any_struct, __any_vector) __F16_MISMATCH;
#define __F16_REFUSE2(Op) __F16_REFUSE(Op) __F16_REFUSE(Op##=)
__F16_REFUSE2(+) __F16_REFUSE2(-) __F16_REFUSE2(*) __F16_REFUSE2(/) __F16_REFUSE2(%)
__F16_REFUSE2(&) __F16_REFUSE2(|) __F16_REFUSE2(^) __F16_REFUSE2(<) __F16_REFUSE2(>)
__F16_REFUSE(==) __F16_REFUSE(!=)
