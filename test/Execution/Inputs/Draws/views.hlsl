// DRAW: views=2
// BIND: o0 2darray u32x2 size=1,1,2
#define OWN_VERTICES
#include "screen.hlsli"

float4 vs(uint vertex : SV_VertexID, uint view : SV_ViewID, out uint passed : VIEW) : SV_Position {
  passed = 10 + view;
  return corner(vertex);
}

// EXPECT: o0 = 10 20  11 21
uint2 ps(uint passed : VIEW, uint view : SV_ViewID) : SV_Target { return uint2(passed, 20 + view); }
