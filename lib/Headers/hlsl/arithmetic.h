//===- arithmetic.h - Intrinsics that work lane by lane -------------------===//
//
// Where DXIL has no operation for an intrinsic, its formula has the same steps
// as DXC's, and so the same roundings.
//
//===----------------------------------------------------------------------===//

__F16_DIRECT(sin,      Sin,       __single, __same)
__F16_DIRECT(cos,      Cos,       __single, __same)
__F16_DIRECT(tan,      Tan,       __single, __same)
__F16_DIRECT(asin,     Asin,      __single, __same)
__F16_DIRECT(acos,     Acos,      __single, __same)
__F16_DIRECT(atan,     Atan,      __single, __same)
__F16_DIRECT(sinh,     Sinh,      __single, __same)
__F16_DIRECT(cosh,     Cosh,      __single, __same)
__F16_DIRECT(tanh,     Tanh,      __single, __same)
__F16_DIRECT(exp2,     Exp2,      __single, __same)
__F16_DIRECT(log2,     Log2,      __single, __same)
__F16_DIRECT(sqrt,     Sqrt,      __single, __same)
__F16_DIRECT(rsqrt,    Rsqrt,     __single, __same)
__F16_DIRECT(frac,     Frac,      __single, __same)
__F16_DIRECT(round,    RoundEven, __single, __same)
__F16_DIRECT(floor,    Floor,     __single, __same)
__F16_DIRECT(ceil,     Ceil,      __single, __same)
__F16_DIRECT(trunc,    Trunc,     __single, __same)
__F16_DIRECT(saturate, Saturate,  __floating, __same)
__F16_DIRECT(isnan,    IsNaN,     __single, bool)
__F16_DIRECT(isinf,    IsInf,     __single, bool)
__F16_DIRECT(isfinite, IsFinite,  __single, bool)

__F16_MAP2(and, bool, __same, __builtin_hlsl_and(x, y))
__F16_MAP2(or,  bool, __same, __builtin_hlsl_or(x, y))

// The compiler builds this as it does a ?: that evaluates both arms.
__f16_function(select) __F16_ON_LANES(__same, __same) T select(bool, T, T);

// Clang emits only the arm that a constant condition chooses.
#define __F16_BY_KIND(Float, Signed, Unsigned)                                 \
  (__is_floating_point(E) ? Float : __is_signed(E) ? Signed : Unsigned)
#define __F16_EXTREME(Name, Op)                                                \
  __F16_OPERATION(F##Op) __F16_OPERATION(S##Op) __F16_OPERATION(U##Op)         \
  __F16_MAP2(Name, __number, __same, __F16_BY_KIND(__f16_F##Op<T>(x, y),       \
             __f16_S##Op<T>(x, y), __f16_U##Op<T>(x, y)))
__F16_EXTREME(min, Min)
__F16_EXTREME(max, Max)

// Under -ff16-portable a function of halves rounds once, as it does in C.
#if __F16_PORTABLE
#define __F16_WHOLE(Function, Steps) (sizeof(E) == 2 ? Function : Steps)
#else
#define __F16_WHOLE(Function, Steps) Steps
#endif

__F16_OPERATION(FAbs)
__F16_OPERATION(FMad)
__F16_OPERATION(Fma)
__F16_MAP1(abs,     __number, __same, __F16_BY_KIND(__f16_FAbs<T>(x), __f16_SMax<T>(x, -x), x))
__F16_MAP3(clamp,   __number, __same, hlsl::min(hlsl::max(x, y), z))
__F16_MAP3(mad,     __number, __same, __is_floating_point(E) ? __f16_FMad<T>(x, y, z) : x * y + z)
__F16_MAP3(fma,     double, __same, __f16_Fma<T>(x, y, z))
__F16_MAP1(sign,    __number, int,  (R)(x > 0) - (R)(x < 0))
__F16_MAP1(isnormal, __single, bool, hlsl::and(__f16_IsFinite<R>(x), __f16_FAbs<T>(x) >= (sizeof(E) == 2 ? 0x1p-14 : 0x1p-126)))
__F16_MAP1(rcp,     __floating, __same, 1 / x)
__F16_MAP1(exp,     __single, __same, __F16_WHOLE(__builtin_elementwise_exp(x), __f16_Exp2<T>(x * (E)1.4426950408889634)))
__F16_MAP1(log,     __single, __same, __F16_WHOLE(__builtin_elementwise_log(x), __f16_Log2<T>(x) * (E)0.6931471805599453))
__F16_MAP1(log10,   __single, __same, __F16_WHOLE(__builtin_elementwise_log10(x), __f16_Log2<T>(x) * (E)0.3010299956639812))
__F16_MAP1(degrees, __single, __same, x * (E)57.29577951308232)
__F16_MAP1(radians, __single, __same, x * (E)0.017453292519943295)
__F16_MAP2(ldexp,   __single, __same, __f16_Exp2<T>(y) * x)
__F16_MAP3(lerp,    __floating, __same, x + z * (y - x))
__F16_MAP2(step,    __single, __same, hlsl::select(y < x, (T)0, (T)1))

__F16_MAP2(pow, __single, __same, __F16_WHOLE(__builtin_elementwise_pow(x, y), __f16_Exp2<T>(__f16_Log2<T>(x) * y)))
// The compiler calls this in its place if the exponent is the constant 2.
__F16_ON_LANES(__single, __same) R __square(T x, T y) { return __F16_WHOLE(__builtin_elementwise_pow(x, y), x * x); }

__f16_function(__smooth)
template <class T> T __smooth(T s) { return s * s * (3 - 2 * s); }
__F16_MAP3(smoothstep, __single, __same, __smooth(__f16_Saturate<T>((z - x) / (y - x))))

#if __F16_VULKAN
__F16_MAP2(fmod, __single, __same, x % y)
#else
__f16_function(__fraction)
template <class T> T __fraction(T q) {
  T size = __f16_Frac<T>(__f16_FAbs<T>(q));
  return hlsl::select(q >= -q, size, -size);
}
__F16_MAP2(fmod, __single, __same, __F16_WHOLE(x % y, __fraction(x / y) * y))
#endif

__f16_function(__angle)
template <class T> T __angle(T y, T x) {
  const T pi = 3.141592653589793, right = 1.5707963267948966;
  T slope = __f16_Atan<T>(y / x);
  T turned = hlsl::select(y < 0, slope - pi, slope + pi);
  return hlsl::select(x == 0, hlsl::select(y < 0, -right, right), hlsl::select(x < 0, turned, slope));
}
__F16_MAP2(atan2, __single, __same, __F16_WHOLE(__builtin_elementwise_atan2(x, y), __angle(x, y)))

__f16_function(sincos) __F16_ON_LANES(__single, __same)
void sincos(T x, out T sine, out T cosine) {
  sine = hlsl::sin(x);
  cosine = hlsl::cos(x);
}

__f16_function(modf) __F16_ON_LANES(__single, __same)
T modf(T x, out T whole) {
  whole = hlsl::trunc(x);
  return x - whole;
}

// Derivatives belong to pixel shaders: these serve -fsyntax-only and -emit-llvm.
#define __F16_DERIVATIVE(Name) __F16_DIRECT(Name, Name, __single, __same)
__F16_DERIVATIVE(ddx)
__F16_DERIVATIVE(ddy)
__F16_DERIVATIVE(ddx_coarse)
__F16_DERIVATIVE(ddy_coarse)
__F16_DERIVATIVE(ddx_fine)
__F16_DERIVATIVE(ddy_fine)
__F16_DERIVATIVE(fwidth)
__F16_OPERATION(clip)
__f16_function(clip)
template <class A> void clip(A x) { __f16_clip<void>(x); }
__f16_function(__discard)
inline void __discard() { clip(-1.0); }
