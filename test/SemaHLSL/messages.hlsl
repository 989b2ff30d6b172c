// Messages name types as the shader does.
// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -ferror-limit=0 -Xclang -verify -Xclang -verify-ignore-unexpected=note %s
// RUN: not clang-f16-dxc -T lib_6_8 -fsyntax-only -ferror-limit=0 -fno-caret-diagnostics %s 2>&1 | not grep -E '__|hlsl::|vector<|long|_Float16'

typedef min16float3 Color;
struct Light { float Power; };
template <class T> void needsMember(T X) { X.missing(); } // expected-error {{no member named 'missing' in 'StructuredBuffer<half2>'}}

void mistakes(float3 V, half2 H, Color C, uint2x3 M, Light L, StructuredBuffer<half2> Data, const int2 Fixed) {
  float4 Longer = lerp(V, V, 0.5); // expected-error {{cannot convert from 'float3' to 'float4'}}
  float2 Shorter = max(V, 0);      // expected-warning {{truncates vector: 'float3' to 'float2'}}
  Longer = C;                      // expected-error {{from 'Color' (aka 'min16float3') to 'float4'}}
  H & 1;                           // expected-error {{operands to binary expression ('half2' and 'literal int')}}
  M + V;                           // expected-error {{('uint2x3' and 'float3')}}
  V * L;                           // expected-error {{('float3' and 'Light')}}
  L + V;                           // expected-error {{('Light' and 'float3')}}
  V += L;                          // expected-error {{('float3' and 'Light')}}
  ~H;                              // expected-error {{invalid argument type 'half2'}}
  M._m22;                          // expected-error {{no member named '_m22' in}}
  M._11_11 = 0;                    // expected-error {{not assignable}}
  (uint2x2)M = 0;                  // expected-error {{not assignable}}
  Fixed *= 1.5;                    // expected-error {{read-only}}
  Fixed++;                         // expected-error {{read-only}}
  V && V;                          // expected-error {{use 'and'}}
  sin(L);                          // expected-error {{no matching function for call to 'sin'}}
  cross(H, H);                     // expected-error {{cannot convert from 'half2' to 'half3'}}
  float3(H, H);                    // expected-error {{too many initializers in list for type 'float3'}}
  uint64_t Cut = 0x100000001ul;    // expected-warning {{changes value from 4294967297 to 1}}
  needsMember(Data);
}
