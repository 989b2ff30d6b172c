// DRAW: views=2
// BIND: o0 2darray u32 size=1,1,2
// BIND: u0 buffer u32 size=2
#define OWN_VERTICES
#include "screen.hlsli"
RWStructuredBuffer<uint> Seen : register(u0);

// Lavapipe gives only a vertex shader the right view.
// EXPECT: u0 = 10 11
float4 vs(uint vertex : SV_VertexID, uint view : SV_ViewID) : SV_Position {
  Seen[view] = 10 + view;
  return corner(vertex);
}
uint ps(uint view : SV_ViewID) : SV_Target { return view; }
