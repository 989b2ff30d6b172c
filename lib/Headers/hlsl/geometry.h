//===- geometry.h - Intrinsics that combine lanes -------------------------===//

// The vector, with elements E, that a scalar or vector of shape S is taken as.
__f16_type(__vector_of)
template <class S, class E>
using __vector_of = typename __if<S::rows % __spread == 0, vector<E, S::rows ? 1 : S::columns>>::type;

#define __F16_REDUCTION(Name, Op)                                              \
  __f16_function(Name)                                                         \
  template <class A, class V = __vector_of<__shape<A>, bool>> bool Name(A a) { \
    V x = (V)a;                                                                \
    bool result;                                                               \
    __F16_EACH(i, __shape<V>::columns, result = i ? result Op x[i] : x[i])     \
    return result;                                                             \
  }                                                                            \
  template <class T, int R, int C> bool Name(__matrix<T, R, C> m) {            \
    vector<bool, R> rows;                                                      \
    __F16_EACH(r, R, rows[r] = hlsl::Name(m.__rows[r]))                        \
    return hlsl::Name(rows);                                                   \
  }
__F16_REDUCTION(any, |)
__F16_REDUCTION(all, &)

__F16_OPERATION(Dot2)
__F16_OPERATION(Dot3)
__F16_OPERATION(Dot4)
__f16_function(__dot)
template <class E, int N> E __dot(vector<E, N> x, vector<E, N> y) {
  if (N > 1 && __is_floating_point(E) && sizeof(E) < 8)
    return N == 2 ? __f16_Dot2<E>(x, y) : N == 3 ? __f16_Dot3<E>(x, y) : __f16_Dot4<E>(x, y);
  E sum;
  __F16_EACH(i, N, sum = i ? sum + x[i] * y[i] : x[i] * y[i])
  return sum;
}
__f16_function(dot)
template <class A, class B, class S = __both<A, B>, class E = __number<typename S::element>,
          class V = __vector_of<S, E>>
E dot(A x, B y) { return __dot((V)x, (V)y); }

__f16_function(__length)
template <class E, int N> E __length(vector<E, N> x) {
  if (N == 1)
    return __f16_FAbs<E>(x[0]);
  E sum;
  __F16_EACH(i, N, sum = i ? sum + x[i] * x[i] : x[i] * x[i])
  return __f16_Sqrt<E>(sum);
}
__f16_function(length)
template <class A, class S = __shape<A>, class E = __single<typename S::element>,
          class V = __vector_of<S, E>>
E length(A x) { return __length((V)x); }
__f16_function(distance)
template <class A, class B, class S = __both<A, B>, class E = __single<typename S::element>,
          class V = __vector_of<S, E>>
E distance(A x, B y) { return __length((V)x - (V)y); }

__F16_MAP1(normalize,   __single, __same, x * __f16_Rsqrt<E>(hlsl::dot(x, x)))
__F16_MAP2(reflect,     __single, __same, x - 2 * hlsl::dot(x, y) * y)
__F16_MAP3(faceforward, __single, __same, hlsl::select(hlsl::dot(y, z) < 0, x, -x))

__f16_function(refract)
template <class A, class B, class S = __both<A, B>, class E = __single<typename S::element>,
          class T = typename S::template of<E>>
T refract(A incident, B normal, float ratio) {
  E eta = ratio, cosine = hlsl::dot((T)incident, (T)normal);
  E k = 1 - eta * eta * (1 - cosine * cosine);
  return hlsl::select(k >= 0, eta * (T)incident - (eta * cosine + hlsl::sqrt(k)) * (T)normal, (T)0);
}

__f16_function(cross)
template <class A, class B, class S = __both<A, B>, class V = vector<__single<typename S::element>, 3>>
V cross(A a, B b) {
  V x = a, y = b;
  return x.yzx * y.zxy - x.zxy * y.yzx;
}

__f16_function(lit)
inline float4 lit(float nDotL, float nDotH, float m) {
  return float4(1, nDotL < 0 ? 0 : nDotL, nDotL < 0 || nDotH < 0 ? 0 : pow(nDotH, m), 1);
}
__f16_function(dst)
template <class E> vector<E, 4> dst(vector<E, 4> a, vector<E, 4> b) {
  return vector<E, 4>(1, a.y * b.y, a.z, b.w);
}
__f16_function(dot2add)
inline float dot2add(half2 a, half2 b, float sum) { return dot((float2)a, (float2)b) + sum; }
__f16_function(dot4add_u8packed)
inline uint dot4add_u8packed(uint a, uint b, uint sum) { return dot(unpack_u8u32(a), unpack_u8u32(b)) + sum; }
__f16_function(dot4add_i8packed)
inline int dot4add_i8packed(uint a, uint b, int sum) { return dot(unpack_s8s32(a), unpack_s8s32(b)) + sum; }

__f16_function(transpose)
template <class T, int R, int C> __matrix<T, C, R> transpose(__matrix<T, R, C> m) {
  __matrix<T, C, R> result;
  __F16_EACH(r, R, __F16_EACH(c, C, result.__rows[c][r] = m.__rows[r][c]))
  return result;
}

// As in DXC, the longer of two inner dimensions is cut short.
__f16_function(mul)
template <class A, class B, class S = __both<A, B>,
          class = typename __if<__shape<A>::rows == __spread || __shape<B>::rows == __spread>::type>
auto mul(A x, B y) -> decltype(x * y) { return x * y; }
template <class A, int N, class B, int M>
auto mul(vector<A, N> x, vector<B, M> y) -> decltype(hlsl::dot(x, y)) { return hlsl::dot(x, y); }
template <class A, int N, class B, int R, int C, class E = __number<decltype(A() + B())>>
vector<E, C> mul(vector<A, N> x, __matrix<B, R, C> m) {
  using V = vector<E, C>;
  V sum;
  __F16_EACH(i, (N < R ? N : R),
             sum = i ? hlsl::mad((V)x[i], (V)m.__rows[i], sum) : (V)x[i] * (V)m.__rows[i])
  return sum;
}
template <class A, int R, int C, class B, int N, class E = __number<decltype(A() + B())>>
vector<E, R> mul(__matrix<A, R, C> m, vector<B, N> x) { return hlsl::mul(x, hlsl::transpose(m)); }
template <class A, int R, int K, class B, int L, int C, class E = __number<decltype(A() + B())>>
__matrix<E, R, C> mul(__matrix<A, R, K> x, __matrix<B, L, C> y) {
  __matrix<E, R, C> result;
  __F16_EACH(r, R, result.__rows[r] = hlsl::mul(x.__rows[r], y))
  return result;
}

__f16_function(determinant)
template <class T> T __determinant(vector<T, 2> a, vector<T, 2> b) { return a.x * b.y - a.y * b.x; }
template <class T> T __determinant(vector<T, 3> a, vector<T, 3> b, vector<T, 3> c) {
  return a.x * __determinant(b.yz, c.yz) - a.y * __determinant(b.xz, c.xz) +
         a.z * __determinant(b.xy, c.xy);
}
template <class T> T determinant(__matrix<T, 1, 1> m) { return m[0].x; }
template <class T> T determinant(__matrix<T, 2, 2> m) { return __determinant(m[0], m[1]); }
template <class T> T determinant(__matrix<T, 3, 3> m) { return __determinant(m[0], m[1], m[2]); }
template <class T> T determinant(__matrix<T, 4, 4> m) {
  return m[0].x * __determinant(m[1].yzw, m[2].yzw, m[3].yzw) -
         m[0].y * __determinant(m[1].xzw, m[2].xzw, m[3].xzw) +
         m[0].z * __determinant(m[1].xyw, m[2].xyw, m[3].xyw) -
         m[0].w * __determinant(m[1].xyz, m[2].xyz, m[3].xyz);
}
