// DRAW:
// BIND: o0 2d f32x4 size=2,2
// BIND: o1 2d f32x4 size=2,2
#include "screen.hlsli"

// EXPECT: o0 within=0.001 = 0.5 0.5 0.5 0.5  0.5 0 0.5 0.5  0.5 0.5 0.5 0.5  0.5 0 0.5 0.5
// EXPECT: o1 within=0.001 = 0.5 0.5 2 0  0.5 1.5 2 0  1.5 0.5 2 0  1.5 1.5 2 0
float4 ps(Screen s, out float4 fine : SV_Target1) : SV_Target0 {
  float product = s.position.x * s.position.y;
  fine = float4(ddx_fine(product), ddy_fine(product), fwidth(s.position.x + s.position.y), 0);
  // It is taken by the whole quad, though only half uses it.
  float down = ddy(s.uv.y);
  float4 result = float4(ddx(s.uv.x), 0, ddx_coarse(min16float(s.uv.x)), ddy_coarse(s.uv.y));
  [branch] if (s.position.x < 1)
    result.y = down;
  return result;
}
