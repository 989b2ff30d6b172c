// FLAGS: -fvk-invert-y -fvk-use-dx-position-w
// DRAW:
// BIND: o0 2d f32x4 size=1,2
#define OWN_VERTICES
#include "screen.hlsli"

Screen vs(uint vertex : SV_VertexID) {
  Screen result = {corner(vertex) * 4, cornerUV(vertex)};
  return result;
}

// Turned over, the triangle shows its back.
// EXPECT: o0 within=0.001 = 0.75 0.5 4 0  0.25 0.5 4 0
float4 ps(Screen s, bool front : SV_IsFrontFace) : SV_Target { return float4(s.uv.y, s.position.zw, front); }
