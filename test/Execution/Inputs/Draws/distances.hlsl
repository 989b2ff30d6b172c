// DRAW: vertices=6
// BIND: o0 2d f32x4 size=4,1
#define OWN_VERTICES
#include "screen.hlsli"

// The second triangle is culled.
float4 vs(uint vertex : SV_VertexID, out float late : SV_ClipDistance1, out float2 early : SV_ClipDistance0,
          out float cull : SV_CullDistance) : SV_Position {
  float x = cornerUV(vertex).x;
  early = float2(x - 0.25, 3), late = 0.75 - x, cull = vertex < 3 ? 2 : -1;
  return corner(vertex);
}

// EXPECT: o0 within=0.001 = 0 0 0 0  0.125 3 0.375 2  0.375 3 0.125 2  0 0 0 0
float4 ps(float3 all : SV_ClipDistance, float cull : SV_CullDistance) : SV_Target { return float4(all, cull); }
