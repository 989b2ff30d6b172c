// What needs derivatives is an error only where a compute shader reaches it.
// RUN: clang-f16-dxc -T cs_6_0 -DIMPLICIT=false %s | grep -q dx.op.sampleLevel
// RUN: not clang-f16-dxc -T cs_6_0 -DIMPLICIT=true %s 2>&1 | FileCheck %s
// RUN: not clang-f16-dxc -T cs_6_0 -DIMPLICIT=true %s -spirv 2>&1 | FileCheck %s --check-prefix=VULKAN

Texture2D Colors;
SamplerState Linear;
RWStructuredBuffer<float4> Out;

float4 fetch(bool Implicit) {
  if (Implicit)
    // VULKAN: derivatives.hlsl:[[@LINE+2]]:{{.*}} error: derivatives need a group
    // CHECK: derivatives.hlsl:[[@LINE+1]]:{{.*}} error: 'Sample' is not supported in compute shaders
    return Colors.Sample(Linear, 0.5);
  return Colors.SampleLevel(Linear, 0.5, 0);
}

struct Vertex { uint Index : SV_VertexID; };
float depth(Vertex In) : SV_Depth { return ddx(In.Index); }

[numthreads(1, 1, 1)]
void main() { Out[0] = fetch(IMPLICIT); }
