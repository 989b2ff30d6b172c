// RUN: clang-f16 -cc1 -finclude-default-header -triple dxil-pc-shadermodel6.6-library -fnative-half-type -fnative-int16-type -emit-llvm-only -disable-llvm-passes -verify %s
// RUN: clang-f16 -cc1 -finclude-default-header -triple spirv-unknown-vulkan1.3-library -fnative-half-type -fnative-int16-type -fsyntax-only -verify %s

#define PACK __builtin_hlsl_elementwise_f32tof16

struct Box { float value; };

void counts(float f) {
  PACK();     // expected-error {{too few arguments to function call, expected 1, have 0}}
  PACK(f, f); // expected-error {{too many arguments to function call, expected 1, have 2}}
}

void types(bool b, int i, uint u, int16_t s, half h, double d, Box box) {
  PACK(b);   // expected-error {{1st argument must be a scalar or vector of floating-point types (was 'bool')}}
  PACK(i);   // expected-error {{1st argument must be a scalar or vector of floating-point types (was 'int')}}
  PACK(u);   // expected-error {{(was 'uint')}}
  PACK(s);   // expected-error {{(was 'int16_t')}}
  PACK(h);   // expected-error {{(was 'half')}}
  PACK(d);   // expected-error {{(was 'double')}}
  PACK(box); // expected-error {{(was 'Box')}}
  PACK(1);   // expected-error {{(was 'int')}}
}

void shapes(bool2 b, int3 i, half4 h, double2 d, float2x2 m, float a[2]) {
  PACK(b); // expected-error {{(was 'bool2')}}
  PACK(i); // expected-error {{(was 'int3')}}
  PACK(h); // expected-error {{(was 'half4')}}
  PACK(d); // expected-error {{(was 'double2')}}
  PACK(m); // expected-error {{(was 'float2x2'}}
  PACK(a); // expected-error {{(was 'float[2]')}}
}

template <typename T> uint pack(T value) {
  return PACK(value); // expected-error {{(was 'int')}}
}

void templates() {
  pack(1.0f);
  pack(1); // expected-note {{in instantiation of function template specialization 'pack<int>'}}
}

void results(const float f, float2 f2, float3 f3, float4 f4) {
  _Static_assert(__is_same(decltype(PACK(f)), uint), "");
  _Static_assert(__is_same(decltype(PACK(f2)), uint2), "");
  _Static_assert(__is_same(decltype(PACK(f3)), uint3), "");
  _Static_assert(__is_same(decltype(PACK(f4)), uint4), "");
}
