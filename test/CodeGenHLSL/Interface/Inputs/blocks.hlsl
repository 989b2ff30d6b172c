// Which cbuffers take a register or a binding, and in what order.

// DXIL-DAG: Frame: b1 space0 x1
// SPIRV-DAG: Frame: set0 binding0
cbuffer Frame { float Time; }

cbuffer Empty {}
cbuffer Reserving : register(b3) {}

// DXIL-DAG: $Globals: b0 space0 x1
// SPIRV-DAG: $Globals: set0 binding1
// DXIL-DAG: Loose: at 164
// SPIRV-DAG: $Globals.Loose: at 164
float Loose;
// DXIL-DAG: Tenth: at 160
// SPIRV-DAG: $Globals.Tenth: at 160
float Tenth : register(c10);
// DXIL-DAG: Fog::Depth: at 168
// SPIRV-DAG: $Globals.Depth: at 168
namespace Fog { float Depth; }

// DXIL-DAG: Material: b2 space0 x1
// DXIL-DAG: Inner: t1 space0 x1
// SPIRV-DAG: Inner: set0 binding2
// SPIRV-DAG: Material: set0 binding3
cbuffer Material {
  float Gain;
  Buffer<float3> Inner;
  // DXIL-DAG: Bias: at 4
  // SPIRV-DAG: Material.Bias: at 4
  float Bias;
}

cbuffer OnlyResources {
  // DXIL-DAG: First: t4 space0 x1
  // DXIL-DAG: Second: t3 space0 x1
  // SPIRV-DAG: First: set0 binding4
  Buffer<float3> First, Second;
  // DXIL-DAG: Several.1: t2 space0 x1
  // SPIRV-DAG: Several: set0 binding6
  Buffer<float3> Several[2];
}

// DXIL-DAG: Outer: t0 space0 x1
// SPIRV-DAG: Outer: set0 binding7
Buffer<float3> Outer;
// SPIRV-DAG: Out: set0 binding8
RWStructuredBuffer<float3> Out;

[numthreads(1, 1, 1)] void main() {
  Out[0] = Time + Loose + Tenth + Gain * Inner[0] + Bias + First[0] + Second[0] +
           Several[1][0] + Outer[0] + Fog::Depth;
}
