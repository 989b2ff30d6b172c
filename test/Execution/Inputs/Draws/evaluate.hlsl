// DRAW:
// BIND: o0 2d f32x4 size=1,1
#include "screen.hlsli"

// Only four bits of an offset count, so 12 is -4.
// EXPECT: o0 within=0.001 = 0.5 0.5 0.25 0.625
float4 ps(Screen s) : SV_Target {
  return float4(EvaluateAttributeCentroid(s.uv), EvaluateAttributeSnapped(s.uv, int2(12, 2)));
}
