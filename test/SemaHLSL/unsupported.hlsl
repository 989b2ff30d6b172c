// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -ferror-limit=0 -Xclang -verify -Xclang -verify-ignore-unexpected=note %s

tbuffer Old { float Value; };                   // expected-error {{'tbuffer' is not supported}}
[[vk::constant_id(0)]] const int Special = 1;   // expected-error {{'vk::constant_id' is not supported}} expected-warning 0+ {{}}
RasterizerOrderedBuffer<uint> Ordered;          // expected-error {{'RasterizerOrderedBuffer' is not supported}} expected-error {{no template named}}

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

void either(int A, uint B);
void either(uint A, int B);

float4 mistakes(float4 V, float4x4 M, int I) {
  groupshared float Local; // expected-error {{must be declared at file scope}}
  either(I, I);            // expected-error {{call to 'either' is ambiguous}}
  return V * M;            // expected-error {{invalid operands to binary expression ('float4' and 'float4x4')}}
}

[shader("compute")] [numthreads(1, 1, 1)]
void inputs(uint Vertex : SV_VertexID,   // expected-error {{a compute shader has no input 'SV_VertexID'}}
            float3 Id : SV_GroupID) {}   // expected-error {{SV_GroupID needs 32-bit integers}}
