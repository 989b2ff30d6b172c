// DRAW:
// BIND: t0 2d f32 size=4,4 levels=3 = 1..16  20 21 22 23  30
// BIND: t1 2d depth32 size=2,2 = 0.25 0.75 0.25 0.75
// BIND: s2 sampler
// BIND: s3 sampler less
// BIND: t4 2d f32 size=2,2 combined = 40 41 42 43
// BIND: o0 2d f32x4 size=2,2
// BIND: o1 2d f32x4 size=2,2
#include "screen.hlsli"
Texture2D<float> Image : register(t0), Depth : register(t1);
SamplerState Nearest : register(s2);
SamplerComparisonState Less : register(s3);
[[vk::combinedImageSampler]] Texture2D<float> Both : register(t4);
[[vk::combinedImageSampler]] SamplerState BothSampler : register(s4);

// EXPECT: o0 within=0.01 = 20 30 21 1  21 30 21 1  22 30 23 1  23 30 23 1
// EXPECT: o1 within=0.01 = 0 0 40 43  1 1 41 43  0 0 42 43  1 1 43 43
float4 ps(Screen s, out float4 more : SV_Target1) : SV_Target0 {
  more = float4(Depth.SampleCmp(Less, s.uv, 0.5), Depth.SampleCmpBias(Less, s.uv, 0.5, 0),
                Both.Sample(BothSampler, s.uv), Both[uint2(1, 1)]);
  return float4(Image.Sample(Nearest, s.uv), Image.SampleBias(Nearest, s.uv, 1),
                Image.Sample(Nearest, s.uv, int2(1, 0)), Image.CalculateLevelOfDetail(Nearest, s.uv));
}
