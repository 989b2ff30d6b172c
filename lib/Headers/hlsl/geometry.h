//===- geometry.h - Intrinsics that combine lanes -------------------------===//

#define __F16_REDUCTION(Name, Op)                                              \
  __f16_function(Name) __F16_ON_VECTORS(bool) bool Name(T x) {                 \
    bool result;                                                               \
    __F16_EACH(i, N, result = i ? hlsl::Op(result, x[i]) : x[i])               \
    return result;                                                             \
  }                                                                            \
  template <class T, int R, int C> bool Name(__matrix<T, R, C> m) {            \
    vector<bool, R> rows;                                                      \
    __F16_EACH(r, R, rows[r] = hlsl::Name(m[r]))                        \
    return hlsl::Name(rows);                                                   \
  }
__F16_REDUCTION(any, or)
__F16_REDUCTION(all, and)

__F16_OPERATION(Dot2)
__F16_OPERATION(Dot3)
__F16_OPERATION(Dot4)
__f16_function(dot) __F16_ON_VECTORS(__number)
E dot(T x, T y) {
  if (N > 1 && __is_floating_point(E) && sizeof(E) < 8)
    return N == 2 ? __f16_Dot2<E>(x, y) : N == 3 ? __f16_Dot3<E>(x, y) : __f16_Dot4<E>(x, y);
  E sum;
  __F16_EACH(i, N, sum = i ? sum + x[i] * y[i] : x[i] * y[i])
  return sum;
}

__f16_function(length) __F16_ON_VECTORS(__single)
E length(T x) {
  if (N == 1)
    return __f16_FAbs<E>(x[0]);
  E sum;
  __F16_EACH(i, N, sum = i ? sum + x[i] * x[i] : x[i] * x[i])
  return __f16_Sqrt<E>(sum);
}
__f16_function(distance) __F16_ON_VECTORS(__single)
E distance(T x, T y) { return hlsl::length(x - y); }

__f16_function(normalize) __F16_ON_VECTORS(__single)
T normalize(T x) { return x * __f16_Rsqrt<E>(hlsl::dot(x, x)); }
__f16_function(reflect) __F16_ON_VECTORS(__single)
T reflect(T incident, T normal) { return incident - 2 * hlsl::dot(incident, normal) * normal; }
__f16_function(faceforward) __F16_ON_VECTORS(__single)
T faceforward(T x, T incident, T normal) { return hlsl::select(hlsl::dot(incident, normal) < 0, x, -x); }

__f16_function(refract) __F16_ON_VECTORS(__single)
T refract(T incident, T normal, E eta) {
  E cosine = hlsl::dot(incident, normal);
  E k = 1 - eta * eta * (1 - cosine * cosine);
  return hlsl::select(k >= 0, eta * incident - (eta * cosine + hlsl::sqrt(k)) * normal, 0);
}

__f16_function(cross) __F16_ON_VECTORS(__single)
vector<E, 3> cross(vector<E, 3> x, vector<E, 3> y) { return x.yzx * y.zxy - x.zxy * y.yzx; }

__f16_function(lit) __F16_ON_VECTORS(__single)
vector<E, 4> lit(E nDotL, E nDotH, E m) {
  return vector<E, 4>(1, nDotL < 0 ? 0 : nDotL, nDotL < 0 || nDotH < 0 ? 0 : hlsl::pow(nDotH, m), 1);
}
__f16_function(dst) __F16_ON_VECTORS(__number)
vector<E, 4> dst(vector<E, 4> a, vector<E, 4> b) { return vector<E, 4>(1, a.y * b.y, a.z, b.w); }
__f16_function(dot2add)
inline float dot2add(half2 a, half2 b, float sum) { return dot((float2)a, (float2)b) + sum; }
__f16_function(dot4add_u8packed)
inline uint dot4add_u8packed(uint a, uint b, uint sum) { return dot(unpack_u8u32(a), unpack_u8u32(b)) + sum; }
__f16_function(dot4add_i8packed)
inline int dot4add_i8packed(uint a, uint b, int sum) { return dot(unpack_s8s32(a), unpack_s8s32(b)) + sum; }

__f16_function(transpose)
template <class T, int R, int C> __matrix<T, C, R> transpose(__matrix<T, R, C> m) {
  __matrix<T, C, R> result;
  __F16_EACH(r, R, __F16_EACH(c, C, result[c][r] = m[r][c]))
  return result;
}

// The compiler calls one of the four after it, by the arguments' shapes.
__f16_function(mul) __F16_ON_LANES(__number, __same) E mul(E, E);
template <class E, int N> E __mul_vv(vector<E, N> x, vector<E, N> y) { return hlsl::dot(x, y); }
template <class E, int R, int C> vector<E, C> __mul_vm(vector<E, R> x, __matrix<E, R, C> m) {
  vector<E, C> sum;
  __F16_EACH(i, R, sum = i ? hlsl::mad(x[i], m[i], sum) : x[i] * m[i])
  return sum;
}
template <class E, int R, int C> vector<E, R> __mul_mv(__matrix<E, R, C> m, vector<E, C> x) {
  return __mul_vm(x, hlsl::transpose(m));
}
template <class E, int R, int K, int C>
__matrix<E, R, C> __mul_mm(__matrix<E, R, K> x, __matrix<E, K, C> y) {
  __matrix<E, R, C> result;
  __F16_EACH(r, R, result[r] = __mul_vm(x[r], y))
  return result;
}

__f16_function(determinant)
template <class T> T __determinant(vector<T, 2> a, vector<T, 2> b) { return a.x * b.y - a.y * b.x; }
template <class T> T __determinant(vector<T, 3> a, vector<T, 3> b, vector<T, 3> c) {
  return a.x * __determinant(b.yz, c.yz) - a.y * __determinant(b.xz, c.xz) +
         a.z * __determinant(b.xy, c.xy);
}
template <class T> T __determinant(__matrix<T, 1, 1> m) { return m[0].x; }
template <class T> T __determinant(__matrix<T, 2, 2> m) { return __determinant(m[0], m[1]); }
template <class T> T __determinant(__matrix<T, 3, 3> m) { return __determinant(m[0], m[1], m[2]); }
template <class T> T __determinant(__matrix<T, 4, 4> m) {
  return m[0].x * __determinant(m[1].yzw, m[2].yzw, m[3].yzw) -
         m[0].y * __determinant(m[1].xzw, m[2].xzw, m[3].xzw) +
         m[0].z * __determinant(m[1].xyw, m[2].xyw, m[3].xyw) -
         m[0].w * __determinant(m[1].xyz, m[2].xyz, m[3].xyz);
}
template <class T, int N, class E = __choose<__is_floating_point(T) && !__is_same(T, double), T, float>>
E determinant(__matrix<T, N, N> m) { return __determinant((__matrix<E, N, N>)m); }
