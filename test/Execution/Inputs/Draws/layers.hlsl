// DRAW: instances=2 viewports=2
// BIND: o0 2darray u32x2 size=2,1,2
#define OWN_VERTICES
#include "screen.hlsli"

float4 vs(uint vertex : SV_VertexID, uint instance : SV_InstanceID, out uint layer : SV_RenderTargetArrayIndex,
          out uint viewport : SV_ViewportArrayIndex) : SV_Position {
  layer = instance, viewport = 1 - instance;
  return corner(vertex);
}

// EXPECT: o0 = 0 0  10 21  11 20  0 0
uint2 ps(uint layer : SV_RenderTargetArrayIndex, uint viewport : SV_ViewportArrayIndex) : SV_Target {
  return uint2(10 + layer, 20 + viewport);
}
