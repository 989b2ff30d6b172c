// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -ferror-limit=0 -Xclang -verify -Xclang -verify-ignore-unexpected=note %s

[[vk::ext_decorate(1)]] float Decorated;      // expected-error {{'vk::ext_decorate' is not supported}} expected-warning 0+ {{}}
[[vk::constant_id(0)]] const int2 Pair = 1;   // expected-error {{a specialisation constant other than a scalar}}
FeedbackTexture2D<uint> Feedback;             // expected-error {{'FeedbackTexture2D' is not supported}} expected-error {{no template named}}

struct Material { Texture2D Albedo; };
struct Indirect { ConstantBuffer<Material> Block; };
Indirect Global;                     // expected-error {{a ConstantBuffer in a global struct is not supported}}
struct Odd { Buffer<float4x4> Matrices; };
Odd Held;                            // expected-error {{it is not a scalar or a vector}}
StructuredBuffer<Material> Many;     // expected-error {{it holds a resource}}
Buffer<float4x4> Matrices;           // expected-error {{it is not a scalar or a vector}}
Texture2D<double4> Wide;             // expected-error {{it is larger than 16 bytes}}
ConstantBuffer<float> Bare;          // expected-error {{it is not a struct}}
Texture2D Misplaced : register(u0);  // expected-error {{binding type 'u' only applies to UAV resources}}

Texture2D Unbounded[];
void takes(Texture2D All[]) { takes(Unbounded); } // expected-error {{an array of unknown size as an argument}}
void abort(int Mine) { float string = Mine; }
void waves() { WaveMatch(1); } // expected-error {{'WaveMatch' is not supported}} expected-error {{undeclared}}

void either(int A, uint B);
void either(uint A, int B);

float4 mistakes(float4 V, float4x4 M, int I) {
  groupshared float Local; // expected-error {{must be declared at file scope}}
  float Taken = ResourceDescriptorHeap[0]; // expected-error {{must become a resource}}
  either(I, I);            // expected-error {{call to 'either' is ambiguous}}
  return V * M;            // expected-error {{invalid operands to binary expression ('float4' and 'float4x4')}}
}
