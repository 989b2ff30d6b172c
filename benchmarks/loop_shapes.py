"""Generates C++ loops on 16-bit floats, by crossing what they compute with how they are written.

Each is the body of `void f(T *o, const T *a, const T *b, long n)`, where T is the 16-bit type and
U the other one. `of`, `af` and `q` are the same arrays as float and int8_t, and `mask` has a
pattern that a branch predictor learns. n is a multiple of 256.
"""
from typing import Iterator

PRELUDE = """#include <algorithm>
#include <cstdint>
#include <numeric>
#define EACH for (long i = 0; i < n; ++i)
#define PRAGMA(text) _Pragma(#text)
#define F(name) __builtin_elementwise_##name
#define KERNEL(name, Type, Other, apart, ...) \\
  extern "C" void name(void *apart out, const void *apart x, const void *apart y, long n) { \\
    using T = Type; using U = Other; \\
    T *o = (T *)out; const T *a = (const T *)x, *b = (const T *)y; \\
    float *of = (float *)out; const float *af = (const float *)y + 4096; \\
    const int8_t *q = (const int8_t *)y, *mask = q + 8192; __VA_ARGS__ }
"""

# What happens to element I.
ELEMENTS = {
    "widen": "of[I] = a[I]",
    "narrow": "o[I] = af[I]",
    "add": "o[I] = a[I] + b[I]",
    "axpy": "o[I] = s * a[I] + b[I]",
    "divide": "o[I] = a[I] / b[I]",
    "leaky": "o[I] = a[I] > 0 ? a[I] : (T)(a[I] * s)",
    "larger": "o[I] = a[I] > b[I] ? a[I] : b[I]",
    "finite": "o[I] = __builtin_isfinite(a[I]) ? a[I] : s",
    "dequantise": "o[I] = s * q[I]",
    "quantise": "((int8_t *)o)[I] = (int)((float)a[I] * 1.5f)",
    "convert": "((U *)o)[I] = (float)a[I]",
    "select": "o[I] = q[I] < 0 ? a[I] : b[I]",
}
# How the elements are visited. A name that ends in "alias" has no restrict.
WALKS = {
    "flat": "T s = *b; EACH { long I = i; @; }",
    "alias": "T s = *b; EACH { long I = i; @; }",
    "backward": "T s = *b; for (long I = n; I--;) @;",
    "strided": "T s = *b; for (long I = 0; I < n; I += 3) @;",
    "masked": "T s = *b; EACH if (long I = i; mask[I]) @;",
    "exit": "T s = *b; EACH { long I = i; if (b[I] > (T)100) break; @; }",
    "unrolled": "T s = *b; for (long i = 0; i < n; i += 4) "
                "for (long I = i; I < i + 4; ++I) @;",
    "blocks8": "for (long k = 0; k < n / 8; ++k) { T s = b[k]; "
               "for (int j = 0; j < 8; ++j) { long I = 8 * k + j; @; } }",
    "blocks32": "for (long k = 0; k < n / 32; ++k) { T s = b[k]; "
                "for (int j = 0; j < 32; ++j) { long I = 32 * k + j; @; } }",
    "blocks_alias": "for (long k = 0; k < n / 16; ++k) { T s = b[k]; "
                    "for (int j = 0; j < 16; ++j) { long I = 16 * k + j; @; } }",
}

# The type of a sum, and its term.
TERMS = {
    "sum": ("float", "a[I]"),
    "dot": ("float", "(float)a[I] * (float)b[I]"),
    "weighted": ("float", "(float)a[I] * af[I]"),
    "double": ("double", "a[I]"),
    "narrow": ("T", "a[I]"),
    "narrow_dot": ("T", "a[I] * b[I]"),
    "count": ("int", "a[I] > b[I]"),
}
SUMS = {
    "ordered": "S s = 0; EACH { long I = i; s += @; } of[0] = s;",
    "simd": "S s = 0; PRAGMA(omp simd reduction(+ : s)) EACH { long I = i; s += @; } of[0] = s;",
    "masked": "S s = 0; EACH if (long I = i; mask[I]) s += @; of[0] = s;",
    "prefix": "S s = 0; EACH { long I = i; of[i] = s += @; }",
    **{
        f"split{k}": f"S s[{k}] = {{}}; for (long i = 0; i < n; i += {k}) "
                     f"for (int j = 0; j < {k}; ++j) {{ long I = i + j; s[j] += @; }} "
                     f"for (int j = 0; j < {k}; ++j) of[j] = s[j];"
        for k in (2, 4, 16)
    },
    "blocks": "for (long k = 0; k < n / 32; ++k) { S s = 0; "
              "for (int j = 0; j < 32; ++j) { long I = 32 * k + j; s += @; } of[k] = s; }",
    "columns": "for (int k = 0; k < 16; ++k) { S s = 0; "
               "for (long I = k; I < n; I += 16) s += @; of[k] = s; }",
}

OTHERS = {
    "max": "T m = *a; EACH m = a[i] > m ? a[i] : m; *o = m;",
    "max_macro": "T m = *a; EACH m = m > a[i] ? m : a[i]; *o = m;",
    "max_float": "float m = -1e30f; EACH m = std::max(m, (float)a[i]); *of = m;",
    "fmax": "T m = *a; EACH m = F(maxnum)(m, a[i]); *o = m;",
    "absmax": "float m = 0; EACH m = __builtin_fmaxf(m, __builtin_fabsf(a[i])); *of = m;",
    "range": "T l = *a, h = *a; EACH { if (a[i] < l) l = a[i]; if (a[i] > h) h = a[i]; } "
             "o[0] = l, o[1] = h;",
    "argmax": "int k = 0; T m = *a; EACH if (a[i] > m) m = a[i], k = i; *of = k;",
    "argmin": "int k = 0; for (int i = 1; i < n; ++i) if (a[i] < a[k]) k = i; *of = k;",
    "max_and_store": "T m = 0; EACH { T v = o[i] = a[i] + b[i]; v = F(abs)(v); "
                     "m = v > m ? v : m; } o[n] = m;",
    "block_scales": "for (long k = 0; k < n / 32; ++k) { float m = 0; for (int j = 0; j < 32; ++j) "
                    "m = std::max(m, __builtin_fabsf(a[32 * k + j])); o[k] = m / 127; }",
    "any_nan": "int seen = 0; EACH seen |= __builtin_isnan(a[i]); *of = seen;",
    "first_infinity": "long i = 0; while (i < n && !__builtin_isinf(a[i])) ++i; *of = i;",
    "gather": "EACH o[i] = a[q[i] & 127] * b[i];",
    "lookup": "EACH o[i] = a[q[i] & 127];",
    "transpose": "for (long r = 0; r < n / 32; ++r) for (int c = 0; c < 32; ++c) "
                 "o[c * (n / 32) + r] = a[r * 32 + c];",
    "pairs": "for (long i = 0; i < n; i += 2) { o[i] = a[i] * b[i] - a[i + 1] * b[i + 1]; "
             "o[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i]; }",
    "pool": "for (long i = 0; i < n / 2; ++i) o[i] = std::max(a[2 * i], a[2 * i + 1]);",
    "stencil": "for (long i = 1; i < n - 1; ++i) o[i] = a[i - 1] + 2 * a[i] + a[i + 1];",
    "filter": "for (long i = 0; i < n - 8; ++i) { float s = 0; "
              "for (int j = 0; j < 8; ++j) s += (float)a[i + j] * (float)b[j]; o[i] = s; }",
    "recurrence": "T s = 0; EACH o[i] = s = s * (T)0.5f + a[i];",
    "product": "T s = 1; EACH s *= a[i] > 0 ? (T)1 : (T)-1; *o = s;",
    "histogram": "int h[8] = {}; EACH ++h[(int)a[i] & 7]; std::copy(h, h + 8, of);",
    "tile": "float s[2][16] = {}; for (long k = 0; k < n / 16; ++k) for (int r = 0; r < 2; ++r) "
            "for (int j = 0; j < 16; ++j) s[r][j] += (float)a[2 * k + r] * (float)b[16 * k + j]; "
            "for (int j = 0; j < 32; ++j) of[j] = s[j / 16][j % 16];",
    "rows4": "float s[4] = {}; for (long i = 0; i < n / 4; ++i) for (int r = 0; r < 4; ++r) "
             "s[r] += (float)a[r * (n / 4) + i] * (float)b[i]; std::copy(s, s + 4, of);",
    "nibbles": "for (long k = 0; k < n / 32; ++k) { float d = a[k]; for (int j = 0; j < 16; ++j) { "
               "of[32 * k + j] = ((q[16 * k + j] & 15) - 8) * d; "
               "of[32 * k + j + 16] = (((uint8_t)q[16 * k + j] >> 4) - 8) * d; } }",
    "integer_dot": "float s = 0; for (long k = 0; k < n / 32; ++k) { int t = 0; "
                   "for (int j = 0; j < 32; ++j) t += q[32 * k + j] * q[32 * k + j + n]; "
                   "s += t * ((float)a[k] * (float)b[k]); } *of = s;",
    "nibble_dot": "float s = 0; for (long k = 0; k < n / 32; ++k) { int t = 0, u = 0; "
                  "for (int j = 0; j < 16; ++j) { uint8_t v = q[18 * k + j]; "
                  "t += ((v & 15) - 8) * q[n + 34 * k + j]; "
                  "u += ((v >> 4) - 8) * q[n + 34 * k + j + 16]; } "
                  "s += (t + u) * (float)a[k] * (float)b[k]; } *of = s;",
    "library_call": "EACH o[i] = __builtin_expf(a[i]);",
    "root": "EACH o[i] = F(sqrt)(F(abs)(a[i]));",
    "floor": "EACH o[i] = F(floor)(a[i]);",
    "from_index": "EACH o[i] = (int)i;",
    "accumulate": "*of = std::accumulate(a, a + n, 0.0f);",
    "inner_product": "*o = std::inner_product(a, a + n, b, T(0));",
    "reduce": "*of = std::reduce(a, a + n, 0.0f);",
    "max_element": "*of = std::max_element(a, a + n) - a;",
    "minmax_element": "auto [l, h] = std::minmax_element(a, a + n); of[0] = l - a, of[1] = h - a;",
    "find_if": "*of = std::find_if(a, a + n, [](T v) { return v > 100; }) - a;",
    "count_if": "*of = std::count_if(a, a + n, [](T v) { return v < 1; });",
    "copy_if": "std::copy_if(a, a + n, o, [](T v) { return v > 0; });",
    "clamp": "std::transform(a, a + n, o, [](T v) { return std::clamp(v, T(-1), T(1)); });",
    "reverse": "std::reverse_copy(a, a + n, o);",
    "equal": "*of = std::equal(a, a + n, a);",
    "sort": "std::copy(a, a + n / 8, o); std::sort(o, o + n / 8);",
}


def bodies() -> Iterator[tuple[str, str]]:
    for walk, loop in WALKS.items():
        for element, statement in ELEMENTS.items():
            yield f"{element}_{walk}", loop.replace("@", statement)
    for form, loop in SUMS.items():
        for name, (total, term) in TERMS.items():
            yield f"{name}_{form}", f"using S = {total}; " + loop.replace("@", term)
    yield from OTHERS.items()


def kernels() -> dict[str, str]:
    """The source of each loop by its name, with NAME for the function's."""
    types = {"f16": "_Float16, __bf16", "bf16": "__bf16, _Float16"}
    return {
        f"{tag}_{name}": f"KERNEL(NAME, {pair}, {'' if 'alias' in name else '__restrict'}, {body})"
        for tag, pair in types.items()
        for name, body in bodies()
    }
