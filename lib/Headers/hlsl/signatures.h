//===- signatures.h - The types that an intrinsic works in ----------------===//
//
// The compiler, and not deduction, gives a generic intrinsic its template
// arguments. Their defaults say how:
//
//   E   the lane that the arguments have in common, taken into this domain
//   T   the arguments' shape in lanes of E, in this form
//   R   the same shape in lanes of this domain
//
// A domain is a type, or one of the tags below. A result of type T or R gets
// the arguments' shape back.
//
//===----------------------------------------------------------------------===//

// Domains. An argument outside one becomes its 32-bit type.
__f16_type(__same)     struct __same;
__f16_type(__number)   struct __number;   // not bool
__f16_type(__floating) struct __floating;
__f16_type(__single)   struct __single;   // floating, but not double
__f16_type(__integer)  struct __integer;
__f16_type(__word)     struct __word;     // 32 bits
__f16_type(__halfword) struct __halfword; // 16 bits

// Forms.
__f16_type(__lanes)  struct __lanes;  // a scalar or a vector; a matrix is one long vector
__f16_type(__vector) struct __vector; // a vector of N lanes, even for a scalar

#define __F16_ON_LANES(Domain, Result)                                         \
  template <class E = Domain, class T = __lanes, class R = Result>
#define __F16_ON_VECTORS(Domain)                                               \
  template <class E = Domain, class T = __vector, class R = __same, int N = 0>

// Declares the operation __f16_Name, whose result type is given at the call.
#define __F16_OPERATION(Name)                                                  \
  __f16_function(__f16_##Name) template <class R, class... A> R __f16_##Name(A...);

// Each of these defines an intrinsic that works lane by lane, from an expression
// in x, y and z.
#define __F16_MAP(Name, Parameters, Domain, Result, ...)                       \
  __f16_function(Name) __F16_ON_LANES(Domain, Result)                          \
  R Name Parameters { return __VA_ARGS__; }
#define __F16_MAP1(Name, ...) __F16_MAP(Name, (T x), __VA_ARGS__)
#define __F16_MAP2(Name, ...) __F16_MAP(Name, (T x, T y), __VA_ARGS__)
#define __F16_MAP3(Name, ...) __F16_MAP(Name, (T x, T y, T z), __VA_ARGS__)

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

__f16_type(__choose)
template <bool, class A, class B> struct __choice { using type = A; };
template <class A, class B> struct __choice<false, A, B> { using type = B; };
template <bool C, class A, class B> using __choose = typename __choice<C, A, B>::type;

// T itself if it is a vector, and otherwise a vector of one T.
__f16_type(__as_vector)
template <class T> struct __vector_of { using lane = T; using type = vector<T, 1>; };
template <class T, int N> struct __vector_of<vector<T, N>> { using lane = T; using type = vector<T, N>; };
template <class T> using __as_vector = typename __vector_of<T>::type;
__f16_type(__lane)
template <class T> using __lane = typename __vector_of<__as_vector<T>>::lane;
