// DRAW: samples=4
// BIND: u0 buffer f32x4 size=4
#include "screen.hlsli"
RWStructuredBuffer<float4> Seen : register(u0);

// EXPECT: u0 within=0.001 = 0.375 0.125 0.875 0.75  0.875 0.375 0.875 0.75 \
//                           0.125 0.625 0.875 0.75  0.625 0.875 0.875 0.75
void ps(float4 position : SV_Position, sample float2 uv : TEXCOORD, uint index : SV_SampleIndex) {
  Seen[index] = float4(uv, EvaluateAttributeAtSample(uv.x, 1), EvaluateAttributeSnapped(uv, int2(0, 4)).y);
}
