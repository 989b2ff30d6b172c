// DRAW: vertices=1 corners=1
// BIND: o0 2d u32 size=4,1
#define OWN_VERTICES
#include "screen.hlsli"

float4 vs([[vk::builtin("PointSize")]] out float size : PSIZE) : SV_Position {
  size = 2;
  return float4(0, 0, 0, 1);
}

// EXPECT: o0 = 0 7 7 0
uint ps(uint primitive : SV_PrimitiveID) : SV_Target { return 7 + primitive; }
